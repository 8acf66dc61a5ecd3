// The application's users as players, for `authenticateRequest`.
import { createHmac } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { nanoid } from 'nanoid';
import { COMMAND_REASONS } from '../../shared/engine/reasons.ts';
import { createRefusal } from '../../shared/engine/refusal.ts';
import type { Caller, Game } from '../engine/registry/game.ts';
import type { Route } from '../engine/registry/route.ts';
import { derivePlayerId, USER_ID_SEPARATOR } from '../engine/runtime/player-id.ts';
import { SYSTEM } from '../engine/store/open.ts';
import type { Database } from '../engine/transactions/database.ts';
import type { Key } from '../engine/transactions/records.ts';
import { getPlayerPartition, PROFILE } from '../services/players/dao.ts';
import type { GameResult, ResultSeat } from '../services/results/outbox.ts';

/** Returns the id of the user who made `request`, or undefined to refuse it. */
export type AuthenticateRequest = (request: IncomingMessage) => UserId | Promise<UserId>;
type UserId = string | number | undefined | null;

export interface MatchResult extends GameResult {
  /** `userId` is from `authenticateRequest`. A bot or a forgotten player has none. */
  seats: (ResultSeat & { userId?: string })[];
}

const SECRET: Key<string> = 'user-secret';

/** In the player's own partition, so that forgetting them erases it. */
const USER_ID: Key<string> = 'user';

export class Users {
  readonly #authenticateRequest: AuthenticateRequest;
  #secret: string | undefined;

  constructor(authenticateRequest: AuthenticateRequest) {
    this.#authenticateRequest = authenticateRequest;
  }

  /** Returns the token of the request's user, or throws a `Refusal`. Its hash, the public player id, hides the user id. */
  async authenticate(db: Database, request: IncomingMessage): Promise<string> {
    const userId = await this.#requireUserId(request);
    this.#secret ??= await readSecret(db);
    return createHmac('sha256', this.#secret).update(userId).digest('base64url') + USER_ID_SEPARATOR + userId;
  }

  /** Returns the game with its routes closed to strangers, and with the user id stored whenever a player gives a name. */
  restrictGame(game: Game): Game {
    const workers = Object.entries(game.workers).map(([command, work]) => [
      command,
      async (caller: Caller, payload: { name?: unknown }) => {
        if (payload.name !== undefined) await saveUserId(caller);
        return work(caller, payload as never);
      },
    ]);
    const routes = game.routes?.map(
      (route): Route => ({
        ...route,
        answer: async (call) =>
          route.answer({ ...call, playerId: derivePlayerId(await this.authenticate(call.db, call.request)) }),
      }),
    );
    return { ...game, workers: Object.fromEntries(workers), routes };
  }

  async #requireUserId(request: IncomingMessage): Promise<string> {
    const userId = await this.#authenticateRequest(request);
    if ((typeof userId === 'string' && userId !== '') || Number.isFinite(userId)) return String(userId);
    if (!userId) throw createRefusal(COMMAND_REASONS, 'not_authenticated');
    throw new TypeError('authenticateRequest must return a string, a number or undefined.');
  }
}

export async function addUserIds(db: Database, result: GameResult): Promise<MatchResult> {
  const seats = result.seats.map(async (seat) => {
    const [userId] = (await db.read(getPlayerPartition(seat.playerId), [USER_ID])).values;
    return { ...seat, userId };
  });
  return { ...result, seats: await Promise.all(seats) };
}

async function readSecret(db: Database): Promise<string> {
  const { value } = await db.transact(SYSTEM, async (tx) => {
    const [stored] = await tx.get(SECRET);
    const secret = stored ?? nanoid();
    if (!stored) tx.put(SECRET, secret);
    return secret;
  });
  return value;
}

async function saveUserId({ db, playerId, token }: Caller): Promise<void> {
  await db.transact(getPlayerPartition(playerId), async (tx, now) => {
    const [stored, profile] = await tx.get(USER_ID, PROFILE);
    if (stored !== undefined) return;
    tx.put(USER_ID, token.slice(token.indexOf(USER_ID_SEPARATOR) + 1));
    if (!profile) tx.put(PROFILE, { at: now.wall });
  });
}
