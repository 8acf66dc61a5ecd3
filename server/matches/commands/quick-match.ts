import { getLeague } from '../../../shared/engine/league.ts';
import { deriveSeed } from '../../engine/transactions/create.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { MatchmakingQueue, QueueEntry } from '../../services/matchmaking/queue.ts';
import { createSeatedMatch } from '../rules/creation.ts';
import { isOnline } from '../rules/presence.ts';
import {
  type Environment,
  findSeat,
  type Participant,
  type SeatedRecord,
  type Seating,
  updateSeating,
} from '../rules/record.ts';
import { cancelMatch, cancelSeat, takeSeat } from '../rules/seats.ts';
import type { MatchSnapshot } from '../rules/views.ts';
import type { MatchStore } from '../storage/match-store.ts';

/** Players are matched only if these are equal. */
export type QuickMatchTerms = Pick<Seating, 'input' | 'seatCount' | 'pool' | 'ladder'>;

type Snapshot = MatchSnapshot<SeatedRecord>;

/**
 * Turns the queue's tickets into matches. Every step is idempotent, so a repeated `find`, or a waiting player's next
 * renewal, completes whatever a crashed server left unfinished.
 */
export class QuickMatch {
  readonly #queue: MatchmakingQueue;
  readonly #store: MatchStore;

  constructor(queue: MatchmakingQueue, store: MatchStore) {
    this.#queue = queue;
    this.#store = store;
  }

  /** Returns the player's quick match, whether it is waiting or has started. */
  async find(db: Database, player: Participant, terms: QuickMatchTerms): Promise<Snapshot> {
    const entry = createEntry(player, terms, 1);
    for (let spentTicket: string | undefined; ; ) {
      const ticket = await this.#queue.drawTicket(entry, spentTicket);
      const options = { ...terms, origin: 'quick', ticket } as const;
      const code = await this.#store.create(db, ticket, (environment) =>
        createSeatedMatch(environment, options, player),
      );
      const snapshot = await this.#store.update<SeatedRecord>(db, code, (record, environment) =>
        seatPlayer(environment, record, player, entry),
      );
      const { moving, status } = snapshot.record.seating;
      const isSeated = findSeat(snapshot.record, player.playerId) !== undefined;
      if (isSeated && !moving && status !== 'over') return this.#keepWaiting(db, snapshot);
      spentTicket = ticket;
    }
  }

  /** Renews the slot of a waiting match for as long as its first player is subscribed on this server. */
  async renew(db: Database, snapshot: Snapshot, isSubscribed: (playerId: string) => boolean): Promise<void> {
    const playerId = getWaitingEntry(snapshot.record)?.playerId;
    if (!playerId || !isSubscribed(playerId)) return;
    await this.#keepWaiting(db, snapshot);
    // If they unsubscribed meanwhile, the renewal may have undone the release.
    if (!isSubscribed(playerId)) await this.release(snapshot.record, playerId);
  }

  async release(record: SeatedRecord, playerId: string): Promise<void> {
    const entry = getWaitingEntry(record);
    if (entry?.playerId === playerId) await this.#queue.releaseSlot(entry, entry.ticket);
  }

  /** If another match has taken the queue's slot meanwhile, a player who waits alone is moved to it. */
  async #keepWaiting(db: Database, snapshot: Snapshot): Promise<Snapshot> {
    const { code, record } = snapshot;
    const entry = getWaitingEntry(record);
    if (!entry || (!record.seating.moving && (await this.#queue.renewSlot(entry, entry.ticket)))) return snapshot;

    const locked = await this.#store.update<SeatedRecord>(db, code, (latest) =>
      getWaitingEntry(latest) && latest.seating.seats.length === 1 ? updateSeating(latest, { moving: true }) : latest,
    );
    const {
      moving,
      seats: [player],
      input,
      seatCount,
      pool,
      ladder,
    } = locked.record.seating;
    if (!moving || !player || !getWaitingEntry(locked.record)) return locked;
    const next = await this.find(db, player, { input, seatCount, pool, ladder });
    await this.#store.update<SeatedRecord>(db, code, (latest, environment) =>
      updateSeating(cancelMatch(environment, latest), { next: next.code }),
    );
    return next;
  }
}

/** Seats nobody opposite a player who is away. A player who was waiting under another name or other terms leaves. */
async function seatPlayer(
  environment: Environment,
  record: SeatedRecord,
  player: Participant,
  entry: QueueEntry,
): Promise<SeatedRecord> {
  const { seats, moving } = record.seating;
  const index = findSeat(record, player.playerId);
  const hasSameTerms = getWaitingEntry(record)?.queueId === entry.queueId;
  if (moving || (index === undefined && !(hasSameTerms && seats.every(isOnline)))) return record;
  const hasChanged =
    index !== undefined && getWaitingEntry(record) && (seats[index]?.name !== player.name || !hasSameTerms);
  return hasChanged ? cancelSeat(environment, record, index) : takeSeat(environment, record, player);
}

function createEntry(
  player: Participant,
  { input, seatCount, pool }: QuickMatchTerms,
  takenSeatCount: number,
): QueueEntry {
  const queueId = `${getLeague(player)}-${deriveSeed(JSON.stringify([input, seatCount, pool])).slice(0, 16)}`;
  return { playerId: player.playerId, queueId, freeSeatCount: seatCount - takenSeatCount };
}

/** Undefined unless it is a quick match with a free seat. */
function getWaitingEntry({ seating }: SeatedRecord): (QueueEntry & { ticket: string }) | undefined {
  const { ticket, status, seats, seatCount } = seating;
  const [first] = seats;
  const isWaiting = ticket && first && status === 'waiting' && seats.length < seatCount;
  return isWaiting ? { ...createEntry(first, seating, seats.length), ticket } : undefined;
}
