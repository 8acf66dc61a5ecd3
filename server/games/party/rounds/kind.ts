import type { Timestamps } from '../../../engine/transactions/clock.ts';
import type { Database } from '../../../engine/transactions/database.ts';
import type { Transaction } from '../../../engine/transactions/transaction.ts';
import type { HostableGame } from '../../../services/hosting.ts';
import type { StoredParty } from '../dao/reader.ts';

/** By name, the server's games with seats. */
export type MatchGames = ReadonlyMap<string, HostableGame>;

/** One transaction attempt on one round of a party. */
export interface RoundContext {
  stored: StoredParty;
  matchGames: MatchGames;
  db: Database;
  tx: Transaction;
  now: Timestamps;
  round: number;
}

/** The operations on a round of one tier: a maze, or matches. */
export interface RoundKind {
  /** Writes the records that the round is played from. `seed` is a secret. */
  open(context: RoundContext, seed: string, presentIds: ReadonlySet<string>): Promise<void>;
  /** Writes the results that the round's end decides. */
  close?(context: RoundContext, expectedIds: ReadonlySet<string>): Promise<void>;
  forgetMember(context: RoundContext, playerId: string): Promise<void>;
  /** Called when the host removes or readmits a member. */
  setRemoved?(context: RoundContext, playerId: string, isRemoved: boolean): Promise<void>;
}
