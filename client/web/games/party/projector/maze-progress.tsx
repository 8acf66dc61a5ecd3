import './maze-progress.css';
import type { VNode } from 'preact';
import type { SeatedPlayer } from '../../../../../shared/games/maze/snapshot.ts';
import type { PartyView, Standing } from '../../../../../shared/games/party/protocol.ts';
import { Icon } from '../../../engine/components/icon.tsx';
import { Name } from '../../../engine/components/name.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { useMazeSnapshot } from '../../maze/map/use-maze-snapshot.ts';
import { DeathCount, Lantern } from './lantern.tsx';

const t = createTranslator('partyProjector');

const MAX_PLAYERS_SHOWN = 30;
/** The ratio of columns to rows that suits the width of a name. */
const GRID_ASPECT = 0.85;

/** A maze round as a wall of lanterns, each as bright as its player's health. It shows no position. */
export function MazeProgress({ view, maze }: { view: PartyView; maze: string }): VNode {
  const livePlayers = new Map(useMazeSnapshot(maze)?.players.map((player) => [player.playerId, player]));
  const getPoints = ({ scores }: Standing): number => scores.at(-1) ?? 0;
  // Unfinished players are sorted by name, since the order of the standings would reveal the podium.
  const rows = [...view.standings]
    .sort((a, b) => getPoints(b) - getPoints(a) || +livePlayers.has(b.playerId) - +livePlayers.has(a.playerId))
    .slice(0, MAX_PLAYERS_SHOWN)
    .sort((a, b) => getPoints(b) - getPoints(a) || a.name.localeCompare(b.name));
  const columnCount = Math.max(2, Math.round(Math.sqrt(rows.length * GRID_ASPECT)));
  return (
    <div class="party-dungeon party-wall">
      <ul style={{ '--columns': columnCount, '--rows': Math.max(2, Math.ceil(rows.length / columnCount)) }}>
        {rows.map((row) => (
          <li key={row.playerId} class={getPoints(row) > 0 ? 'done' : undefined}>
            <PlayerState points={getPoints(row)} player={livePlayers.get(row.playerId)} />
            <Name player={row} among={view.standings} />
          </li>
        ))}
      </ul>
      {view.count > rows.length && <p>{t('more', { count: view.count - rows.length })}</p>}
    </div>
  );
}

function PlayerState({ points, player }: { points: number; player?: SeatedPlayer }): VNode {
  if (points > 0) {
    return (
      <p class="party-state">
        <Icon name="chest" /> <span class="unseen">{t('home')}</span> <b>{points}</b>
      </p>
    );
  }
  return (
    <p class="party-state">
      <DeathCount count={(player?.lives ?? 1) - 1} />
      <Lantern health={player?.health} />
      {player && <b aria-hidden="true">{player.health}</b>}
    </p>
  );
}
