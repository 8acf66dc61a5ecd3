import { parseSubjectKey, type Subject } from '../../../shared/engine/codes.ts';
import type { GameSummary, StoredGames } from '../../engine/registry/stored-games.ts';
import { mapInBatches } from '../../engine/runtime/batches.ts';
import type { Database } from '../../engine/transactions/database.ts';
import { deleteEntry, PLAYER } from './dao.ts';

/** What can be done with stored games without their rules. */
export type GameListing = Pick<StoredGames, 'describe' | 'listPlayers' | 'delete'>;

/** Lists, describes and deletes the stored games of every kind. */
export class Catalogue {
  readonly #db: Database;
  readonly #kinds = new Map<string, StoredGames>();
  #createFallback: ((kind: string) => GameListing) | undefined;

  constructor(db: Database) {
    this.#db = db;
  }

  add(kind: string, stored: StoredGames): void {
    this.#kinds.set(kind, stored);
  }

  /** Covers the kinds that were not added, such as an application's own games on the command line. */
  setFallback(createFallback: (kind: string) => GameListing): void {
    this.#createFallback = createFallback;
  }

  /** In the order in which they were added. Each may depend on those before it. */
  get kinds(): ReadonlyMap<string, StoredGames> {
    return this.#kinds;
  }

  /** Scans the whole store. */
  async listGames(): Promise<Subject[]> {
    const subjects = (await this.#db.listPartitions()).sort().map(parseSubjectKey);
    return subjects.filter(({ game, code }) => code !== '' && game !== PLAYER);
  }

  async describe({ game, code }: Subject, db = this.#db): Promise<GameSummary | undefined> {
    return this.#getListing(game)?.describe(db, code);
  }

  /** Deletes a game, and removes it from its players' indexes. */
  async delete(subject: Subject): Promise<void> {
    const listing = this.#getListing(subject.game);
    if (!listing) return;
    const players = await listing.listPlayers(subject.code);
    await listing.delete(subject.code);
    await mapInBatches(players, ({ playerId }) => deleteEntry(this.#db, playerId, subject));
  }

  #getListing(kind: string): GameListing | undefined {
    return this.#kinds.get(kind) ?? this.#createFallback?.(kind);
  }
}
