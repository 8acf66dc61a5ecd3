import { type Difficulty, REGIONS, type Region } from './maze.ts';

export type Range = readonly [min: number, max: number];

/** The contents of a generated maze of one difficulty, and the reasoning that it must need. */
export interface DifficultySettings {
  treasurePositions: readonly number[];
  trapCount: number;
  trapPenalty: Range;
  harmlessPenalty: Range;
  /** Passages beyond a spanning tree. Each makes a loop. */
  loopCount: number;
  darkRoomCount: Range;
  oneWayDoorCount: Range;
  regions: readonly Region[];
  givenClueCount: number;
  /** As `analyzeDepth` measures it. */
  depth: Range;
  /** The most trap clues, besides the total, that a step may need. */
  maxClueCount: number;
  /** The minimum number of moves from the entrance to the treasure through harmless rooms. */
  minRouteLength: number;
  /** The maximum of the best score minus par. It is below the cost of a trap or of a lucky guess. */
  maxParDeficit: number;
  /** The unsuccessful mutations of the clues after which the generator discards a layout. */
  maxIdleSteps: number;
}

/** The edge rooms that are at least three moves from the entrance. */
const FAR_EDGE_POSITIONS = [3, 7, 11, 12, 13, 14, 15];

const NORMAL: DifficultySettings = {
  treasurePositions: [...FAR_EDGE_POSITIONS, 10],
  trapCount: 5,
  trapPenalty: [65, 80],
  harmlessPenalty: [1, 5],
  loopCount: 5,
  darkRoomCount: [0, 0],
  oneWayDoorCount: [0, 0],
  regions: REGIONS,
  givenClueCount: 3,
  depth: [2, 2],
  maxClueCount: 2,
  minRouteLength: 5,
  maxParDeficit: 25,
  maxIdleSteps: 150,
};

export const DIFFICULTY_SETTINGS: Record<Difficulty, DifficultySettings> = {
  easy: {
    ...NORMAL,
    trapCount: 3,
    trapPenalty: [40, 50],
    harmlessPenalty: [2, 6],
    regions: ['around'],
    givenClueCount: 0,
    depth: [0, 1],
    minRouteLength: 4,
    maxParDeficit: 20,
    maxIdleSteps: 0,
    loopCount: 6,
  },
  normal: NORMAL,
  devious: {
    ...NORMAL,
    treasurePositions: FAR_EDGE_POSITIONS,

    harmlessPenalty: [1, 4],
    loopCount: 6,
    darkRoomCount: [3, 3],
    oneWayDoorCount: [1, 2],
    depth: [3, 3],
    maxClueCount: 3,
    maxParDeficit: 30,
  },
  expert: {
    ...NORMAL,

    depth: [4, Infinity],
    maxClueCount: 4,
    loopCount: 4,
    maxIdleSteps: 500,
    maxParDeficit: 30,
  },
};
