import { setTimeout } from 'node:timers/promises';
import type { Subject } from '../../../shared/engine/codes.ts';
import { STORE_TIMEOUT_MS } from '../../engine/store/core/contract.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { Catalogue } from './catalogue.ts';
import {
  getGamesIndex,
  getPlayerPartition,
  PROFILE,
  type Profile,
  readGames,
  readProfile,
  removeEntry,
} from './dao.ts';
import { postDeletionNotice } from './deletion-notices.ts';
import type { GameErasure } from './game-erasure.ts';
import { removePlayerFromActions } from './operator-actions.ts';

export const FORGET_TIMER = 'forget';

const GAMES_PER_STEP = 20;

/** If the process that is deleting a player makes no progress for this long, a server's timer takes over. */
const TAKEOVER_TIMEOUT_MS = 5000;

interface Progress {
  isDone: boolean;
  /** The games whose erasure `GameErasure` has deferred. */
  deferredGames: Subject[];
}

/**
 * Deletes players. The first commit marks the player, which keeps them out of new games, and sets a timer that resumes
 * the work after a crash. Each step erases them from some games of their index, and the last deletes the index.
 * The work is not metered: the player was charged when they stored the data.
 */
export class PlayerDeletion {
  readonly #db: Database;
  readonly #catalogue: Catalogue;
  readonly #erasure: GameErasure;

  constructor(db: Database, catalogue: Catalogue, erasure: GameErasure) {
    this.#db = db;
    this.#catalogue = catalogue;
    this.#erasure = erasure;
  }

  /** Returns the games from which a timer will erase the player later. */
  async forget(playerId: string): Promise<Subject[]> {
    const { value: profile } = await this.#db.transact(getPlayerPartition(playerId), async (tx, now) => {
      const [profile] = await tx.get(PROFILE);
      if (!profile) return undefined;
      tx.put(PROFILE, { at: profile.at, kinds: profile.kinds, forgetting: now.settled });
      tx.setTimer(FORGET_TIMER, TAKEOVER_TIMEOUT_MS);
      return profile;
    });
    // The commit of a game that has just entered the index may still be in flight.
    const waitMs = Math.min(STORE_TIMEOUT_MS, (profile?.at ?? 0) + STORE_TIMEOUT_MS - this.#db.now().wall);
    if (waitMs > 0) await setTimeout(waitMs);
    const deferredGames: Subject[] = [];
    for (;;) {
      const progress = await this.#runStep(playerId, TAKEOVER_TIMEOUT_MS);
      deferredGames.push(...progress.deferredGames);
      if (progress.isDone) return deferredGames;
    }
  }

  /** The handler of `FORGET_TIMER`. */
  async resume(playerId: string): Promise<void> {
    await this.#runStep(playerId, 0);
  }

  async #runStep(playerId: string, nextStepDelayMs: number): Promise<Progress> {
    const deferredGames: Subject[] = [];
    const profile = await readProfile(this.#db, playerId);
    if (!profile?.forgetting) return { isDone: true, deferredGames };
    const games = await this.#listNextGames(playerId, profile);
    const isDone = games.length === 0;
    for (const game of games) if (!(await this.#erasure.erasePlayer(game, playerId))) deferredGames.push(game);
    if (isDone) {
      for (const stored of this.#catalogue.kinds.values()) await stored.forgetOutsideGames?.(playerId);
      await removePlayerFromActions(this.#db, playerId);
      await postDeletionNotice(this.#db, playerId);
    }
    await this.#db.transact(getPlayerPartition(playerId), async (tx) => {
      // Another process may have finished meanwhile, and the player may have a new profile.
      if (!(await tx.get(PROFILE))[0]?.forgetting) return;
      if (isDone) return tx.erase();
      for (const game of games) removeEntry(tx, game);
      tx.setTimer(FORGET_TIMER, nextStepDelayMs);
    });
    return { isDone, deferredGames };
  }

  /** Returns some games of one kind. Known kinds come first, in the catalogue's order. */
  async #listNextGames(playerId: string, { kinds = [] }: Profile): Promise<Subject[]> {
    const knownKinds = [...this.#catalogue.kinds.keys()].filter((kind) => kinds.includes(kind));
    for (const kind of new Set([...knownKinds, ...kinds])) {
      const games = await readGames(this.#db, playerId, getGamesIndex(kind), { skip: 0, take: GAMES_PER_STEP });
      if (games.length > 0) return games.map(({ game, code }) => ({ game, code }));
    }
    return [];
  }
}
