import { SYSTEM } from '../../engine/store/open.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { Key } from '../../engine/transactions/records.ts';
import { hashPlayerId } from '../players/hash-player-id.ts';

/** Hashes of ids, so that a ban outlasts being forgotten and still leaves no id in the store. */
const BANS: Key<string[]> = 'bans';

/** The banned players. Each server keeps a copy, so that a command is checked without a read. */
export class Bans {
  readonly #db: Database;
  #hashes = new Set<string>();

  constructor(db: Database) {
    this.#db = db;
  }

  /** As of the last `refresh`. */
  has(playerId: string): boolean {
    return this.#hashes.size > 0 && this.#hashes.has(hashPlayerId(playerId));
  }

  async refresh(): Promise<void> {
    this.#hashes = new Set((await this.#db.read(SYSTEM, [BANS])).values[0]);
  }

  /** Returns whether anything changed. */
  async set(playerId: string, isBanned: boolean): Promise<boolean> {
    const playerHash = hashPlayerId(playerId);
    const { value } = await this.#db.transact(SYSTEM, async (tx) => {
      const [hashes = []] = await tx.get(BANS);
      if (hashes.includes(playerHash) === isBanned) return false;
      tx.put(BANS, isBanned ? [...hashes, playerHash] : hashes.filter((other) => other !== playerHash));
      return true;
    });
    return value;
  }
}
