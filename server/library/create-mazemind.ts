import type { Server as HttpServer } from 'node:http';
import type { Server as HttpsServer } from 'node:https';
import { fileURLToPath } from 'node:url';
import type { Logger } from 'pino';
import { attachServer } from '../app/server.ts';
import { checkWebServer } from '../engine/http/mount.ts';
import type { Game } from '../engine/registry/game.ts';
import { createJsonLogger } from '../engine/runtime/log.ts';
import { openStore } from '../engine/store/open.ts';
import { createBuiltInGames } from '../games/list.ts';
import { createPlayerGame } from '../games/player/game.ts';
import type { AnyDefinition } from '../matches/definition/definition.ts';
import { createMatchGame } from '../matches/match-game.ts';
import type { Policy } from '../services/moderation/policy.ts';
import { createLadderGame } from '../services/ratings/ladder-game.ts';
import type { Services } from '../services/services.ts';
import { type AuthenticateRequest, addUserIds, type MatchResult, Users } from './users.ts';

const PAGES = fileURLToPath(new URL('../../web', import.meta.url));

/** The options that `mazemind serve` also has mean what its options of the same names do. */
export interface MazemindOptions extends Partial<Policy> {
  /** It need not be listening yet, and Mazemind never closes it. */
  server: HttpServer | HttpsServer;
  /** The path under which requests are Mazemind's, such as `/games`. By default all of them are. */
  basePath?: string;
  /** Games of your own, from `defineGame`. */
  games?: AnyDefinition[];
  /** False serves none of Mazemind's own games or pages. */
  builtIns?: boolean;
  /** With it, only your application's users can connect, and each is one player on any device. */
  authenticateRequest?: AuthenticateRequest;
  /** Called at least once for each result, and again until it resolves. */
  onResult?(result: MatchResult): unknown;
  /** The embedded store's directory. Give this or `redis`. */
  data?: string;
  /** A Redis URL. It takes precedence over `data`. */
  redis?: string;
  sentinels?: string;
  redisCa?: string;
  skipRedisCheck?: boolean;
  publicUrl?: string;
  trustProxy?: number;
  allowOrigin?: string[];
  /** A pino logger. By default, JSON lines on standard error. */
  log?: Logger;
  /** Called for each command, with `ok` or its error code, and how long its answer took. */
  onAnswer?(command: string, outcome: string, ms: number): void;
}

export interface Mazemind {
  /** The store's location, without any password. */
  readonly store: string;
  /** Open connections, games with a subscriber on this server, and whether the store answers. */
  gauges(): { connections: number; channels: number; serving: boolean };
  /** Answers the commands that it has accepted, sends its clients elsewhere, and closes the store. */
  close(): Promise<void>;
}

/** Serves Mazemind under a path of your server, and leaves every other request to that server's own listeners. */
export async function createMazemind(options: MazemindOptions): Promise<Mazemind> {
  const { server, data = '', log = createJsonLogger(), builtIns = true, authenticateRequest } = options;
  checkWebServer(server);
  if (!data && !options.redis)
    throw new TypeError('Say where games are kept: give "data" a directory, or "redis" a URL.');

  const users = authenticateRequest && new Users(authenticateRequest);
  const store = await openStore({ ...options, data }, 'serve');
  const attached = await attachServer(server, store, {
    ...options,
    log,
    pages: PAGES,
    servesPages: builtIns,
    authenticate: users && ((request, db) => users.authenticate(db, request)),
    games: (services) => createGames(services, options, users),
  }).catch(async (error) => {
    await store.close();
    throw error;
  });

  let closing: Promise<void> | undefined;
  return {
    store: store.location,
    gauges: attached.gauges,
    close() {
      closing ??= attached.stop().then(() => store.close());
      return closing;
    },
  };
}

function createGames(services: Services, options: MazemindOptions, users: Users | undefined): Game[] {
  const { games: definitions = [], builtIns = true, onResult } = options;
  if (onResult) {
    services.results.subscribe('application', async (result) =>
      onResult(users ? await addUserIds(services.db, result) : result),
    );
  }
  const games = (builtIns ? createBuiltInGames : createOwnGames)(services, definitions);
  return users ? games.map((game) => users.restrictGame(game)) : games;
}

/** The application's games, with their ladders and the commands by which a player is renamed or forgotten. */
function createOwnGames(services: Services, definitions: AnyDefinition[]): Game[] {
  const games = definitions.map((definition) => createMatchGame(services, definition));
  return [...games, createLadderGame(services, games), createPlayerGame(services)];
}
