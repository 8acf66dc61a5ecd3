import './rank-list.css';
import type { ComponentChildren, VNode } from 'preact';
import type { NamedPlayer } from '../../../../shared/engine/namesakes.ts';
import { client } from '../session/connection.ts';
import { Name } from './name.tsx';

interface RankListProps {
  rows: readonly (NamedPlayer & { rank: number | string; detail?: ComponentChildren; score: ComponentChildren })[];
  among?: readonly NamedPlayer[];
  /** The `playerId` of the viewer's row, if it is not their player's. */
  ownId?: string;
}

/** Ranks, names and scores. The viewer's own row is highlighted. */
export function RankList({ rows, among = rows, ownId = client.playerId }: RankListProps): VNode {
  return (
    <ol class="rank-list">
      {rows.map((row) => (
        <li key={row.playerId} aria-current={row.playerId === ownId}>
          <span class="muted">{row.rank}</span> <Name player={row} among={among} /> {row.detail} <b>{row.score}</b>
        </li>
      ))}
    </ol>
  );
}
