// One command of one player in one maze: read, decide, commit. An ordinary move waits for nothing but its commit.

import { type Caller, createNotFoundRefusal } from '../../engine/registry/game.ts';
import type { Timestamps } from '../../engine/transactions/clock.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { Outcome } from '../../engine/transactions/transact.ts';
import type { Transaction } from '../../engine/transactions/transaction.ts';
import { addGame } from '../../services/players/players.ts';
import { emitResult } from '../../services/results/outbox.ts';
import { saveStep } from './dao.ts';
import type { MazeKeys, MazeRecord, Plan } from './keys.ts';
import { getBestRun, INITIAL_PLAYER, type Player, type StepContext } from './player.ts';
import { decodePlayer, type PlayerRecord } from './player-record.ts';
import type { MazeRepository } from './repository.ts';
import { getMazeStatus } from './status.ts';
import type { PlayerContext } from './views.ts';

/** Returns the next player, or `context.player` itself to write nothing. */
export type StepReducer = (context: PlayerContext, stepContext: StepContext) => Player;

interface Command {
  mazes: MazeRepository;
  keys: MazeKeys;
  caller: Caller;
  reducer: StepReducer | undefined;
}

/** The values of `MazeKeys.listCommandKeys`. */
type Records = readonly [record: MazeRecord | undefined, player: PlayerRecord | undefined, ...hosts: unknown[]];

/** Without `reducer` it only reads, which needs no membership. */
export function runMazeCommand(
  mazes: MazeRepository,
  caller: Caller,
  code: string,
  reducer?: StepReducer,
): Promise<Outcome<PlayerContext>> {
  return mazes.withMaze(code, (keys) =>
    caller.db.transact(
      keys.partition,
      (tx, now) => runAttempt({ mazes, keys, caller, reducer }, tx, now),
      caller.cache,
    ),
  );
}

function runAttempt(command: Command, tx: Transaction, now: Timestamps): PlayerContext | Promise<PlayerContext> {
  const { mazes, keys, caller } = command;
  const records = tx.getIfKnown(keys.listCommandKeys(caller.playerId));
  const plan = records?.[0] && mazes.plans.getCached(records[0]);
  return plan ? applyReducer(command, tx, now, records, plan) : readAndApplyReducer(command, tx, now);
}

async function readAndApplyReducer(command: Command, tx: Transaction, now: Timestamps): Promise<PlayerContext> {
  const { mazes, keys, caller } = command;
  const records = await tx.get(...keys.listCommandKeys(caller.playerId));
  return applyReducer(command, tx, now, records, records[0] && (await mazes.plans.read(caller.db, keys, records[0])));
}

function applyReducer(
  command: Command,
  tx: Transaction,
  now: Timestamps,
  records: Records,
  plan: Plan | undefined,
): PlayerContext | Promise<PlayerContext> {
  const { keys, caller, reducer } = command;
  const { playerId, db } = caller;
  const { hosting } = keys;
  const [record, stored = INITIAL_PLAYER, hostState, member] = records;
  if (!record || !plan) throw createNotFoundRefusal('maze');
  const before = decodePlayer(stored);
  const status = getMazeStatus(keys, record, hostState, now);
  const profile = member === undefined ? undefined : hosting?.getProfile(member, hostState);
  const context: PlayerContext = { keys, record, status, plan, playerId, player: before, before, profile };
  if (!reducer) return context;
  if (hosting && !profile) throw hosting.createPlayRefusal(member);

  const player = reducer(context, { plan, scoring: record.scoring ?? 'score', isDaily: keys.date !== undefined, now });
  if (player === before) return context;
  context.player = player;
  saveStep(tx, keys, playerId, before, player, profile);
  if (record.expiresAt) {
    tx.put(keys.record, { ...record, expiresAt: undefined });
    tx.setTimer('expire', undefined);
  }
  if (keys.date && player.best !== before.best) emitDailyResult(tx, context, now);
  const sideEffect = hosting ? notifyHost(tx, context, now) : updatePlayerRecord(db, context);
  return sideEffect ? sideEffect.then(() => context) : context;
}

/** Reports the victory that counts in a daily maze. A day from format 1 ranks best scores, and has none. */
function emitDailyResult(tx: Transaction, { keys, playerId, player }: PlayerContext, now: Timestamps): void {
  const best = getBestRun(player);
  if (best?.points === undefined) return;
  const { name, points, score, lives, ms, guessCount, hintCount } = best;
  emitResult(tx, {
    game: 'maze',
    code: keys.code,
    endedAt: now.wall,
    seats: [{ playerId, name, bot: player.bot }],
    scores: [points],
    details: { date: keys.date, score, lives, ms, guessCount, hintCount },
  });
}

/** Passes a new result to the host, which also keeps its members' own records. */
function notifyHost(
  tx: Transaction,
  { keys, playerId, player, before }: PlayerContext,
  now: Timestamps,
): Promise<void> | void {
  const best = player.best !== before.best && getBestRun(player);
  if (!best) return;
  const { score, points = score, lives, ms = 0, guessCount = 0, hintCount = 0 } = best;
  return keys.hosting?.saveResults(
    tx,
    [{ playerId, bot: player.bot, score: points, ms, counts: { lives, guessCount, hintCount } }],
    now,
  );
}

/** Adds the maze to the player's own record when their name changes, which includes their first entry. */
function updatePlayerRecord(db: Database, { keys, playerId, player, before }: PlayerContext): Promise<void> | void {
  const { name, description } = player;
  if (name === before.name && description === before.description) return;
  return addGame(db, playerId, { game: 'maze', code: keys.code }, { name, description, day: keys.date });
}
