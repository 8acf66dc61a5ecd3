import type { Logger } from 'pino';
import type * as v from 'valibot';
import type { Subject } from '../../../shared/engine/codes.ts';
import type { CommandName, Parsed, ViewOf } from '../../../shared/engine/commands.ts';
import { COMMAND_REASONS } from '../../../shared/engine/reasons.ts';
import { createRefusal, type Refusal } from '../../../shared/engine/refusal.ts';
import type { Projection, Topic } from '../broadcast/topic.ts';
import type { Database } from '../transactions/database.ts';
import type { ReadCache } from '../transactions/read-cache.ts';
import type { ErrorReporter } from './errors.ts';
import type { Route } from './route.ts';
import type { StoredGames } from './stored-games.ts';

/** The engine's interface to a game. */
export interface Engine {
  /** For the server's own work, such as timers and topics. Workers and routes use the one that they are given. */
  db: Database;
  log: Logger;
  /** Logs an unexpected error. */
  report: ErrorReporter;
}

/** The player who sent a command. */
export interface Caller {
  playerId: string;
  token: string;
  bot: boolean;
  /** It charges them for what this command reads and writes. */
  db: Database;
  cache: ReadCache;
  /** Their server's projection of a game, if it has one that shows everything up to that commit. It can save a read. */
  getProjection(subject: Subject, seq: number): Projection | undefined;
}

/** Executes one command and returns its view, or throws a `Refusal`. */
export type Worker<Name extends CommandName> = (caller: Caller, payload: Parsed<Name>) => Promise<ViewOf<Name>>;

/** A worker for each command of these kinds of game. */
export type Workers<Game extends string> = { [Name in Extract<CommandName, `${Game}.${string}`>]: Worker<Name> };

/** A kind of game, as the engine sees it. Each of its games is the partition `NAME:CODE`. */
export interface Game {
  /** Its commands begin with this, and its payloads and views have their game's code in a field of this name. */
  name: string;
  /** By name, each command's schema. A kind of game with a `topic` has a command `NAME.look`. */
  commands: Record<string, v.GenericSchema>;
  workers: Record<string, (caller: Caller, payload: never) => Promise<object | undefined>>;
  /** The commands that count against the limit on new games. */
  creating?: string[];
  /** The commands besides `NAME.look` that a banned player may send, to leave a game or delete their own data. */
  openToBanned?: string[];
  /** Returns a code in the payload, other than a game's own, that counts against the limit on wrong codes. */
  getSecretCode?(payload: Record<string, unknown>): string | undefined;
  /** What subscribers to that code follow. */
  topic?(code: string): Topic;
  /** Resolves an alias at the wall time `time`. Returns any other code unchanged. */
  resolveCode?(code: string, time: number): string;
  /**
   * By name, the handlers of the timers set with `Transaction.setTimer`. A handler must be idempotent: it runs again if it
   * throws or its server dies.
   */
  timers?: Record<string, (code: string) => Promise<unknown>>;
  /** How its games are listed and erased. A kind of game that stores a player's id must have it. */
  stored?: StoredGames;
  routes?: Route[];
  /** The paths of its pages, with `*` for a code. */
  pages?: string[];
}

export function createNotFoundRefusal(game: string): Refusal {
  return createRefusal(COMMAND_REASONS, 'game_not_found', { game });
}
