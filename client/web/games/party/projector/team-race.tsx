import './team-race.css';
import type { VNode } from 'preact';
import { FULL_HEALTH } from '../../../../../shared/games/maze/run.ts';
import type { PartyView, TableSummary } from '../../../../../shared/games/party/protocol.ts';
import type { TeamBoard } from '../../../../../shared/games/team/protocol.ts';
import { Icon } from '../../../engine/components/icon.tsx';
import { formatList, formatName } from '../../../engine/i18n/format.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { getTeamColour, TeamEmblem } from '../components/team-emblem.tsx';
import { DeathCount, Lantern } from './lantern.tsx';

const t = createTranslator('partyProjector');

const MAX_LANES = 20;
const MAX_LANES_PER_COLUMN = 10;

/** Teams as lanterns that travel down a passage to the treasure. It shows no room, mark or clue. */
export function TeamRace({ view: { tables = [] } }: { view: PartyView }): VNode {
  const compareTeams = (a: TableSummary, b: TableSummary): number =>
    (getPoints(b) ?? 0) - (getPoints(a) ?? 0) || (getBoard(b).progress ?? 0) - (getBoard(a).progress ?? 0);
  const leaders = [...tables].sort(compareTeams).slice(0, MAX_LANES);
  // Lanes keep their order, so that a team can find itself.
  const teams = tables.filter((table) => leaders.includes(table));
  const columnCount = Math.ceil(teams.length / MAX_LANES_PER_COLUMN) || 1;
  const bestPoints = leaders[0] && getPoints(leaders[0]);
  return (
    <div class="party-dungeon party-race">
      <ol style={{ '--columns': columnCount, '--rows': Math.max(4, Math.ceil(teams.length / columnCount)) }}>
        {teams.map((team) => (
          <Lane key={team.number} team={team} isLeading={!!bestPoints && getPoints(team) === bestPoints} />
        ))}
      </ol>
      {tables.length > teams.length && <p>{t('more', { count: tables.length - teams.length })}</p>}
    </div>
  );
}

function getBoard({ view }: TableSummary): Partial<TeamBoard> {
  return view ?? {};
}

function getPoints(team: TableSummary): number | undefined {
  return getBoard(team).result?.points;
}

function Lane({ team, isLeading }: { team: TableSummary; isLeading: boolean }): VNode {
  const { number, members } = team;
  const { progress = 0, lives = 1, explorers } = getBoard(team);
  const points = getPoints(team);
  return (
    <li
      class={points === undefined ? undefined : 'done'}
      style={{ '--team': getTeamColour(number), '--progress': progress / 100 }}
    >
      <TeamEmblem number={number} />
      <bdi translate={false}>
        {formatList(
          members.map(({ name }) => formatName(name)),
          'unit',
        )}
      </bdi>
      <div class="party-passage">
        <span class="unseen">{t('teamProgress', { progress: progress / 100 })}</span>
        <DeathCount count={lives - 1} />
        <div class="party-caravan">
          {members.map(({ playerId }, seat) => {
            const { health = FULL_HEALTH, absent = false } = explorers?.[seat] ?? {};
            return <Lantern key={playerId} health={absent ? undefined : health} />;
          })}
        </div>
      </div>
      <p class="party-goal">
        <Icon name={isLeading ? 'crown' : 'chest'} /> <b>{points}</b>
      </p>
    </li>
  );
}
