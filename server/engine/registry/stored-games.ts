// The interface through which a kind of game's stored games are listed and erased.
import type { Database } from '../transactions/database.ts';

/** Whether this player, under this name, is to be removed from the boards. */
export type NameMatcher = (playerId: string, name: string | undefined) => boolean;

/** A name that was removed from a board, with its score or rating. */
export interface Removal {
  playerId: string;
  name: string;
  score?: number;
}

/** A player in one game. */
export interface Participation {
  playerId: string;
  /** The name that they gave there. Absent if they gave none, as for a host. */
  name?: string;
  description?: string;
  /** The wall time at which they last played there, approximately. */
  at: number;
  /** They published or host the game. */
  owns?: boolean;
  /** The game is their puzzle of this day, as YYYY-MM-DD. */
  day?: string;
}

export interface GameSummary {
  title: string;
  /** The number of players. */
  players: number;
  /** In wall time. 0 if it is not known. */
  createdAt: number;
  /** The wall time of its last change by a player, approximately. */
  activeAt: number;
  /** The player who published it. It is deleted when they are forgotten. */
  authorId?: string;
  /** It never ends, like a published maze or a ladder. Retention deletes its results individually. */
  isPermanent?: boolean;
  /** It has a pending deadline, so `keepDays` does not delete it. */
  isRunning?: boolean;
}

/** Every method must be idempotent, and do nothing if the game or the player does not exist. */
export interface StoredGames {
  /** Undefined if there is no such game. Commands call it too, so it must be cheap at any player count. */
  describe(db: Database, code: string): Promise<GameSummary | undefined>;
  /** Everyone whose id the game stores. A large game is read in pages. */
  listPlayers(code: string): Promise<Participation[]>;
  /** Erases the player's id, name, description and results. Other players' results stand. */
  forget(code: string, playerId: string): Promise<void>;
  /** Erases the game, and whatever is kept about it elsewhere. */
  delete(code: string): Promise<void>;
  /** Erases what is kept about a player outside any game. It runs after `forget` has run for all of their games. */
  forgetOutsideGames?(playerId: string): Promise<void>;
  /** Removes a name from the game's public board, for `mazemind remove`. Undefined if that game has no such board. */
  removeName?(code: string, matches: NameMatcher): Promise<Removal[] | undefined>;
}
