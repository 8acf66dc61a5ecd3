import { formatSubjectKey, type Subject } from '../../../shared/engine/codes.ts';
import { DAY_MS } from '../../../shared/engine/days.ts';
import type { ErrorReporter } from '../../engine/registry/errors.ts';
import type { StoredGames } from '../../engine/registry/stored-games.ts';
import { StoreUnavailable } from '../../engine/store/core/contract.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { Key } from '../../engine/transactions/records.ts';
import { anonymisePendingResults } from '../results/outbox.ts';
import type { Catalogue } from './catalogue.ts';

export const ERASURE_TIMER = 'erase-players';

/** How long a game of an unknown kind waits for a server that knows it. Then it is deleted whole. */
const UNKNOWN_KIND_TIMEOUT_MS = DAY_MS;
const UNKNOWN_KIND_MAX_RETRY_MS = 60_000;

/** In a game's partition: by player id, the settled time at which erasing them was deferred. */
const DEFERRED_ERASURES: Key<Record<string, number>> = 'erasures';

/**
 * Erases one player from one game. If the game's code throws, or this process does not know its kind, the work is
 * deferred to a timer in that game's partition, so it delays neither the player nor their other games.
 */
export class GameErasure {
  readonly #db: Database;
  readonly #catalogue: Catalogue;
  readonly #report: ErrorReporter;

  constructor(db: Database, catalogue: Catalogue, report: ErrorReporter) {
    this.#db = db;
    this.#catalogue = catalogue;
    this.#report = report;
  }

  /** Returns false if the work was deferred. */
  async erasePlayer(subject: Subject, playerId: string): Promise<boolean> {
    await anonymisePendingResults(this.#db, formatSubjectKey(subject), playerId);
    const stored = this.#catalogue.kinds.get(subject.game);
    try {
      if (stored) return await this.#erase(stored, subject, playerId).then(() => true);
    } catch (error) {
      if (error instanceof StoreUnavailable) throw error;
      this.#report(error, subject);
    }
    const { value: isGameMissing } = await this.#db.transact(formatSubjectKey(subject), async (tx, now) => {
      const [deferred] = await tx.get(DEFERRED_ERASURES);
      if (tx.seq === 0) return true;
      tx.put(DEFERRED_ERASURES, { [playerId]: now.settled, ...deferred });
      tx.setTimer(ERASURE_TIMER, 0);
      return false;
    });
    return isGameMissing;
  }

  /** The handler of `ERASURE_TIMER`. */
  async runDeferred(subject: Subject): Promise<void> {
    const partition = formatSubjectKey(subject);
    const stored = this.#catalogue.kinds.get(subject.game);
    if (!stored) return this.#waitForKind(partition);
    const [deferred = {}] = (await this.#db.read(partition, [DEFERRED_ERASURES])).values;
    for (const playerId of Object.keys(deferred)) {
      await this.#erase(stored, subject, playerId);
      await this.#db.transact(partition, async (tx) => {
        const [{ [playerId]: deferredAt, ...others } = {}] = await tx.get(DEFERRED_ERASURES);
        if (deferredAt !== undefined) tx.put(DEFERRED_ERASURES, Object.keys(others).length > 0 ? others : undefined);
      });
    }
  }

  async #erase(stored: StoredGames, subject: Subject, playerId: string): Promise<void> {
    const isAuthor = (await stored.describe(this.#db, subject.code))?.authorId === playerId;
    await (isAuthor ? this.#catalogue.delete(subject) : stored.forget(subject.code, playerId));
  }

  async #waitForKind(partition: string): Promise<void> {
    await this.#db.transact(partition, async (tx, now) => {
      const [deferred] = await tx.get(DEFERRED_ERASURES);
      if (!deferred) return;
      const waitedMs = now.settled - Math.min(...Object.values(deferred));
      if (waitedMs >= UNKNOWN_KIND_TIMEOUT_MS) tx.erase();
      else tx.setTimer(ERASURE_TIMER, Math.min(waitedMs, UNKNOWN_KIND_MAX_RETRY_MS));
    });
  }
}
