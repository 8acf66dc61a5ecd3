import type { Socket } from 'socket.io-client';
import { CLIENT_REASONS } from '../../shared/engine/reasons.ts';
import { type Answer, createRefusal, type Refusal } from '../../shared/engine/refusal.ts';

/**
 * The server answers within 2 s even when its store is unavailable, so a longer wait most likely means a dead link. In case
 * the link is only slow, each copy of a command that times out gives the next this much longer.
 */
const ANSWER_TIMEOUT_MS = 5000;
const UNAVAILABLE_RETRY_MS = 250;

/** A longer `retryAfterMs` is reported to the caller, unless an earlier copy's outcome is still unknown. */
const MAX_AUTOMATIC_RETRY_MS = 1000;

export interface Delivery {
  answer: Answer<unknown>;
  /** Whether an earlier copy may have been executed. */
  resent: boolean;
}

/** A command that has not been answered yet. */
export interface WaitingCommand {
  name: string;
  payload: object;
  /** Cancels the command, so that its `send` rejects. It is defined only until the command is first sent. */
  cancel?: () => void;
}

interface OutboxListener {
  /** `isServing` is false if the answer was `unavailable`. */
  onAnswer(isServing: boolean): void;
  /** An answer is overdue. */
  onTimeout(): void;
  /** `waiting` has changed. */
  onChange(): void;
}

/** Sends each command until the server has reported its outcome. */
export class Outbox {
  /** Oldest first. The list is replaced, never changed in place. */
  waiting: readonly WaitingCommand[] = [];
  readonly #socket: Socket;
  readonly #listener: OutboxListener;
  readonly #lanes = new Map<string, Promise<unknown>>();
  readonly #wakeCallbacks = new Set<() => void>();
  #inFlightCount = 0;
  #closeReason: Refusal | undefined;

  constructor(socket: Socket, listener: OutboxListener) {
    this.#socket = socket;
    this.#listener = listener;
    socket.on('connect', () => this.#wakeAll());
  }

  /** Whether a command has been sent on this connection and has no answer yet. */
  get awaitsAnswer(): boolean {
    return this.#inFlightCount > 0;
  }

  /** Like `runInLane`, for the work of one command, which is listed in `waiting` until that work ends. */
  enqueue<Result>(lane: string, name: string, payload: object, work: () => Promise<Result>): Promise<Result> {
    const command: WaitingCommand = { name, payload };
    return new Promise<Result>((resolve, reject) => {
      command.cancel = () => {
        if (!command.cancel) return;
        command.cancel = undefined;
        reject(createRefusal(CLIENT_REASONS, 'command_cancelled'));
      };
      this.#setWaiting([...this.waiting, command]);
      void this.runInLane(lane, async () => {
        await this.#waitUntilConnected();
        if (!command.cancel) return;
        command.cancel = undefined;
        resolve(await work());
      }).catch(reject);
    }).finally(() => this.#setWaiting(this.waiting.filter((other) => other !== command)));
  }

  /** Runs the work after all earlier work in its lane: a game's commands must arrive in order. */
  runInLane<Result>(lane: string, work: () => Promise<Result>): Promise<Result> {
    const result = (this.#lanes.get(lane) ?? Promise.resolve()).then(work, work);
    const release = (): boolean => this.#lanes.get(lane) === result && this.#lanes.delete(lane);
    this.#lanes.set(lane, result);
    result.then(release, release);
    return result;
  }

  async deliver(name: string, payload: object): Promise<Delivery> {
    for (let resent = false, timeoutCount = 0; ; ) {
      // Nothing is emitted offline: socket.io would keep that copy and send it out of order.
      while (!this.#socket.connected || this.#closeReason) await this.#waitUntilConnected();
      const answer = await this.#emit(name, payload, ANSWER_TIMEOUT_MS * (timeoutCount + 1));
      if (typeof answer === 'string') {
        if (answer === 'timeout') timeoutCount++;
        resent = true;
        continue;
      }
      const error = answer.ok ? undefined : answer.error;
      this.#listener.onAnswer(error?.code !== 'unavailable');
      if (error?.code === 'unavailable') {
        resent = true;
        await this.#sleep(UNAVAILABLE_RETRY_MS * (1 + Math.random()));
      } else if (error?.retryAfterMs !== undefined && (resent || error.retryAfterMs <= MAX_AUTOMATIC_RETRY_MS)) {
        await this.#sleep(error.retryAfterMs);
      } else {
        return { answer, resent };
      }
    }
  }

  /** Every command that is waiting, and every later one, fails with this. */
  close(reason: Refusal = createRefusal(CLIENT_REASONS, 'connection_closed')): void {
    this.#closeReason ??= reason;
    this.#wakeAll();
  }

  async #emit(name: string, payload: object, timeoutMs: number): Promise<Answer<unknown> | 'timeout' | 'lost'> {
    const { engine } = this.#socket.io;
    this.#inFlightCount++;
    try {
      return await this.#socket.timeout(timeoutMs).emitWithAck(name, payload);
    } catch {
      if (!this.#socket.connected || this.#socket.io.engine !== engine) return 'lost';
      this.#listener.onTimeout();
      return 'timeout';
    } finally {
      this.#inFlightCount--;
    }
  }

  async #waitUntilConnected(): Promise<void> {
    while (!this.#socket.connected && !this.#closeReason) await this.#sleep();
    if (this.#closeReason) throw this.#closeReason;
  }

  #setWaiting(waiting: WaitingCommand[]): void {
    this.waiting = waiting;
    this.#listener.onChange();
  }

  /** Resolves after `ms`, on reconnection, or when the outbox closes. */
  #sleep(ms?: number): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        this.#wakeCallbacks.delete(wake);
        resolve();
      };
      const timer = ms === undefined ? undefined : setTimeout(wake, ms);
      this.#wakeCallbacks.add(wake);
    });
  }

  #wakeAll(): void {
    for (const wake of this.#wakeCallbacks) wake();
  }
}
