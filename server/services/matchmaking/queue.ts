import { formatSubjectKey } from '../../../shared/engine/codes.ts';
import { Batcher } from '../../engine/runtime/batcher.ts';
import { deriveSeed } from '../../engine/transactions/create.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { Key } from '../../engine/transactions/records.ts';
import { TIMERS } from '../../engine/transactions/timers.ts';
import type { Transaction } from '../../engine/transactions/transaction.ts';

export const PURGE_TIMER = 'purge';

/** A waiting player's server renews their slot every two seconds, so the lease expires only if that server crashes. */
const LEASE_MS = 5000;

const TICKET_TTL_MS = 60 * 60_000;
const PURGE_BATCH_SIZE = 200;
const MIN_PURGE_INTERVAL_MS = 60_000;

/** Player ids, oldest ticket first. */
const HOLDERS_INDEX = 'holders';

export interface QueueEntry {
  playerId: string;
  /** Only entries with the same `queueId` are matched. */
  queueId: string;
  /** How many more players the entry's match needs. */
  freeSeatCount: number;
}

/** A player's latest ticket. A ticket is the seed of one quick match, which its first holder to arrive creates. */
interface Ticket {
  ticket: string;
  queueId: string;
  issuedAt: number;
  /** Another player has drawn it, and has until this time to take their seat. */
  pairedUntil?: number;
}

/** The one match of a queue that is waiting for players. */
interface Slot extends Omit<QueueEntry, 'queueId'> {
  ticket: string;
  until: number;
}

/** One change to the queue. Like any transaction's decision, it may run several times. */
interface QueueRequest {
  entry: QueueEntry;
  decide(tx: Transaction, now: number): Promise<unknown>;
}

const getTicketKey = (playerId: string): Key<Ticket> => `ticket/${playerId}`;
const getSlotKey = (queueId: string): Key<Slot> => `slot/${queueId}`;

/** The partition with a game's queues and its index of open matches. */
export function getMatchmakingPartition(game: string): string {
  return formatSubjectKey({ game, code: 'matchmaking' });
}

/** Issues the tickets of one game's quick matches. */
export class MatchmakingQueue {
  readonly #db: Database;
  readonly #partition: string;
  /** All requests contend for one slot, so they share a transaction. Otherwise a crowd would be paired one at a time. */
  readonly #requests = new Batcher((requests: QueueRequest[]) => this.#decideAll(requests));

  constructor(db: Database, game: string) {
    this.#db = db;
    this.#partition = getMatchmakingPartition(game);
  }

  /** Returns the player's own ticket, or else the waiting match's, or else a new one, but never `spentTicket`. */
  drawTicket(entry: QueueEntry, spentTicket?: string): Promise<string> {
    const { playerId, queueId } = entry;
    return this.#enqueue(entry, async (tx, now) => {
      const [own, stored] = await tx.get(getTicketKey(playerId), getSlotKey(queueId));
      if (own && own.ticket !== spentTicket) return own.ticket;
      const slot = findOtherSlot(stored, spentTicket, now);
      if (!slot) return leaseSlot(tx, entry, deriveSeed(undefined), now);

      const { ticket } = slot;
      const [freeSeatCount, until] = [slot.freeSeatCount - 1, now + LEASE_MS];
      tx.put(getSlotKey(queueId), freeSeatCount > 0 ? { ...slot, freeSeatCount, until } : undefined);
      await saveTicket(tx, playerId, { ticket, queueId, issuedAt: now, pairedUntil: until });
      // Otherwise a renewal could move the waiting player elsewhere just as this one arrives.
      const [waiting] = await tx.get(getTicketKey(slot.playerId));
      if (waiting?.ticket === ticket) tx.put(getTicketKey(slot.playerId), { ...waiting, pairedUntil: until });
      return ticket;
    });
  }

  /** Returns false if the player has drawn another ticket since, or another match at least as full has the slot. */
  renewSlot(entry: QueueEntry, ticket: string): Promise<boolean> {
    return this.#enqueue(entry, async (tx, now) => {
      const [own, slot] = await tx.get(getTicketKey(entry.playerId), getSlotKey(entry.queueId));
      if (own && own.ticket !== ticket) return false;
      if ((own?.pairedUntil ?? 0) > now) {
        if (slot?.ticket === ticket) tx.put(getSlotKey(entry.queueId), { ...slot, until: now + LEASE_MS });
        return true;
      }
      if ((findOtherSlot(slot, ticket, now)?.freeSeatCount ?? Infinity) <= entry.freeSeatCount) return false;
      await leaseSlot(tx, entry, ticket, now);
      return true;
    });
  }

  async releaseSlot({ queueId }: QueueEntry, ticket: string): Promise<void> {
    await this.#db.transact(this.#partition, (tx) => deleteSlot(tx, queueId, ticket));
  }

  async forgetPlayer(playerId: string): Promise<void> {
    await this.#db.transact(this.#partition, (tx) => deleteTicket(tx, playerId, Infinity));
  }

  /** The handler of `PURGE_TIMER`. It deletes a batch of expired tickets, and sets the timer for the next. */
  async purgeTickets(): Promise<void> {
    await this.#db.transact(this.#partition, async (tx, { wall }) => {
      const oldest = { index: HOLDERS_INDEX, skip: 0, take: PURGE_BATCH_SIZE };
      const [holders] = (await this.#db.read(this.#partition, [], [oldest])).lists;
      const expired = holders.filter(({ score }) => -score + TICKET_TTL_MS <= wall).map(({ member }) => member);
      await tx.get(...expired.map(getTicketKey));
      for (const playerId of expired) await deleteTicket(tx, playerId, wall - TICKET_TTL_MS);
      const next = holders[expired.length];
      const delayMs = next && Math.max(MIN_PURGE_INTERVAL_MS, -next.score + TICKET_TTL_MS - wall);
      tx.setTimer(PURGE_TIMER, delayMs ?? (expired.length > 0 ? 0 : undefined));
    });
  }

  #enqueue<Value>(entry: QueueEntry, decide: (tx: Transaction, now: number) => Promise<Value>): Promise<Value> {
    return this.#requests.add({ entry, decide }) as Promise<Value>;
  }

  async #decideAll(requests: QueueRequest[]): Promise<unknown[]> {
    const keys = requests.flatMap(({ entry }) => [getTicketKey(entry.playerId), getSlotKey(entry.queueId)]);
    const { value } = await this.#db.transact(this.#partition, async (tx, { wall }) => {
      await tx.get(TIMERS, ...new Set(keys));
      const values: unknown[] = [];
      for (const { decide } of requests) values.push(await decide(tx, wall));
      return values;
    });
    return value;
  }
}

function findOtherSlot(slot: Slot | undefined, ownTicket: string | undefined, now: number): Slot | undefined {
  return slot && slot.until > now && slot.ticket !== ownTicket ? slot : undefined;
}

async function leaseSlot(tx: Transaction, entry: QueueEntry, ticket: string, now: number): Promise<string> {
  const { playerId, queueId, freeSeatCount } = entry;
  await saveTicket(tx, playerId, { ticket, queueId, issuedAt: now });
  tx.put(getSlotKey(queueId), { ticket, playerId, freeSeatCount, until: now + LEASE_MS });
  return ticket;
}

async function deleteSlot(tx: Transaction, queueId: string, ticket: string): Promise<void> {
  const [slot] = await tx.get(getSlotKey(queueId));
  if (slot?.ticket === ticket) tx.put(getSlotKey(queueId), undefined);
}

async function saveTicket(tx: Transaction, playerId: string, ticket: Ticket): Promise<void> {
  const [previous, timers] = await tx.get(getTicketKey(playerId), TIMERS);
  if (previous && previous.ticket !== ticket.ticket) await deleteSlot(tx, previous.queueId, previous.ticket);
  tx.put(getTicketKey(playerId), ticket);
  tx.index('set', HOLDERS_INDEX, playerId, -ticket.issuedAt);
  // Setting it again would let a busy queue postpone the purge for ever.
  if (!timers?.[PURGE_TIMER]) tx.setTimer(PURGE_TIMER, TICKET_TTL_MS);
}

async function deleteTicket(tx: Transaction, playerId: string, maxIssuedAt: number): Promise<void> {
  const [ticket] = await tx.get(getTicketKey(playerId));
  if (!ticket || ticket.issuedAt > maxIssuedAt) return;
  await deleteSlot(tx, ticket.queueId, ticket.ticket);
  tx.put(getTicketKey(playerId), undefined);
  tx.index('remove', HOLDERS_INDEX, playerId);
}
