import type { Subject } from '../../../shared/engine/codes.ts';
import type { PresenceWriter } from '../presence/presence.ts';
import { type Store, StoreUnavailable } from '../store/core/contract.ts';
import { type Projection, SPECTATOR_ID, type Topic } from './topic.ts';
import { type Deliver, type Viewer, Viewers } from './viewers.ts';

export interface Services {
  store: Store;
  presence: PresenceWriter;
  report(error: unknown): void;
}

const MIN_RELOAD_MS = 50;

/** The delay before loading a game again whose own code threw. */
const FAILED_RELOAD_MS = 1000;

/** Keeps one game's projection synchronised with the store, for the viewers on this server. */
export class Channel {
  readonly subject: Subject;
  readonly topic: Topic;
  readonly #services: Services;
  readonly #viewers: Viewers;
  #projection: Projection | undefined;
  /** The last commit received with no gap before it. */
  #seq = 0;
  /** The last commit that the projection shows in full. */
  #projectedSeq = 0;
  #isStale = true;
  #loading: Promise<void> | undefined;
  #bufferedEvents: [seq: number, event: unknown][] = [];
  #nextLoadAt = 0;
  #seqAtSweep: number | undefined;
  /** The store had another `seq` while the channel stood at this one. */
  #mismatchedSeq: number | undefined;
  #isPresenceStale = false;

  constructor(subject: Subject, topic: Topic, services: Services) {
    this.subject = subject;
    this.topic = topic;
    this.#services = services;
    this.#viewers = new Viewers(subject, topic.event, services.report);
  }

  get isEmpty(): boolean {
    return this.#viewers.isEmpty;
  }

  /** The projection, if it shows everything up to that commit. */
  getProjection(seq: number): Projection | undefined {
    return !this.#isStale && !this.#loading && this.#projectedSeq >= seq ? this.#projection : undefined;
  }

  /** Resolves once there is a projection, so that the viewer misses nothing that happens after their answer. */
  async add(viewer: Viewer): Promise<void> {
    this.#viewers.add(viewer);
    this.#isPresenceStale = true;
    // An audience that is stored in another partition can have grown since the load, with no commit in this one.
    if (this.#projection?.isVisibleTo?.(viewer.playerId) === false) this.invalidate();
    if (!this.#projection) await this.#reload();
  }

  remove(viewer: Viewer): void {
    this.#viewers.remove(viewer);
    this.#isPresenceStale = true;
    const { playerId } = viewer;
    if (playerId === SPECTATOR_ID || this.#viewers.hasPlayer(playerId)) return;
    this.topic.left?.(playerId).catch(this.#services.report);
  }

  close(): void {
    if (this.#projection?.tracks) this.#services.presence.close(this.topic.partition);
  }

  onCommit(seq: number, event: unknown): void {
    if (this.#loading) {
      this.#bufferedEvents.push([seq, event]);
    } else if (seq === 0 || seq > this.#seq) {
      // A stale projection still applies the next commit, so that its viewers get it before the next load.
      const isNext = seq === this.#seq + 1;
      if (isNext) this.#seq = seq;
      if (this.#projection?.isUrgent?.(event)) this.#nextLoadAt = 0;
      if (!isNext || !this.#apply(seq, event)) this.invalidate();
      else if (!this.#isStale) this.#projectedSeq = seq;
    }
  }

  invalidate(): void {
    this.#isStale = true;
    // A projection that buffers changes is replaced only after the next tick has sent them.
    if (!this.#projection?.changes) void this.#reload();
  }

  /** Sends the changes to those who are up to date, and a snapshot to the rest. */
  tick(deliver: Deliver): void {
    if (this.#mismatchedSeq === this.#seq) this.#isStale = true;
    this.#mismatchedSeq = undefined;
    if (this.#isStale) void this.#reload();
    const projection = this.#projection;
    if (!projection) return;
    this.#viewers.sendChanges(projection, deliver);
    this.#viewers.sendSnapshots(projection, this.#isStale || this.#loading ? this.#projectedSeq : Infinity, deliver);
    if (this.#isPresenceStale && projection.tracks) {
      const playerIds = this.#viewers.playerIds.filter((playerId) => projection.tracks?.(playerId));
      this.#services.presence.set(this.topic.partition, playerIds, this.topic.presenceChanged);
    }
    this.#isPresenceStale = false;
  }

  /** A lost event is detected by the gap before the next one. If none follows, only the store's `seq` reveals it. */
  async sweep(): Promise<void> {
    const seq = this.#seq;
    const isIdle = seq === this.#seqAtSweep;
    this.#seqAtSweep = seq;
    await this.#projection?.sweep?.((playerId) => this.#viewers.hasPlayer(playerId));
    if (!isIdle) return;
    const stored = await this.#services.store.read({ partition: this.topic.partition, keys: [], ranges: [] });
    if (stored.seq !== seq) this.#mismatchedSeq = seq;
  }

  #apply(seq: number, event: unknown): boolean {
    try {
      const outcome = (event as { invisible?: true } | undefined)?.invisible || this.#projection?.apply(seq, event);
      if (outcome === 'changed') this.#handleNewState(this.#projection);
      return Boolean(outcome);
    } catch (error) {
      this.#services.report(error);
      return false;
    }
  }

  /** If it is too soon, or fails, the projection stays stale and a later tick tries again. */
  async #reload(): Promise<void> {
    if (!this.#loading && performance.now() >= this.#nextLoadAt) this.#loading = this.#load();
    await this.#loading;
  }

  async #load(): Promise<void> {
    this.#isStale = false;
    let delayMs = MIN_RELOAD_MS;
    try {
      await this.#services.store.follow(this.topic.partition);
      const projection = await this.topic.load();
      try {
        if (projection) this.#broadcastUpTo(projection.seq);
      } finally {
        this.#replace(projection);
      }
    } catch (error) {
      this.#isStale = true;
      if (!(error instanceof StoreUnavailable)) delayMs = FAILED_RELOAD_MS;
      this.#services.report(error);
    }
    this.#nextLoadAt = performance.now() + Math.max(delayMs, this.#projection?.minReloadMs ?? 0);
    this.#loading = undefined;
    for (const [seq, event] of this.#bufferedEvents.splice(0)) this.onCommit(seq, event);
  }

  /** Broadcasts the events that were buffered during a load, before the projection is replaced. */
  #broadcastUpTo(last: number): void {
    for (const [seq, event] of this.#bufferedEvents) {
      if (seq === this.#seq + 1 && seq <= last) this.#apply(++this.#seq, event);
    }
    if (this.#projection) this.#viewers.sendChanges(this.#projection, ({ output }, packet) => output.defer(packet));
  }

  #replace(projection: Projection | undefined): void {
    if (!projection?.tracks) this.close();
    if (!projection) this.#viewers.notifyGameDeleted();
    this.#handleNewState(projection);
    this.#projection = projection;
    this.#seq = projection?.seq ?? 0;
    this.#projectedSeq = this.#seq;
  }

  #handleNewState(projection: Projection | undefined): void {
    if (this.#projection) this.#viewers.markAllOutdated();
    if (projection?.probes) this.#viewers.probe(projection.probes);
    this.#isPresenceStale = true;
  }
}
