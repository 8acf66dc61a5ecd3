import { nanoid } from 'nanoid';
import { MAX_PAYLOAD_LENGTH } from '../../shared/engine/bounds.ts';
import {
  formatSubjectKey,
  getGameName,
  getSubject,
  normaliseCode,
  parseSubjectKey,
  type Subject,
} from '../../shared/engine/codes.ts';
import type { CommandName, GameName, Payload, View, ViewOf } from '../../shared/engine/commands.ts';
import type { CustomCommand, CustomName, CustomPayload, CustomView } from '../../shared/engine/custom.ts';
import type { EventBody } from '../../shared/engine/events.ts';
import { CLIENT_REASONS } from '../../shared/engine/reasons.ts';
import { createRefusal, fromWireError, type Refusal } from '../../shared/engine/refusal.ts';
import { type Adapter, type ClientViews, type Counter, type GameView, type GameViews, TURN } from './adapter.ts';
import { EventEmitter } from './event-emitter.ts';
import { Link, type Outage, type Status } from './link.ts';
import type { WaitingCommand } from './outbox.ts';
import { ServerTime } from './server-time.ts';

const RETRY_MS = 2000;

export interface ConnectOptions {
  /** The player's only secret. Keep it to be the same player next time; without one, a new one is made. */
  token?: string;
  /** Marks a program. It is shown as one, and ranked apart. */
  bot?: boolean;
  /** Headers for the server's `authenticateRequest`. A browser sends its cookies instead. */
  headers?: Record<string, string>;
}

export interface ClientEvents<Custom = never> {
  status: [status: Status];
  /** `status`, `outage` or `waiting` has changed. */
  connection: [];
  hello: [hello: EventBody<'hello'>];
  /** A newer view of a game, from an answer, an update or a resync. */
  view: [view: GameView | CustomView<Custom, CustomName<Custom>>];
  /** The server has deleted this player's data. */
  forgotten: [];
  unsubscribed: [ending: EventBody<'unsubscribed'>];
  /** The client keeps nothing of that game any more, whichever side unsubscribed. */
  forget: [subject: Subject];
}

/** `step` and `turn` may be left out: like `epoch`, they are taken from the latest view. */
type CounterField = 'step' | 'turn' | 'revision';
type OptionalCounters<Sent> = Omit<Sent, CounterField> & Partial<Pick<Sent, Extract<keyof Sent, CounterField>>>;

export type Sendable<Name, Custom = never> = OptionalCounters<
  Name extends CommandName ? Payload<Name> : CustomPayload<Custom, Name>
> &
  (Name extends `${string}.look` ? { spectate?: boolean } : unknown);

/** What `send` resolves with for a command. */
export type Result<Name, Custom = never> = Name extends CommandName
  ? ViewOf<Name> extends undefined
    ? undefined
    : Name extends `${infer Game extends keyof ClientViews}.${string}`
      ? ClientViews[Game]
      : never
  : CustomView<Custom, Name>;

type ViewOfGame<Game, Custom> = Game extends GameName ? GameViews[Game] : CustomView<Custom, Game>;

/** One player's connection. It reconnects, sends again what was not answered, and looks again at its games. */
export class EngineClient<Custom = never> extends EventEmitter<ClientEvents<Custom>> {
  readonly token: string;
  protected readonly link: Link;
  readonly #adapters: Record<string, Adapter>;
  readonly #views = new Map<string, GameView>();
  /** The keys of the games that are subscribed to with `spectate`. */
  readonly #spectated = new Set<string>();
  readonly #time = new ServerTime();
  #playerId: string | undefined;

  constructor(url: string, { token = nanoid(), bot, headers }: ConnectOptions, adapters: Record<string, Adapter>) {
    super();
    this.token = token;
    this.#adapters = adapters;
    this.link = new Link(url, { token, bot }, headers);
    this.link.on('status', (status) => this.emit('status', status));
    this.link.on('change', () => this.emit('connection'));
    this.link.on('hello', (hello) => this.#handleHello(hello));
    this.link.on('resume', () => this.#handleResume());
    this.link.socket
      .on('forgotten', () => this.emit('forgotten'))
      .on('unsubscribed', (ending: EventBody<'unsubscribed'>) => this.#handleUnsubscribed(ending))
      .onAny((event: string, view: View) => event.endsWith('.update') && this.#storeView(getGameName(event), view));
  }

  get status(): Status {
    return this.link.status;
  }

  /** Whether the server or this device's network is away. Undefined while online, or while that is not yet known. */
  get outage(): Outage | undefined {
    return this.link.outage;
  }

  /** True while the server reports that its store is unavailable, which stops every game clock. */
  get isClockStopped(): boolean {
    return this.link.isClockStopped;
  }

  /** The commands that were given to `send` and have no answer yet, oldest first. */
  get waiting(): readonly WaitingCommand[] {
    return this.link.outbox.waiting;
  }

  /** Known once the server has sent `hello`, and so after any answer. */
  get playerId(): string | undefined {
    return this.#playerId;
  }

  /** The time by the server's clock. */
  now(): number {
    return this.#time.now();
  }

  /** The code that an alias such as `daily` stands for now. Any other code stands for itself. */
  resolve(game: string, code: string): string {
    return this.#adapters[game]?.resolveCode?.(code, this.now()) ?? code;
  }

  /** The latest view of a game that this connection is subscribed to. */
  view<Game extends GameName | CustomName<Custom>>(game: Game, code: string): ViewOfGame<Game, Custom> | undefined {
    return this.#getStoredView({ game, code: normaliseCode(code) }) as ViewOfGame<Game, Custom> | undefined;
  }

  /** Resolves with the view once the command is stored, however many tries that takes. Throws a `Refusal` if it is refused. */
  send<Name extends CommandName | CustomCommand<Custom>>(
    name: Name,
    payload: Sendable<Name, Custom>,
  ): Promise<Result<Name, Custom>> {
    return this.#send(name, payload) as Promise<Result<Name, Custom>>;
  }

  /** Waits for a view of the game that passes the test, which may be the current one. */
  async until<Game extends GameName | CustomName<Custom>>(
    game: Game,
    code: string,
    test: (view: ViewOfGame<Game, Custom>) => boolean,
  ): Promise<ViewOfGame<Game, Custom>> {
    for (;;) {
      const view = (this.view(game, code) ?? (await this.#send(...this.#createLook({ game, code })))) as ViewOfGame<
        Game,
        Custom
      >;
      if (test(view)) return view;
      if (this.status === 'closed') throw createRefusal(CLIENT_REASONS, 'connection_closed');
      await this.#waitForChange();
    }
  }

  /** Looks again at every game. Done after each reconnection; a page also needs it when it wakes from sleep. */
  resync(): void {
    // A new connection brings the time, and looks again by itself.
    if (this.#time.mayHaveDrifted && this.link.socket.connected) return void this.link.reconnect();
    for (const key of this.#views.keys()) this.refresh(parseSubjectKey(key));
  }

  close(): void {
    this.link.close();
  }

  /** Looks again at one game, if it is still subscribed to. */
  protected refresh(subject: Subject): void {
    const key = formatSubjectKey(subject);
    // The check runs in the game's lane, so that a resync never undoes an `unsubscribe` that was queued before it.
    this.link.outbox
      .runInLane(key, async () => this.#views.has(key) && this.#execute(...this.#createLook(subject), subject))
      .catch((refusal: Refusal) => {
        if (refusal.code === 'not_found') this.#handleUnsubscribed({ ...subject, reason: 'gone' });
        else if (this.status !== 'closed') setTimeout(() => this.refresh(subject), refusal.retryAfterMs ?? RETRY_MS);
      });
  }

  #send(name: string, payload: object): Promise<View | undefined> {
    // `unsubscribe` belongs to no game, and names one in its only field.
    const named = getSubject(getGameName(name) || (Object.keys(payload)[0] ?? ''), payload);
    const subject = named && { game: named.game, code: normaliseCode(named.code) };
    const lane = subject ? formatSubjectKey(this.#resolveSubject(subject)) : name;
    return this.link.outbox.enqueue(lane, name, payload, () => this.#execute(name, payload, subject));
  }

  async #execute(name: string, given: object, subject: Subject | undefined): Promise<View | undefined> {
    const payload: Record<string, unknown> = { ...given };
    const counter = this.#getCounter(name);
    if (name.endsWith('.create')) payload.key ??= nanoid();
    const before = counter && subject && (await this.#getOwnView(subject));
    if (before) {
      // The view's own code, because an alias may stand for another game by the time this is sent again.
      payload[subject.game] = getSubject(subject.game, before)?.code;
      const fields = { [counter.field]: counter.read(before), ...counter.createFields?.(before) };
      for (const [field, value] of Object.entries(fields)) payload[field] ??= value;
    }
    if (JSON.stringify(payload).length > MAX_PAYLOAD_LENGTH) {
      throw createRefusal(CLIENT_REASONS, 'payload_too_long', { max: MAX_PAYLOAD_LENGTH });
    }

    const storedView = subject && this.#getStoredView(subject);
    const { answer, resent } = await this.link.outbox.deliver(name, payload);
    // `seq` only rises, unless the store has lost its last writes. Even then the store's view takes precedence.
    const isStale = !answer.ok && answer.error.code === 'stale';
    if (isStale && subject && storedView && storedView === this.#getStoredView(subject))
      this.#resetSeq(formatSubjectKey(subject));
    if (answer.view) this.#setSpectating(getSubject(getGameName(name), answer.view), payload.spectate === true);
    const view = answer.view ? this.#storeView(getGameName(name), answer.view as View) : undefined;
    if (name === 'unsubscribe' && subject) this.#deleteView(this.#resolveSubject(subject));
    if (answer.ok) return view;
    const { code } = answer.error;
    // The first attempt was committed, and only its answer was lost.
    const isOneAhead = isStale && view && before && counter.read(view) === Number(payload[counter.field]) + 1;
    if (resent && isOneAhead && counter.isOwnResult?.(payload, view, before)) return view;
    if (resent && code === 'not_found' && name.endsWith('.delete')) return undefined;
    throw fromWireError(answer.error, view);
  }

  async #getOwnView(subject: Subject): Promise<View | undefined> {
    const view = this.#spectated.has(formatSubjectKey(subject)) ? undefined : this.#getStoredView(subject);
    return view ?? this.#execute(`${subject.game}.look`, { [subject.game]: subject.code }, subject);
  }

  /** The command that renews the subscription as it is. */
  #createLook(subject: Subject): [name: string, payload: object] {
    const spectate = this.#spectated.has(formatSubjectKey(subject)) || undefined;
    return [`${subject.game}.look`, { [subject.game]: subject.code, spectate }];
  }

  #setSpectating(subject: Subject | undefined, isSpectating: boolean): void {
    const key = subject && formatSubjectKey(subject);
    if (!key || this.#spectated.has(key) === isSpectating) return;
    if (isSpectating) this.#spectated.add(key);
    else this.#spectated.delete(key);
    // A spectator's view and a player's have separate `seq` counters.
    this.#resetSeq(key);
  }

  #getCounter(name: string): Counter | undefined {
    const adapter = this.#adapters[getGameName(name)];
    if (adapter) return adapter.counters[name as CommandName];
    return name === 'unsubscribe' || name.endsWith('.look') ? undefined : TURN;
  }

  #resolveSubject({ game, code }: Subject): Subject {
    return { game, code: this.resolve(game, code) };
  }

  #getStoredView(subject: Subject): GameView | undefined {
    return this.#views.get(formatSubjectKey(subject));
  }

  /** Stores the view unless it is outdated, and returns the newest view of that game. */
  #storeView(game: string, received: View): View {
    const subject = getSubject(game, received);
    if (!subject) return received;
    const previous = this.#getStoredView(subject);
    const view = (this.#adapters[game]?.complete?.(received, previous) ?? received) as GameView;
    if (previous && view.seq < previous.seq) return previous;
    this.#views.set(formatSubjectKey(subject), view);
    this.emit('view', view);
    return view;
  }

  /** Lets any view of that game replace the one that is stored. */
  #resetSeq(key: string): void {
    const view = this.#views.get(key);
    if (view) this.#views.set(key, { ...view, seq: 0 });
  }

  #handleHello(hello: EventBody<'hello'>): void {
    this.#playerId = hello.playerId;
    this.#time.set(hello.now);
    this.emit('hello', hello);
  }

  #handleResume(): void {
    // A store restored from a backup has lower `seq` values, so any new view must replace one from before the disconnection.
    for (const key of this.#views.keys()) this.#resetSeq(key);
    this.resync();
  }

  #handleUnsubscribed(ending: EventBody<'unsubscribed'>): void {
    this.#deleteView(ending);
    this.emit('unsubscribed', ending);
  }

  #deleteView(subject: Subject): void {
    this.#views.delete(formatSubjectKey(subject));
    this.#spectated.delete(formatSubjectKey(subject));
    this.emit('forget', subject);
  }

  #waitForChange(): Promise<void> {
    return new Promise((resolve) => {
      const stops = (['view', 'status', 'unsubscribed'] as const).map((event) =>
        this.on(event, () => {
          for (const stop of stops) stop();
          resolve();
        }),
      );
    });
  }
}
