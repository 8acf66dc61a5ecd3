import './podium.css';
import type { ComponentChildren, VNode } from 'preact';
import type { PartyView, Standing } from '../../../../../shared/games/party/protocol.ts';
import { Icon } from '../../../engine/components/icon.tsx';
import { Name } from '../../../engine/components/name.tsx';
import { formatOrdinal } from '../../../engine/i18n/format.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { formatPoints, formatSolveTime, formatUniqueName } from '../components/format.ts';
import { listPublicStandings, listTiedTimes, Standings } from '../components/standings.tsx';
import { usePagination } from './use-pagination.tsx';

const t = createTranslator('partyProjector');

const RANKS = [1, 2, 3];
const STEP_CAPACITY = 4;
const PAGE_SIZE = 12;

/** Those who tie share a step and leave the next one out. It takes points to stand on one, and a bot does only in a contest. */
export function Podium({ view }: { view: PartyView }): VNode {
  const { standings } = view;
  const scorers = standings.filter(({ points }) => points > 0);
  const isForBots = view.contest && scorers.every(({ bot }) => bot);
  const steps = RANKS.map((rank) => scorers.filter((row) => row.rank === rank && row.bot === isForBots));
  const standing = steps.flatMap((players) => players.slice(0, STEP_CAPACITY));
  const others = listPublicStandings(view).filter((row) => !standing.includes(row));
  const { rows, pageButton } = usePagination(others, PAGE_SIZE);
  return (
    <div class={standing.length > 0 ? 'party-screen party-finale won' : 'party-screen party-finale'}>
      <div class="party-stage">
        <p class="eyebrow">{t('podiumSummary', { rounds: view.rounds, count: view.count })}</p>
        <h1>{formatVerdict(steps[0] ?? [], standings)}</h1>
        {standing.length > 0 ? (
          <ol class="party-podium">
            {steps.map((players, index) => (
              <Step key={index} players={players} among={standings} />
            ))}
          </ol>
        ) : (
          <div class="party-empty">
            <Icon name="grave" />
            <p class="muted">{scorers.length > 0 ? t('onlyBotsScored') : t('nobodyScored')}</p>
          </div>
        )}
      </div>
      {others.length > 0 && (
        <section class="card party-leaders">
          <div class="party-caption">
            <h2 class="eyebrow">{standing.length > 0 ? t('alsoPlayed') : t('whoPlayed')}</h2>
            {pageButton}
          </div>
          <Standings view={view} rows={rows} />
        </section>
      )}
    </div>
  );
}

function formatVerdict([winner, ...equals]: Standing[], standings: Standing[]): ComponentChildren {
  if (!winner) return t('noChampion');
  if (equals.length > 0) return t('jointChampions', { count: equals.length + 1 });
  return t.rich('champion', { name: <bdi translate={false}>{formatUniqueName(winner, standings)}</bdi> });
}

function Step({ players, among }: { players: Standing[]; among: Standing[] }): VNode | null {
  const [first] = players;
  if (!first) return null;
  const { rank, points, ms } = first;
  const times = listTiedTimes(first, among).filter((other) => other !== ms);
  return (
    <li class={players.length > 1 ? `rank-${rank} shared` : `rank-${rank}`}>
      {rank === 1 && <Icon name="crown" />}
      {players.slice(0, STEP_CAPACITY).map((player) => (
        <Name key={player.playerId} player={player} among={among} />
      ))}
      {players.length > STEP_CAPACITY && <p>{t('more', { count: players.length - STEP_CAPACITY })}</p>}
      <p class="party-step">
        <b>{formatOrdinal(rank)}</b> {formatPoints(points)}{' '}
        {times.length > 0 && <small>{t('inTime', { time: formatSolveTime(ms, times) })}</small>}
      </p>
    </li>
  );
}
