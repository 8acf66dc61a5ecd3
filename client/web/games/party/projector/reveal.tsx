import './reveal.css';
import type { VNode } from 'preact';

import type { PartyView } from '../../../../../shared/games/party/protocol.ts';
import { DUEL_POINTS } from '../../../../../shared/games/party/rounds.ts';
import { Icon } from '../../../engine/components/icon.tsx';
import { RankList } from '../../../engine/components/rank-list.tsx';
import { formatList } from '../../../engine/i18n/format.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { formatGameName, formatRound, formatSolveTime, formatUniqueName } from '../components/format.ts';
import { TeamEmblem } from '../components/team-emblem.tsx';
import { Leaders } from './leaders.tsx';
import { Matches } from './matches.tsx';
import { MazeReveal } from './maze-reveal.tsx';

const t = createTranslator('partyProjector');

/** A round that has ended. It leads with who won it, unless it is the only round, whose winner is the champion. */
export function RoundReveal({ view }: { view: PartyView }): VNode {
  const { game, maze } = view;
  const best = view.rounds > 1 ? (view.best ?? []) : undefined;
  const [winner] = best ?? [];
  return (
    <div class="party-screen party-split party-reveal">
      <div class="party-heading">
        <div>
          <p class="eyebrow">
            {formatRound(view)} · {formatGameName(game ?? 'maze')}
          </p>
          <h1 class="party-winner">{best ? <Verdict view={view} /> : t('reveal')}</h1>
        </div>
        {winner && !maze && <p class="party-tally">{t('inTime', { time: formatSolveTime(winner.ms) })}</p>}
      </div>
      {maze ? (
        <MazeReveal view={view} maze={maze} best={<Best view={view} rows={best ?? []} />} />
      ) : (
        <Matches view={view} isNarrow />
      )}
      <Leaders view={view} />
    </div>
  );
}

function Verdict({ view: { game, standings, tables, best = [] } }: { view: PartyView }): VNode {
  const [winner] = best;
  if (!winner) return <>{t('noRoundWinner')}</>;
  if (game === 'duel' && winner.points < DUEL_POINTS.won) return <>{t('noDuelWinner')}</>;
  const team =
    game === 'team' && tables?.find(({ members }) => members.some(({ playerId }) => playerId === winner.playerId));
  if (team)
    return (
      <>
        <TeamEmblem number={team.number} /> {t('teamWinner', { number: team.number })}
      </>
    );
  const winners = best.filter(({ points, ms }) => points === winner.points && ms === winner.ms);
  const names = <bdi translate={false}>{formatList(winners.map((player) => formatUniqueName(player, standings)))}</bdi>;
  const count = winners.length;
  return (
    <>
      <Icon name="crown" />
      {game === 'duel' ? t.rich('fastestWin', { count, names }) : t.rich('roundWinner', { count, names })}
    </>
  );
}

function Best({ view, rows }: { view: PartyView; rows: NonNullable<PartyView['best']> }): VNode | null {
  if (rows.length === 0) return null;
  const times = rows.map(({ ms }) => ms);
  const shown = rows.map((row) => {
    const detail = <small class="party-detail">{formatSolveTime(row.ms, times)}</small>;
    return { ...row, detail, score: row.points };
  });
  return (
    <section class="card party-standings party-round-best" aria-label={t('roundBest')}>
      <RankList rows={shown} among={view.standings} />
    </section>
  );
}
