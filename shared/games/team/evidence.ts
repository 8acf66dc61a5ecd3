import { getRegionRooms, isTrap } from '../maze/clues.ts';
import { createRoomSet, selectRooms } from '../maze/room-set.ts';
import type { SeatEvidence } from './deduction.ts';
import type { Mark, TeamBoard } from './protocol.ts';

/** Returns what the viewer of `board` knows, if they trust `marks`. */
export function readEvidence(board: TeamBoard, marks: readonly Mark[]): SeatEvidence {
  const clueViews = new Map([...board.givenClues, ...board.rooms].map((view) => [view.position, view]));
  const getKnownRooms = (kind: Mark['mark']): number =>
    createRoomSet([
      ...board.rooms.filter((room) => isTrap(room) === (kind === 'trap')).map(({ position }) => position),
      ...marks.filter(({ mark }) => mark === kind).map(({ position }) => position),
    ]);
  const treasure = 1 << board.treasurePosition;
  return {
    total: { rooms: selectRooms(board.rows * board.columns, () => true), trapCount: board.traps },
    clues: [...clueViews.values()].flatMap(({ position, clue }) =>
      clue ? { position, rooms: getRegionRooms(board, position, clue.region), trapCount: clue.traps } : [],
    ),
    safe: getKnownRooms('safe') | treasure,
    traps: getKnownRooms('trap') & ~treasure,
  };
}
