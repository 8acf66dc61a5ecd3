import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { UPPER_RANK_COUNT } from '../../../../../shared/games/group/limits.ts';
import type { PartyView, Standing } from '../../../../../shared/games/party/protocol.ts';
import { RankList } from '../../../engine/components/rank-list.tsx';
import { formatSolveTime } from './format.ts';

const REORDER_MS = 900;

interface StandingsProps {
  view: PartyView;
  rows: readonly Standing[];
  /** Adds what each has scored in the latest round, unless it is the only one, and moves the rows to their new indexes. */
  showsGain?: boolean;
}

/** A row with no points has no rank. Rows with equal points show the times that order them. */
export function Standings({ view, rows, showsGain }: StandingsProps): VNode {
  const list = useRef<HTMLDivElement>(null);
  const order = useRef<string[] | undefined>(undefined);
  useLayoutEffect(() => {
    const before =
      order.current ??
      listPlayerIds(showsGain ? [...rows].sort((a, b) => getPreviousPoints(b) - getPreviousPoints(a)) : rows);
    order.current = listPlayerIds(rows);
    if (showsGain) animateReorder([...(list.current?.querySelectorAll('li') ?? [])], before, order.current);
  });

  const shown = rows.map((row) => {
    const gain = showsGain && view.round > 1 && row.scores.at(-1);
    const times = listTiedTimes(row, view.standings);
    const detail = (!!gain || times.length > 0) && (
      <small class="party-detail">
        {!!gain && <span class="party-gain">+{gain}</span>}{' '}
        {times.length > 0 && <span>{formatSolveTime(row.ms, times)}</span>}
      </small>
    );
    return { ...row, rank: row.points > 0 ? row.rank : '–', detail, score: row.points };
  });
  return (
    <div ref={list} class="party-standings">
      <RankList rows={shown} among={view.standings} />
    </div>
  );
}

/** Returns the times of the other rows with the same points. */
export function listTiedTimes({ playerId, points, bot }: Standing, among: readonly Standing[]): number[] {
  const tied = among.filter((other) => other.playerId !== playerId && other.points === points && other.bot === bot);
  return points > 0 ? tied.map(({ ms }) => ms) : [];
}

function getPreviousPoints({ points, scores }: Standing): number {
  return points - (scores.at(-1) ?? 0);
}

function listPlayerIds(rows: readonly Standing[]): string[] {
  return rows.map(({ playerId }) => playerId);
}

/** Animates each row from its index in `before` to its index in `after`. */
function animateReorder(items: HTMLElement[], before: string[], after: string[]): void {
  if (matchMedia('(prefers-reduced-motion)').matches) return;
  after.forEach((playerId, index) => {
    const from = before.includes(playerId) ? before.indexOf(playerId) : after.length;
    const transform = [`translateY(${(from - index) * 100}%)`, 'none'];
    if (from !== index) items[index]?.animate({ transform }, { duration: REORDER_MS, easing: 'ease-in-out' });
  });
}

/** Returns the rows that a screen may show to others. A host's view has all rows, even with `hideLowerRanks`. */
export function listPublicStandings({ standings, hideLowerRanks }: PartyView): Standing[] {
  return hideLowerRanks ? standings.filter(({ rank, points }) => rank <= UPPER_RANK_COUNT && points > 0) : standings;
}
