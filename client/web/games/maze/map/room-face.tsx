import type { VNode } from 'preact';
import { ICONS } from '../../../engine/components/icon.tsx';
import { getInitial } from '../../../engine/components/name.tsx';
import { ClueBadge } from './clue-badge.tsx';
import { formatPenalty, type MapClue, type MapRoom, type MapSeat, type Mark } from './model.ts';
import { SYMBOLS } from './symbols.tsx';

interface RoomFaceProps {
  room?: MapRoom;
  clue?: MapClue;
  /** Whether every room in the clue's region has been explored. */
  isClueExhausted: boolean;
  mark?: Mark;
  markAuthor?: MapSeat;
  graveCount: number;
}

/** A room's labels. The trap clue takes the centre, and all else a corner. */
export function RoomFace({ room, clue, isClueExhausted, mark, markAuthor, graveCount }: RoomFaceProps): VNode {
  return (
    <>
      {clue && <ClueBadge clue={clue} isExhausted={isClueExhausted} />}
      {room && (
        <text class={`cost ${room.penalty < 0 ? 'gain' : ''} ${room.clue ? 'small' : ''}`} x="-38" y="-26">
          {formatPenalty(room.penalty)}
        </text>
      )}
      {room?.treasure !== undefined && (
        <path class="treasure" d={ICONS.chest} transform="translate(-21 -16) scale(1.75)" />
      )}
      {clue?.treasure !== undefined && (
        <g class="clue-treasure" transform="translate(29 29)">
          <circle r="10" />
          <text dy=".35em">{clue.treasure}</text>
        </g>
      )}
      {!room && mark && <RoomMark key={mark} mark={mark} author={markAuthor} isInCorner={!!clue} />}
      {graveCount > 0 && <Graves key={graveCount} count={graveCount} isBesideClue={!!clue} />}
    </>
  );
}

function RoomMark({ mark, author, isInCorner }: { mark: Mark; author?: MapSeat; isInCorner: boolean }): VNode {
  return (
    <g class={`mark as-${mark}`} fill="currentColor">
      <rect x="-40" y="-40" width="80" height="80" rx="7" />
      <g transform={isInCorner ? 'translate(-29 -29) scale(.9)' : 'scale(1.75)'}>
        {isInCorner && <circle r="17" />}
        <path d={SYMBOLS[mark]} transform="translate(-12 -13)" />
      </g>
      {author && (
        <g class="mark-author" transform="translate(28 28)">
          <circle r="13" style={{ fill: author.colour }} />
          <text dy=".35em">{getInitial(author.name)}</text>
        </g>
      )}
    </g>
  );
}

function Graves({ count, isBesideClue }: { count: number; isBesideClue: boolean }): VNode {
  return (
    <g transform={isBesideClue ? 'translate(-33 29)' : 'translate(29 -29)'}>
      <g class="graves">
        <path d={ICONS.grave} transform="translate(-9 -9) scale(.75)" fill-rule="evenodd" />
        <text y="19">{count > 999 ? `${Math.floor(count / 1000)}k` : count > 1 && count}</text>
      </g>
    </g>
  );
}
