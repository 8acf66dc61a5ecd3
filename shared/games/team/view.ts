import { getTrapRooms } from '../maze/clues.ts';
import { getRoom, listPositions } from '../maze/maze.ts';
import { getTreasurePosition } from '../maze/paths.ts';
import { countRooms, listRooms } from '../maze/room-set.ts';
import type { ClueView, TeamBoard } from './protocol.ts';
import { countLives, getTeamResult } from './result.ts';
import { countRegionTraps, getOwnerSeat, type TeamState } from './state.ts';

/** The fraction of `progress` for finding the treasure. The rest is for bringing everyone to it. */
const EXPLORATION_WEIGHT = 0.85;

/** `seat` is undefined for a spectator. A clue's number goes only to its owner until `isOver`. */
export function buildTeamBoard(state: TeamState, seat: number | undefined, isOver: boolean): TeamBoard {
  const { maze, explorers } = state;
  const own = seat === undefined ? undefined : explorers[seat];

  function buildClueView(position: number): ClueView {
    const { region = 'around' } = getRoom(maze, position);
    const ownerSeat = getOwnerSeat(state, position);
    const isReadable = isOver || ownerSeat === seat;
    return {
      position,
      ownerSeat,
      region,
      ...(isReadable && { clue: { traps: countRegionTraps(state, position), region } }),
    };
  }

  function buildRoomView(position: number): TeamBoard['rooms'][number] {
    const { doors, penalty, treasure } = getRoom(maze, position);
    return { ...buildClueView(position), doors, penalty, treasure };
  }

  return {
    rows: maze.rows,
    columns: maze.columns,
    traps: countRooms(getTrapRooms(maze)),
    treasurePosition: getTreasurePosition(maze),
    position: own?.position,
    health: own?.health,
    rooms: listRooms(state.opened).map(buildRoomView),
    givenClues: listPositions(maze)
      .filter((position) => getRoom(maze, position).given)
      .map(buildClueView),
    marks: state.marks,
    questions: state.questions,
    explorers: explorers.map(({ position, health, deathCount, score, isAbsent = false }) => ({
      position,
      health,
      deathCount,
      score,
      absent: isAbsent,
    })),
    lives: countLives(state),
    progress: getProgress(state),
    ...(isOver && {
      guessCount: state.guessCount,
      result: getTeamResult(state),
      solution: listPositions(maze).map(buildRoomView),
      review: state.review,
    }),
  };
}

/** Counts harmless rooms only and ignores the route, so that it says nothing of an unopened room. */
function getProgress({ maze, opened, explorers }: TeamState): number {
  const harmlessCount = maze.rooms.length - countRooms(getTrapRooms(maze));
  const finishedCount = explorers.filter(({ score }) => score !== undefined).length;
  const explored = finishedCount > 0 ? 1 : (countRooms(opened & ~getTrapRooms(maze)) - 1) / (harmlessCount - 1);
  return Math.round(
    100 * (EXPLORATION_WEIGHT * explored + ((1 - EXPLORATION_WEIGHT) * finishedCount) / explorers.length),
  );
}
