import type { Clock } from '../transactions/clock.ts';
import { SEED } from '../transactions/create.ts';
import type { Database } from '../transactions/database.ts';
import type { Key } from '../transactions/records.ts';
import { INVISIBLE, type Transaction } from '../transactions/transaction.ts';

/** Which of a game's players are subscribed to it, on any server. A game asks for it with `Projection.tracks`. */
export interface Presence {
  /** By server, the players who are subscribed there. */
  servers: Record<string, string[]>;
  /** By player, the game time at which they left. One who is online, or has never been, has none. */
  leftAt: Record<string, number>;
}

/** Published when players come online or go offline. */
export interface PresenceEvent {
  type: 'presence';
  playerIds: string[];
}

export const PRESENCE: Key<Presence> = 'online';

export function getOnlinePlayerIds(presence: Presence | undefined): Set<string> {
  return new Set(Object.values(presence?.servers ?? {}).flat());
}

/** Removes a player's id from the record. It always writes, so that a server that is about to add them gets a conflict. */
export async function forgetPresence(tx: Transaction, playerId: string): Promise<void> {
  const [presence = { servers: {}, leftAt: {} }] = await tx.get(PRESENCE);
  const { [playerId]: _, ...leftAt } = presence.leftAt;
  const servers = Object.entries(presence.servers).map(([server, ids]) => [
    server,
    ids.filter((id) => id !== playerId),
  ]);
  tx.put(PRESENCE, { servers: Object.fromEntries(servers), leftAt });
}

interface LocalList {
  playerIds: string[];
  onChange: (() => Promise<unknown>) | undefined;
}

/** Keeps this server's part of each game's `Presence` up to date, and removes the parts of expired servers. */
export class PresenceWriter {
  readonly #db: Database;
  readonly #playerExists: (playerId: string) => Promise<boolean>;
  readonly #clock: Clock;
  readonly #report: (error: unknown) => void;
  readonly #localLists = new Map<string, LocalList>();
  readonly #dirty = new Set<string>();
  readonly #writing = new Set<string>();
  /** Partitions that have no subscriber on this server any more. Their lists are dropped once written. */
  readonly #closed = new Set<string>();

  constructor(
    db: Database,
    clock: Clock,
    report: (error: unknown) => void,
    playerExists: (playerId: string) => Promise<boolean>,
  ) {
    this.#playerExists = playerExists;
    this.#db = db;
    this.#clock = clock;
    this.#report = report;
    clock.onServersChange = () => this.rewriteAll();
  }

  /** Sets the players who are subscribed on this server. `onChange` is called after a commit that changes who is online. */
  set(partition: string, playerIds: string[], onChange: LocalList['onChange']): void {
    this.#closed.delete(partition);
    if (this.#localLists.get(partition)?.playerIds.join() !== playerIds.join()) this.#dirty.add(partition);
    this.#localLists.set(partition, { playerIds, onChange });
  }

  /** The game has no subscriber on this server any more, or it no longer tracks anyone. */
  close(partition: string): void {
    const list = this.#localLists.get(partition);
    if (!list || this.#closed.has(partition)) return;
    this.#localLists.set(partition, { ...list, playerIds: [] });
    this.#closed.add(partition);
    this.#dirty.add(partition);
  }

  rewriteAll(): void {
    for (const partition of this.#localLists.keys()) this.#dirty.add(partition);
  }

  /** Starts to write what has changed. A write that fails is tried again at the next call. */
  flush(): void {
    for (const partition of this.#dirty) {
      const list = this.#localLists.get(partition);
      if (!list || this.#writing.has(partition)) continue;
      this.#dirty.delete(partition);
      this.#writing.add(partition);
      this.#write(partition, list.playerIds)
        .then(
          (hasChanged) => hasChanged && list.onChange?.(),
          (error) => {
            this.#dirty.add(partition);
            throw error;
          },
        )
        .catch(this.#report)
        .finally(() => this.#handleWriteEnd(partition));
    }
  }

  #handleWriteEnd(partition: string): void {
    this.#writing.delete(partition);
    if (!this.#dirty.has(partition) && this.#closed.delete(partition)) this.#localLists.delete(partition);
  }

  /** A local list can predate a player's deletion, so each arrival is checked against the player's own record. */
  async #excludeForgotten(playerIds: string[], online: Set<string>): Promise<string[]> {
    const kept = playerIds.map(async (playerId) => {
      if (online.has(playerId)) return [playerId];
      return (await this.#playerExists(playerId)) ? [playerId] : [];
    });
    return (await Promise.all(kept)).flat();
  }

  async #write(partition: string, playerIds: string[]): Promise<boolean> {
    const clock = this.#clock;
    const { value } = await this.#db.transact(partition, async (tx, now) => {
      // Reading the seed makes the commit fail if the game is deleted meanwhile.
      const [stored] = await tx.get(PRESENCE, SEED);
      // A server that seems expired may have started since this one's last heartbeat.
      if (Object.keys(stored?.servers ?? {}).some((server) => !clock.isAlive(server))) await clock.sendHeartbeat();
      const localIds = await this.#excludeForgotten(playerIds, getOnlinePlayerIds(stored));
      const parts = Object.entries({ ...stored?.servers, [clock.serverId]: localIds });
      const servers = Object.fromEntries(parts.filter(([server, ids]) => ids.length > 0 && clock.isAlive(server)));
      const isDeleted = tx.seq === 0;
      if (isDeleted || JSON.stringify(servers) === JSON.stringify(stored?.servers ?? {})) return false;

      const presence = { servers, leftAt: { ...stored?.leftAt } };
      const [before, after] = [getOnlinePlayerIds(stored), getOnlinePlayerIds(presence)];
      for (const playerId of before) presence.leftAt[playerId] = now.game;
      for (const playerId of after) delete presence.leftAt[playerId];
      tx.put(PRESENCE, presence);
      const changedIds = [...new Set([...before, ...after])].filter((id) => before.has(id) !== after.has(id));
      tx.publish(
        changedIds.length > 0 ? ({ type: 'presence', playerIds: changedIds } satisfies PresenceEvent) : INVISIBLE,
      );
      return changedIds.length > 0;
    });
    return value;
  }
}
