import { formatSubjectKey, type Subject } from '../../../shared/engine/codes.ts';
import type { Workload } from '../runtime/workload.ts';
import type { CommitListener, Store } from '../store/core/contract.ts';
import { Channel, type Services } from './channel.ts';
import { flushBetweenCommands } from './pace.ts';
import type { Projection, Topic } from './topic.ts';
import type { Deliver, Output, Viewer } from './viewers.ts';

export const TICK_MS = 100;
const TICKS_PER_SWEEP = 20;

/** Follows committed events and broadcasts them to the sockets on this server. Nothing reaches a viewer any other way. */
export class Feed implements CommitListener {
  readonly #store: Store;
  readonly #getTopic: (subject: Subject) => Topic;
  readonly #services: Services;
  readonly #workload: Workload;
  readonly #channels = new Map<string, Channel>();
  readonly #byPartition = new Map<string, Channel[]>();
  #tickCount = 0;

  constructor(services: Services, workload: Workload, getTopic: (subject: Subject) => Topic) {
    this.#store = services.store;
    this.#services = services;
    this.#workload = workload;
    this.#getTopic = getTopic;
    services.store.listen(this);
  }

  get size(): number {
    return this.#channels.size;
  }

  subscribe(viewer: Viewer, subject: Subject): Promise<void> {
    return (this.#channels.get(formatSubjectKey(subject)) ?? this.#open(subject)).add(viewer);
  }

  unsubscribe(viewer: Viewer, subject: Subject): void {
    const channel = this.#channels.get(formatSubjectKey(subject));
    channel?.remove(viewer);
    if (channel?.isEmpty) this.#close(channel);
  }

  getProjection(subject: Subject, seq: number): Projection | undefined {
    return this.#channels.get(formatSubjectKey(subject))?.getProjection(seq);
  }

  onCommit(partition: string, seq: number, event: unknown): void {
    for (const channel of this.#byPartition.get(partition) ?? []) channel.onCommit(seq, event);
  }

  reset(): void {
    this.#services.presence.rewriteAll();
    for (const channel of this.#channels.values()) channel.invalidate();
  }

  /** Sends every viewer what has changed. An answer that leaves meanwhile takes its viewer's packet along. */
  tick(): Promise<void> {
    const pending = this.#collect();
    this.#services.presence.flush();
    return flushBetweenCommands(pending, this.#workload);
  }

  #collect(): Output[] {
    const pending: Output[] = [];
    const deliver: Deliver = ({ output }, packet) => {
      output.defer(packet);
      pending.push(output);
    };
    const isSweepDue = ++this.#tickCount % TICKS_PER_SWEEP === 0;
    for (const channel of this.#channels.values()) {
      if (isSweepDue) channel.sweep().catch(this.#services.report);
      try {
        channel.tick(deliver);
      } catch (error) {
        // An error in one game's projection reloads that game, and affects no other.
        this.#services.report(error);
        channel.invalidate();
      }
    }
    return pending;
  }

  #open(subject: Subject): Channel {
    const channel = new Channel(subject, this.#getTopic(subject), this.#services);
    const { partition } = channel.topic;
    this.#channels.set(formatSubjectKey(subject), channel);
    this.#byPartition.set(partition, [...(this.#byPartition.get(partition) ?? []), channel]);
    return channel;
  }

  #close(channel: Channel): void {
    const { partition } = channel.topic;
    channel.close();
    this.#channels.delete(formatSubjectKey(channel.subject));
    const siblings = this.#byPartition.get(partition)?.filter((other) => other !== channel) ?? [];
    if (siblings.length > 0) return void this.#byPartition.set(partition, siblings);
    this.#byPartition.delete(partition);
    this.#store.unfollow(partition);
  }
}
