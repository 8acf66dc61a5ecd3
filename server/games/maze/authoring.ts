// Creating a maze, and its author's commands.
import { isDeepStrictEqual } from 'node:util';
import type { Parsed } from '../../../shared/engine/commands.ts';
import { createRefusal } from '../../../shared/engine/refusal.ts';
import { MAZE_CODE_PREFIX } from '../../../shared/games/maze/codes.ts';
import { stripTexts } from '../../../shared/games/maze/maze.ts';
import { MAZE_REASONS } from '../../../shared/games/maze/reasons.ts';
import { runBackgroundJob } from '../../engine/compute/worker-pool.ts';
import { type Caller, createNotFoundRefusal } from '../../engine/registry/game.ts';
import { coalesceCalls } from '../../engine/runtime/coalesce-calls.ts';
import { createOnce, deriveSeed, findCreatedCode, UNPLAYED_TTL_MS } from '../../engine/transactions/create.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { Transaction } from '../../engine/transactions/transaction.ts';
import { type Policy, rejectProfanity } from '../../services/moderation/policy.ts';
import { findProfanity } from '../../services/moderation/profanity/find-profanity.ts';
import { addGame } from '../../services/players/players.ts';
import { writeMaze } from './dao.ts';
import { MazeKeys, type MazeRecord, type Plan } from './keys.ts';
import { createPlan, generatePlan, parsePlan } from './plans.ts';
import { readMaze } from './query.ts';
import type { MazeRepository } from './repository.ts';

const MAZE_CODE_SPACE = { game: 'maze', letter: MAZE_CODE_PREFIX };

/** Returns the maze's code. A maze without an author expires unless someone enters it. */
export async function createMaze(
  mazes: MazeRepository,
  caller: Caller,
  payload: Parsed<'maze.create'>,
): Promise<string> {
  const seed = deriveSeed(caller.token, payload.key);
  const plan = await resolveGivenPlan(mazes, caller.db, payload);
  return plan ? saveNewMaze(seed, caller, payload, plan) : generateMazeOnce(seed, caller, payload);
}

/**
 * A resent command waits for its original on this server. The store is read again at the head of the queue, since the
 * original may have been queued on another server.
 */
const generateMazeOnce = coalesceCalls(async (seed, caller: Caller, payload: Parsed<'maze.create'>) => {
  const findCode = (): Promise<string | undefined> => findCreatedCode(caller.db, MAZE_CODE_SPACE, seed);
  const generateUnlessCreated = async (): Promise<string> =>
    (await findCode()) ?? saveNewMaze(seed, caller, payload, await generatePlan(payload.difficulty ?? 'normal'));
  return (await findCode()) ?? runBackgroundJob(generateUnlessCreated);
});

function saveNewMaze(
  seed: string,
  { db, playerId }: Caller,
  payload: Parsed<'maze.create'>,
  plan: Plan,
): Promise<string> {
  return createOnce(db, MAZE_CODE_SPACE, seed, async (tx, code, now) => {
    const keys = new MazeKeys(code);
    const createdAt = now.wall;
    if (payload.definition !== undefined) {
      await addGame(db, playerId, { game: 'maze', code }, { owns: true });
      return writeMaze(tx, keys, plan, { createdAt, authorId: playerId });
    }
    writeMaze(tx, keys, plan, { createdAt, practiceOf: payload.practice, expiresAt: now.settled + UNPLAYED_TTL_MS });
    tx.setTimer('expire', UNPLAYED_TTL_MS);
  });
}

/** A missing `payload.revision` counts as 0, so no command can overwrite a revision that its sender has not seen. */
export async function reviseMaze(mazes: MazeRepository, caller: Caller, payload: Parsed<'maze.revise'>): Promise<void> {
  const plan = parsePublishedPlan(mazes, payload.definition);
  await transactAsAuthor(mazes, caller, payload.maze, async (tx, keys, record) => {
    const { maze } = await mazes.plans.read(caller.db, keys, record);
    const { revision = 0 } = record;
    if (isDeepStrictEqual(maze, plan.maze)) return;
    if ((payload.revision ?? 0) !== revision) throw createRefusal(MAZE_REASONS, 'maze_revision_conflict');
    if (!isDeepStrictEqual(stripTexts(maze), stripTexts(plan.maze))) {
      throw createRefusal(MAZE_REASONS, 'maze_only_texts_revisable');
    }
    writeMaze(tx, keys, plan, { ...record, revision: revision + 1 });
  });
}

export async function deleteMaze(mazes: MazeRepository, caller: Caller, code: string): Promise<undefined> {
  await transactAsAuthor(mazes, caller, code, (tx) => tx.erase());
}

/** Parses a player's `definition`. Throws if it is invalid or one of its texts is profane. */
export function parseAuthoredPlan(policy: Policy, definition: unknown): Plan {
  const plan = parsePlan(definition);
  const { title, description, rooms } = plan.maze;
  rejectProfanity(policy, 'title', title);
  rejectProfanity(policy, 'description', description);
  for (const [position, room] of rooms.entries()) {
    const word = policy.profanityCheck ? findProfanity(room.description) : undefined;
    if (word !== undefined) throw createRefusal(MAZE_REASONS, 'maze_profanity_in_room', { room: position + 1, word });
  }
  return plan;
}

/** Returns undefined if `payload` asks for a generated maze. */
async function resolveGivenPlan(
  mazes: MazeRepository,
  db: Database,
  payload: Parsed<'maze.create'>,
): Promise<Plan | undefined> {
  const { definition, practice } = payload;
  const [field, otherField] = (['definition', 'difficulty', 'practice'] as const).filter(
    (name) => payload[name] !== undefined,
  );
  if (field && otherField) throw createRefusal(MAZE_REASONS, 'maze_conflicting_fields', { field, otherField });
  if (practice !== undefined) return copyDailyPlan(db, mazes, mazes.getKeys(practice));
  return definition === undefined ? undefined : parsePublishedPlan(mazes, definition);
}

function parsePublishedPlan({ policy }: MazeRepository, definition: unknown): Plan {
  if (!policy.publishing) throw createRefusal(MAZE_REASONS, 'maze_publishing_disabled');
  return parseAuthoredPlan(policy, definition);
}

async function copyDailyPlan(db: Database, { plans }: MazeRepository, keys: MazeKeys): Promise<Plan> {
  if (!keys.date) throw createRefusal(MAZE_REASONS, 'maze_invalid_practice');
  const { record, status } = await readMaze(db, keys, {});
  if (!status.closed) throw createRefusal(MAZE_REASONS, 'maze_practice_too_early');
  const { maze, difficulty } = await plans.read(db, keys, record);
  return { ...createPlan(maze), difficulty };
}

function transactAsAuthor(
  mazes: MazeRepository,
  { playerId, db }: Caller,
  code: string,
  change: (tx: Transaction, keys: MazeKeys, record: MazeRecord) => Promise<void> | void,
): Promise<unknown> {
  return mazes.withMaze(code, (keys) =>
    db.transact(keys.partition, async (tx) => {
      const [record] = await tx.get(keys.record);
      if (!record) throw createNotFoundRefusal('maze');
      if (record.authorId !== playerId || keys.hosting) throw createRefusal(MAZE_REASONS, 'maze_not_author');
      await change(tx, keys, record);
    }),
  );
}
