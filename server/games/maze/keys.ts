import { formatSubjectKey } from '../../../shared/engine/codes.ts';
import type { League } from '../../../shared/engine/league.ts';
import { parseDailyDate } from '../../../shared/games/maze/codes.ts';
import type { Difficulty, Maze } from '../../../shared/games/maze/maze.ts';
import type { Solution } from '../../../shared/games/maze/solver.ts';
import type { Key } from '../../engine/transactions/records.ts';
import type { Hosting } from '../../services/hosting.ts';
import { Leaderboard } from '../../services/leaderboards/leaderboard.ts';
import type { PlayerRecord } from './player-record.ts';

/** A maze and the values derived from it. It is immutable: a revision is a new plan. */
export interface Plan extends Solution {
  id: string;
  maze: Maze;
  par?: number;
  /** Of a generated maze. */
  difficulty?: Difficulty;
  /** Set in a maze with clues, unless it was stored before format 3: such a maze keeps its scoring. */
  countsGuesses?: boolean;
}

/** A maze's mutable state. Every move checks its version, so it is small and rarely written. */
export interface MazeRecord {
  planId: string;
  /** Without it, the board ranks best scores and nothing is hidden from frames. */
  scoring?: 'points';
  /** Absent for a maze from format 1, or a hosted one. */
  createdAt?: number;
  authorId?: string;
  /** The number of revisions of its texts. */
  revision?: number;
  /** The daily maze that it is a copy of. */
  practiceOf?: string;
  /** The time at which it is deleted, unless someone enters first. */
  expiresAt?: number;
  /** Only a daily maze has these. A hosted maze reads them from its host. */
  closesAt?: number;
  closed?: boolean;
}

/** The keys of one maze's records and indexes, in its own partition or in its host's. */
export class MazeKeys {
  readonly code: string;
  /** Present for a daily maze. */
  readonly date: string | undefined;
  readonly hosting: Hosting | undefined;
  readonly partition: string;
  readonly record: Key<MazeRecord>;
  /** Followed by a player's id. */
  readonly players: Key<PlayerRecord>;
  readonly #prefix: string;

  constructor(code: string, hosting?: Hosting) {
    this.code = code;
    this.date = parseDailyDate(code);
    this.hosting = hosting;
    this.partition = hosting?.partition ?? formatSubjectKey({ game: 'maze', code });
    this.#prefix = hosting?.prefix ?? '';
    this.record = `${this.#prefix}maze`;
    this.players = `${this.#prefix}p/`;
  }

  get plan(): Key<Plan> {
    return `${this.#prefix}plan`;
  }

  getPlayerKey(playerId: string): Key<PlayerRecord> {
    return this.players + playerId;
  }

  /** Returns the keys that a player's command reads: the maze's and theirs, then the host's and the member's. */
  listCommandKeys(playerId: string): [Key<MazeRecord>, Key<PlayerRecord>, ...Key<unknown>[]] {
    const { record, hosting } = this;
    const player = this.getPlayerKey(playerId);
    return hosting ? [record, player, hosting.stateKey, hosting.memberPrefix + playerId] : [record, player];
  }

  /** The index of players by the minute of their last step. */
  get lastSteps(): string {
    return `${this.#prefix}presence`;
  }

  /** The index of death counts by position, and of `victories`. */
  get endings(): string {
    return `${this.#prefix}endings`;
  }

  /** The index of players by the time of their latest death or victory. */
  get recentEndings(): string {
    return `${this.#prefix}news`;
  }

  getBoard(league: League): Leaderboard {
    return new Leaderboard(this.#prefix + league);
  }
}
