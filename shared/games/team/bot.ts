// A teammate that sees only its own seat's view. It marks what it can prove, and walks once the treasure is found.
import type { Direction } from '../maze/direction.ts';
import { getNeighbour, listPositions, type Maze } from '../maze/maze.ts';
import { hasRoom } from '../maze/room-set.ts';
import { START_POSITION } from '../maze/run.ts';
import { solve } from '../maze/solver.ts';
import { deduceAll, type RoomKinds } from './deduction.ts';
import { readEvidence } from './evidence.ts';
import type { Mark, MarkKind, TeamBoard } from './protocol.ts';

export type BotMove =
  | { move: 'mark'; input: { position: number; mark: MarkKind | null } }
  | { move: 'ask'; input: { position: number | null } }
  | { move: 'move'; input: { direction: Direction } };

export function chooseBotMove(board: TeamBoard, seat: number): BotMove | undefined {
  const isTreasureFound = board.rooms.some(({ treasure }) => treasure !== undefined);
  return isTreasureFound ? chooseStep(board) : chooseSignal(board, seat);
}

/**
 * Replays the marks from the oldest, so that two bots cannot support each other's marks in a cycle. The bot clears a
 * mark of its own that no longer follows from earlier ones, and distrusts another's that contradicts what it knows.
 */
function chooseSignal(board: TeamBoard, seat: number): BotMove | undefined {
  const certain = deduceAll(readEvidence(board, []));
  const trusted: Mark[] = [];
  let proved = certain;
  let doubted: number | null = null;
  for (const entry of board.marks) {
    const { position, mark } = entry;
    const provedKind = getRoomKind(proved, position);
    const certainKind = getRoomKind(certain, position);
    if (certainKind && certainKind !== mark) return { move: 'mark', input: { position, mark: certainKind } };
    if (entry.seat === seat && provedKind !== mark) return { move: 'mark', input: { position, mark: null } };
    if (provedKind && provedKind !== mark) doubted ??= position;
    else if (!provedKind) {
      trusted.push(entry);
      proved = deduceAll(readEvidence(board, trusted));
    }
  }

  // One of the marks is wrong, and the bot cannot tell which. It asks, and marks only what needs none of them.
  const question = board.questions.find((other) => other.seat === seat)?.position ?? null;
  if (question !== doubted) return { move: 'ask', input: { position: doubted } };
  const settled = [...board.rooms, ...board.marks, { position: board.treasurePosition }].map((room) => room.position);
  for (const position of [...board.questions.map((other) => other.position), ...listPositions(board)]) {
    const mark = getRoomKind(doubted === null ? proved : certain, position);
    if (mark && !settled.includes(position)) return { move: 'mark', input: { position, mark } };
  }
  return undefined;
}

function getRoomKind({ safe, traps }: RoomKinds = { safe: 0, traps: 0 }, position: number): MarkKind | undefined {
  return hasRoom(safe, position) ? 'safe' : hasRoom(traps, position) ? 'trap' : undefined;
}

/** Follows the best route through the opened rooms. */
function chooseStep(board: TeamBoard): BotMove | undefined {
  const rooms = listPositions(board).map((position) => {
    const { doors = [], penalty = 0, treasure } = board.rooms.find((room) => room.position === position) ?? {};
    return { id: position + 1, description: '', doors, penalty, treasure };
  });
  const maze: Maze = { title: '', description: '', rows: board.rows, columns: board.columns, rooms };
  let position = START_POSITION;
  for (const direction of (solve(maze)?.route ?? '') as Iterable<Direction>) {
    if (position === board.position) return { move: 'move', input: { direction } };
    position = getNeighbour(maze, position, direction) ?? position;
  }
  return undefined;
}
