import type { Socket } from 'socket.io';
import { PROTOCOL_VERSION } from '../../../shared/engine/bounds.ts';
import { getSubject, isValidCode } from '../../../shared/engine/codes.ts';
import type { View } from '../../../shared/engine/commands.ts';
import { COMMAND_REASONS } from '../../../shared/engine/reasons.ts';
import {
  type Answer,
  createRefusal,
  type ErrorCode,
  fromWireError,
  Refusal,
  toWireError,
} from '../../../shared/engine/refusal.ts';
import type { Feed } from '../broadcast/feed.ts';
import { SPECTATOR_ID } from '../broadcast/topic.ts';
import type { Limits } from '../limits/limits.ts';
import type { Meter } from '../limits/meter.ts';
import { toRefusal } from '../registry/errors.ts';
import { type Caller, createNotFoundRefusal } from '../registry/game.ts';
import type { Registry } from '../registry/registry.ts';
import { AdmissionQueue } from '../runtime/admission-queue.ts';
import type { Workload } from '../runtime/workload.ts';
import { StoreUnavailable } from '../store/core/contract.ts';
import type { Database } from '../transactions/database.ts';
import { Connection, type Identity } from './connection.ts';
import { type Command, parseCommand } from './parse-command.ts';
import type { Acknowledge, Wire } from './wire.ts';

/** Refusals that include the current view, since they mean that the sender's view is out of date. */
const CODES_WITH_VIEW: ErrorCode[] = ['stale', 'not_playing', 'full'];

export interface Parts {
  db: Database;
  registry: Registry;
  feed: Feed;
  limits: Limits;
  workload: Workload;
  release: string;
  report(error: unknown): void;
  onAnswer?(command: string, outcome: ErrorCode | 'ok', ms: number): void;
}

/** The entry point for every command: it applies the limits, parses the payload, calls the worker and answers. */
export class FrontController {
  readonly #parts: Parts;
  readonly #connections = new Set<Connection>();
  readonly #intake = new AdmissionQueue();
  readonly #projectionAt: Caller['getProjection'] = (subject, seq) => this.#parts.feed.getProjection(subject, seq);
  #isDraining = false;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  handleConnection(socket: Socket, wire: Wire, identity: Identity): void {
    const { db, feed, limits, release } = this.#parts;
    const connection = new Connection(wire, identity, feed, limits);
    wire.listen(socket, (name, payload, ack) => void this.#handleCommand(connection, name, payload, ack));
    this.#connections.add(connection);
    socket.on('disconnect', () => {
      this.#connections.delete(connection);
      connection.close();
      limits.signOut(connection.playerAccount);
    });
    connection.emit('hello', {
      protocol: PROTOCOL_VERSION,
      playerId: connection.playerId,
      now: db.now().wall,
      release,
    });
  }

  notifyForgotten(isDeleted: (playerId: string) => boolean): void {
    for (const connection of this.#connections) if (isDeleted(connection.playerId)) connection.emit('forgotten', {});
  }

  /** Refuses new commands, and resolves when the accepted ones are answered. */
  drain(): Promise<void> {
    this.#isDraining = true;
    return this.#parts.workload.waitUntilIdle();
  }

  async #handleCommand(
    connection: Connection,
    name: unknown,
    rawPayload: unknown,
    ack: Acknowledge | undefined,
  ): Promise<void> {
    // One long-polling request can hold thousands of commands, and its sender be dropped after the first few.
    if (!connection.isOpen) return;
    const { limits, registry, workload, report, onAnswer } = this.#parts;
    const receivedAt = performance.now();
    const meter = limits.createCommandMeter(connection);
    let command: Command | undefined;
    let started: Command | undefined;
    let answer: Answer<View | undefined>;
    workload.begin();
    try {
      command = this.#admitCommand(connection, name, rawPayload, ack);
      const slots = this.#acquireSlots(connection);
      if (slots) await slots;
      const start = this.#intake.enter();
      if (start) await start;
      const refusal = meter.checkCost() ?? this.#checkGameLimits(connection, command);
      if (refusal) throw refusal;
      started = command;
      answer = { ok: true, view: await this.#runWorker(connection, command, meter) };
    } catch (error) {
      const refusal = toRefusal(started ? await this.#handleFailure(connection, started, meter, error) : error, report);
      answer = { ok: false, error: toWireError(refusal), view: refusal.view };
    }

    const subscribing = command && answer.view && subscribeTo(command, answer.view, connection);
    if (subscribing) await subscribing;
    if (ack) meter.addCost(connection.answer(ack, answer));
    else if (!answer.ok) connection.emit('refused', { error: answer.error });
    if (command) {
      connection.commands.release();
      connection.addressAccount.runningCommands.release();
    }
    const outcome = answer.ok ? 'ok' : answer.error.code;
    onAnswer?.(registry.getCommand(name)?.name ?? 'unknown', outcome, performance.now() - receivedAt);
    workload.end();
  }

  /** Returns the parsed command. Throws if it is malformed or exceeds the sender's rate. */
  #admitCommand(connection: Connection, name: unknown, rawPayload: unknown, ack: Acknowledge | undefined): Command {
    const { limits, registry } = this.#parts;
    if (this.#isDraining) throw createRefusal(COMMAND_REASONS, 'server_stopping');
    const limitRefusal = limits.admitCommand(connection, connection.commands.taskCount);
    if (limitRefusal) throw limitRefusal;
    if (!ack) throw createRefusal(COMMAND_REASONS, 'missing_acknowledgement');
    return parseCommand(registry, name, rawPayload);
  }

  /** Returns a promise only if the connection or its address has too many commands running. */
  #acquireSlots({ commands, addressAccount: { runningCommands } }: Connection): Promise<void> | undefined {
    const connectionSlot = commands.acquire();
    return connectionSlot ? connectionSlot.then(() => runningCommands.acquire()) : runningCommands.acquire();
  }

  /** Returns a refusal if the sender has created too many games, or tried too many wrong codes. */
  #checkGameLimits(connection: Connection, { entry, payload, subject, length }: Command): Refusal | undefined {
    const { limits } = this.#parts;
    const newCode =
      entry.work && subject && !connection.isSubscribed(subject) ? subject.code : entry.getSecretCode?.(payload);
    return (
      (entry.creates ? limits.admitCreation(connection, length) : undefined) ??
      (newCode === undefined ? undefined : limits.checkCodeLookup(connection, newCode))
    );
  }

  #runWorker(connection: Connection, command: Command, meter: Meter): Promise<View | undefined> | undefined {
    const { entry, payload, subject } = command;
    if (!entry.work) return void (subject && connection.unsubscribe(this.#parts.registry.resolveSubject(subject)));
    if (subject && !isValidCode(subject.code)) throw createNotFoundRefusal(subject.game);
    const caller = this.#createCaller(connection, meter);
    return entry.work(command.isSpectating ? { ...caller, playerId: SPECTATOR_ID } : caller, payload);
  }

  #createCaller({ playerId, token, bot, cache }: Connection, meter: Meter): Caller {
    return { playerId, token, bot, db: this.#parts.db.chargedTo(meter), cache, getProjection: this.#projectionAt };
  }

  /** Counts a command's failure against the limits, and returns the error to answer with. */
  async #handleFailure(connection: Connection, command: Command, meter: Meter, error: unknown): Promise<unknown> {
    const { entry, subject, length } = command;
    const { limits, registry } = this.#parts;
    const willBeRetried =
      error instanceof StoreUnavailable || (error instanceof Refusal && error.code === 'rate_limited');
    if (entry.creates && willBeRetried) limits.refundCreation(connection, length);
    if (!(error instanceof Refusal)) return error;
    const code = subject?.code ?? entry.getSecretCode?.(command.payload);
    if (error.code === 'not_found' && code !== undefined) limits.recordWrongCode(connection, code);
    if (!subject || !CODES_WITH_VIEW.includes(error.code)) return error;
    try {
      const view = await registry.getView(this.#createCaller(connection, meter), subject);
      return fromWireError(toWireError(error), view);
    } catch (lookError) {
      return lookError;
    }
  }
}

function subscribeTo({ entry, isSpectating }: Command, view: View, connection: Connection): Promise<void> | undefined {
  const subject = getSubject(entry.game, view);
  return subject && 'seq' in view ? connection.subscribe(subject, view.seq, isSpectating) : undefined;
}
