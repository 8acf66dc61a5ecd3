// The interface through which one game (a party) hosts others in its own partition: mazes and matches alike.
import type { Refusal } from '../../shared/engine/refusal.ts';
import type { Timestamps } from '../engine/transactions/clock.ts';
import type { Database } from '../engine/transactions/database.ts';
import type { Key } from '../engine/transactions/records.ts';
import type { Transaction } from '../engine/transactions/transaction.ts';

/** Returns the hosting of the game with `code`, or undefined if `code` does not belong to the host. */
export type Host = (code: string) => Hosting | undefined;

/**
 * One hosted game. Its records share the host's partition, so a move and its result are one commit. The game stores no
 * names, membership or closing time: it reads the host's records in each transaction, and the commit checks them.
 */
export interface Hosting<State = unknown, Member = unknown> {
  partition: string;
  /** The prefix of the hosted game's records and indexes. */
  prefix: string;
  /** The key of the host's record. Writing it restarts every move in progress. */
  stateKey: Key<State>;
  /** Followed by a player id, the key of a member's record. */
  memberPrefix: Key<Member>;
  getStatus(state: State): HostedStatus;
  /** Returns the member's public profile, or undefined if they may not play and are listed nowhere. */
  getProfile(member: Member, state: State): HostedProfile | undefined;
  /** Returns the refusal for a move by a player who has no profile. */
  createPlayRefusal(member: Member | undefined): Refusal;
  /** Reads who may see the game. `playerId` limits the read to that player. */
  readAudience(db: Database, playerId?: string): Promise<Audience>;
  /** Reads the seats of a match of `game`. Returns undefined if the code is not such a match. A maze has no seats. */
  readTable(tx: Transaction, game: string): Promise<HostedTable | undefined>;
  /** Stores `results` in the transaction of the move that produced them. It publishes no event. */
  saveResults(tx: Transaction, results: HostedResult[], now: Timestamps): Promise<void>;
  /** Whether the host's commit with `event` may have changed the status, a profile or the audience. */
  isAffectedBy(event: unknown): boolean;
}

/** Returns the refusal for a viewer who may not see the game, or undefined. */
export type Audience = (playerId: string) => Refusal | undefined;

export interface HostedStatus {
  closed: boolean;
  /** In game time. Moves are refused from then on, even before `closed` is set. */
  closesAt?: number;
  /** Until the game closes, frames contain no positions, even for players who have finished. */
  hidePositions?: boolean;
  /** The number of rows that a maze's boards show, if the lower ranks are hidden. */
  maxBoardRows?: number;
}

export interface HostedProfile {
  name: string;
  description: string;
  bot: boolean;
}

export interface HostedTable extends HostedStatus {
  /** A seat that `isRemoved` has a placeholder name, and its moves are refused with `createPlayRefusal`. */
  seats: { playerId: string; name: string; bot: boolean; isRemoved: boolean }[];
  /** A secret that is equal for all tables of one round. */
  sharedSeed: string;
  /** The seed of `random` in this match's `setup`: a secret that no other table is ever given. */
  privateSeed: string;
  /** In game time. */
  startedAt: number;
}

/** The result of a player who has nothing left to do. It replaces their earlier result in that game. */
export interface HostedResult {
  playerId: string;
  bot: boolean;
  /** Undefined while the player's match is still being played by others. */
  score: number | undefined;
  /** The player's own playing time. Defaults to the time since the game opened. */
  ms?: number;
  /** Counters for reports: a maze's `lives`, `guessCount` and `hintCount`, or a seat's `moveCount`. */
  counts: Record<string, number>;
}

/** A game with seats, as its host sees it. */
export interface HostableGame {
  name: string;
  seats: { min: number; max: number };
  getPageUrl?(code: string): string;
  /** `record` is the value stored at `getHostedMatchKey`. */
  buildSpectatorView(code: string, record: unknown, table: HostedTable): Promise<object>;
  /** Erases `playerId` from the match's record. */
  forgetPlayer(tx: Transaction, code: string, playerId: string): Promise<void>;
}

export function getHostedMatchKey(prefix: string): Key<unknown> {
  return `${prefix}match`;
}
