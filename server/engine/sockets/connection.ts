import type { Subject } from '../../../shared/engine/codes.ts';
import type { EventBody, EventName } from '../../../shared/engine/events.ts';
import type { Feed } from '../broadcast/feed.ts';
import { Packet } from '../broadcast/packet.ts';
import { SPECTATOR_ID } from '../broadcast/topic.ts';
import type { Viewer } from '../broadcast/viewers.ts';
import type { Account, AddressAccount, Sender } from '../limits/account.ts';
import { type Limits, MAX_RUNNING_COMMANDS, MAX_SUBSCRIPTIONS } from '../limits/limits.ts';
import { Semaphore } from '../limits/semaphore.ts';
import { derivePlayerId } from '../runtime/player-id.ts';
import { ReadCache } from '../transactions/read-cache.ts';
import { probeConnection } from './pings.ts';
import type { Acknowledge, Wire } from './wire.ts';

export interface Identity {
  token: string;
  bot: boolean;
  addressAccount: AddressAccount;
}

type Subscription = Subject & { answeredSeq: number; viewer: Viewer };

/** One socket, with its player and its subscriptions. */
export class Connection implements Sender, Viewer {
  readonly playerId: string;
  readonly token: string;
  readonly bot: boolean;
  readonly playerAccount: Account;
  readonly addressAccount: AddressAccount;
  readonly output: Wire;
  readonly cache = new ReadCache();
  readonly commands = new Semaphore(MAX_RUNNING_COMMANDS);
  readonly #feed: Feed;
  /** The least recently used comes first. */
  readonly #subscriptions: Subscription[] = [];
  #isOpen = true;

  constructor(wire: Wire, { token, bot, addressAccount }: Identity, feed: Feed, limits: Limits) {
    this.playerId = derivePlayerId(token);
    this.token = token;
    this.bot = bot;
    this.playerAccount = limits.signIn(this.playerId);
    this.addressAccount = addressAccount;
    this.output = wire;
    this.#feed = feed;
  }

  /** Returns the number of bytes sent. */
  answer(acknowledge: Acknowledge, answer: object): number {
    const before = this.output.sentBytes;
    if (this.#isOpen) acknowledge(answer);
    return this.output.sentBytes - before;
  }

  emit<Name extends EventName>(event: Name, body: EventBody<Name>): void {
    if (this.#isOpen) this.output.send(Packet.event(event, body));
  }

  probe(): void {
    if (this.#isOpen) probeConnection(this.output);
  }

  get isOpen(): boolean {
    return this.#isOpen;
  }

  isSubscribed(subject: Subject): boolean {
    return this.#find(subject) !== undefined;
  }

  getAnsweredSeq(subject: Subject): number {
    return this.#find(subject)?.answeredSeq ?? 0;
  }

  /** Returns a promise only for a new subscription, which has to load. */
  subscribe(subject: Subject, answeredSeq: number, isSpectating: boolean): Promise<void> | undefined {
    const subscription = this.#find(subject);
    if (subscription && isSpectating === (subscription.viewer !== this)) {
      subscription.answeredSeq = answeredSeq;
      this.#subscriptions.push(this.#remove(subscription));
      return undefined;
    }
    const viewer = isSpectating ? this.#createSpectator() : this;
    this.#subscriptions.push({ game: subject.game, code: subject.code, answeredSeq, viewer });
    const subscribed = this.#feed.subscribe(viewer, subject);
    if (subscription) this.#feed.unsubscribe(this.#remove(subscription).viewer, subject);
    const [oldest] = this.#subscriptions;
    if (oldest && this.#subscriptions.length > MAX_SUBSCRIPTIONS) this.#end(oldest, 'limit');
    // The socket closed while its command ran. The game must still be notified that this player has left.
    if (!this.#isOpen) this.unsubscribe(subject);
    return subscribed;
  }

  unsubscribe(subject: Subject): void {
    const subscription = this.#find(subject);
    if (!subscription) return;
    this.#remove(subscription);
    this.#feed.unsubscribe(subscription.viewer, subject);
  }

  notifyGameDeleted(subject: Subject): void {
    this.#end(subject, 'gone');
  }

  close(): void {
    this.#isOpen = false;
    for (const subject of [...this.#subscriptions]) this.unsubscribe(subject);
  }

  #createSpectator(): Viewer {
    return {
      playerId: SPECTATOR_ID,
      output: this.output,
      getAnsweredSeq: (subject) => this.getAnsweredSeq(subject),
      probe: () => this.probe(),
      notifyGameDeleted: (subject) => this.notifyGameDeleted(subject),
    };
  }

  #end(subject: Subject, reason: EventBody<'unsubscribed'>['reason']): void {
    this.unsubscribe(subject);
    this.emit('unsubscribed', { game: subject.game, code: subject.code, reason });
  }

  #find({ game, code }: Subject): Subscription | undefined {
    return this.#subscriptions.findLast((subscription) => subscription.code === code && subscription.game === game);
  }

  #remove(subscription: Subscription): Subscription {
    this.#subscriptions.splice(this.#subscriptions.indexOf(subscription), 1);
    return subscription;
  }
}
