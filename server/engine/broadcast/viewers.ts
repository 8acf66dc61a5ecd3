import type { Subject } from '../../../shared/engine/codes.ts';
import { Packet } from './packet.ts';
import { type Projection, SPECTATOR_ID } from './topic.ts';

/** The time that one game may spend on building snapshots in a tick. The remaining viewers wait for the next. */
const SNAPSHOT_BUDGET_MS = 10;

/** Where a viewer's packets go. */
export interface Output {
  /** Whether one of the connection's commands is running. */
  readonly awaitsAnswer: boolean;
  /** Queues a packet, which is written with the next answer or at `flush`. */
  defer(packet: Packet): void;
  flush(): void;
}

/** A connection, as the feed sees it. */
export interface Viewer {
  /** `SPECTATOR_ID` for a subscription that was made with `spectate`. */
  readonly playerId: string;
  readonly output: Output;
  /** The `seq` of the last view of this game that was sent in an answer. */
  getAnsweredSeq(subject: Subject): number;
  /** Pings the connection, and closes it within seconds unless it responds. */
  probe(): void;
  notifyGameDeleted(subject: Subject): void;
}

export type Deliver = (viewer: Viewer, packet: Packet) => void;

interface EncodedSnapshot {
  packet: Packet;
  /** The packet's text without its `seq`, for detecting an unchanged view. */
  content: string;
  seq: number;
}

type KnownView = Omit<EncodedSnapshot, 'packet'>;

/** One game's viewers on this server, and what each of them has been sent. */
export class Viewers {
  readonly #subject: Subject;
  readonly #event: string;
  readonly #report: (error: unknown) => void;
  /** Every viewer, with the view that they are known to have. */
  readonly #all = new Map<Viewer, KnownView | undefined>();
  /** The viewers who need a snapshot, and whether it is their first. */
  readonly #outdated = new Map<Viewer, boolean>();
  readonly #connectionCounts = new Map<string, number>();

  constructor(subject: Subject, event: string, report: (error: unknown) => void) {
    this.#subject = subject;
    this.#event = event;
    this.#report = report;
  }

  get isEmpty(): boolean {
    return this.#all.size === 0;
  }

  get playerIds(): string[] {
    return [...this.#connectionCounts.keys()].filter((playerId) => playerId !== SPECTATOR_ID);
  }

  hasPlayer(playerId: string): boolean {
    return this.#connectionCounts.has(playerId);
  }

  add(viewer: Viewer): void {
    if (!this.#all.has(viewer)) this.#addConnections(viewer, 1);
    this.#all.set(viewer, undefined);
    this.#outdated.set(viewer, true);
  }

  remove(viewer: Viewer): void {
    if (this.#all.delete(viewer)) this.#addConnections(viewer, -1);
    this.#outdated.delete(viewer);
  }

  markAllOutdated(): void {
    for (const viewer of this.#all.keys()) this.#outdated.set(viewer, false);
  }

  probe(playerIds: string[]): void {
    for (const viewer of this.#all.keys()) if (playerIds.includes(viewer.playerId)) viewer.probe();
  }

  notifyGameDeleted(): void {
    for (const viewer of this.#all.keys()) viewer.notifyGameDeleted(this.#subject);
  }

  /** Sends the projection's latest changes to the viewers who are up to date. */
  sendChanges(projection: Projection, deliver: Deliver): void {
    const getChanges = projection.changes?.();
    if (!getChanges) return;
    const packets = new Map<object, Packet>();
    const hasOutdated = this.#outdated.size > 0;
    for (const viewer of this.#all.keys()) {
      const changes = hasOutdated && this.#outdated.has(viewer) ? undefined : getChanges(viewer.playerId);
      if (!changes) continue;
      let packet = packets.get(changes);
      if (!packet) {
        packet = Packet.event(this.#event, changes);
        packets.set(changes, packet);
      }
      deliver(viewer, packet);
    }
  }

  /**
   * Sends a snapshot to the viewers who need one. A new viewer whose answer is later than `validUntil` waits for the
   * next load, since an older snapshot could contain what has since been hidden. So does one whom a stale projection
   * excludes.
   */
  sendSnapshots(projection: Projection, validUntil: number, deliver: Deliver): void {
    if (this.#outdated.size === 0) return;
    const encoded = new Map<object, EncodedSnapshot>();
    const budgetEnd = performance.now() + SNAPSHOT_BUDGET_MS;
    for (const [viewer, isNew] of this.#outdated) {
      const answeredSeq = viewer.getAnsweredSeq(this.#subject);
      if (isNew && answeredSeq > validUntil) continue;
      const isExcluded = projection.isVisibleTo?.(viewer.playerId) === false;
      if (isExcluded && isNew && validUntil < Infinity) continue;
      this.#outdated.delete(viewer);
      if (isExcluded) {
        viewer.notifyGameDeleted(this.#subject);
        continue;
      }
      const snapshot = this.#encodeSnapshot(projection, viewer, encoded);
      if (snapshot && (projection.changes || this.#recordView(viewer, snapshot, answeredSeq))) {
        deliver(viewer, snapshot.packet);
      }
      if (performance.now() > budgetEnd) return;
    }
  }

  /** Returns undefined if the viewer's snapshot throws, which affects no other viewer. */
  #encodeSnapshot(
    projection: Projection,
    { playerId }: Viewer,
    cache: Map<object, EncodedSnapshot>,
  ): EncodedSnapshot | undefined {
    try {
      const snapshot: { seq?: number } = projection.snapshot(playerId);
      let encoded = cache.get(snapshot);
      if (encoded) return encoded;
      const packet = Packet.event(this.#event, snapshot);
      encoded = { packet, content: packet.text.replace(/"seq":\d+/, ''), seq: snapshot.seq ?? projection.seq };
      cache.set(snapshot, encoded);
      return encoded;
    } catch (error) {
      this.#report(error);
      return undefined;
    }
  }

  /** Returns false if an earlier update or an answer has already given the viewer this view, or a newer one. */
  #recordView(viewer: Viewer, { content, seq }: KnownView, answeredSeq: number): boolean {
    const known = this.#all.get(viewer);
    this.#all.set(viewer, { content, seq });
    return !known || answeredSeq > known.seq ? answeredSeq < seq : known.content !== content;
  }

  #addConnections({ playerId }: Viewer, amount: number): void {
    const count = (this.#connectionCounts.get(playerId) ?? 0) + amount;
    if (count > 0) this.#connectionCounts.set(playerId, count);
    else this.#connectionCounts.delete(playerId);
  }
}
