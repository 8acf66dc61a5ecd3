// The commands that every definition has: `look` and its moves, and `create` if it has no seats.
import * as v from 'valibot';
import { code, createIntegerSchema, key } from '../../../shared/engine/fields.ts';
import { deriveSeed } from '../../engine/transactions/create.ts';
import type { Transaction } from '../../engine/transactions/transaction.ts';
import { parseInput } from '../definition/input.ts';
import { createUnseatedMatch } from '../rules/creation.ts';
import { applyMove, type MoveRequest } from '../rules/moves.ts';
import type { Environment, MatchRecord } from '../rules/record.ts';
import { buildViewContent } from '../rules/views.ts';
import type { MatchStore } from '../storage/match-store.ts';
import { buildAnswer, type CommandContext, type MatchCommand, type MatchCommands, requireAccess } from './context.ts';

/** A move that has lost to a deadline this often is slower than that deadline's period, and would never commit. */
const MAX_DEADLINE_CONFLICTS = 5;

const epoch = v.optional(v.union([v.number(), v.string()], 'It must be the `epoch` of a view.'));
const moveId = v.optional(
  v.pipe(v.string(), v.regex(/^[\w-]{1,21}$/, 'It must be up to 21 characters of A-Za-z0-9_-.')),
);

export function createPlayCommands(context: CommandContext): MatchCommands {
  const { definition } = context.store;
  const moves = Object.entries(definition.moves).map(([name, move]) => [name, createMoveCommand(context, move)]);
  return {
    ...(!definition.seats && { create: createUnseatedCommand(context) }),
    look: createLookCommand(context),
    ...Object.fromEntries(moves),
  };
}

/** Refuses a player whom the match's host has removed. */
export async function requireHostPermission(
  store: MatchStore,
  tx: Transaction,
  matchCode: string,
  playerId: string,
): Promise<void> {
  const { hosting } = store.locate(matchCode);
  const table = await hosting?.readTable(tx, store.definition.name);
  if (hosting && table?.seats.some((seat) => seat.playerId === playerId && seat.isRemoved))
    throw hosting.createPlayRefusal({});
}

function createLookCommand(context: CommandContext): MatchCommand {
  const { store } = context;
  const { name } = store.definition;
  return {
    schema: v.object({ [name]: code }),
    async work(caller, payload) {
      const snapshot = await store.update(caller.db, String(payload[name]), (record) => record);
      await requireAccess(context, caller, snapshot.record);
      return buildAnswer(context, caller, snapshot);
    },
  };
}

function createUnseatedCommand(context: CommandContext): MatchCommand {
  const { store } = context;
  return {
    schema: v.looseObject({ key }),
    async work(caller, { key: createKey, ...fields }) {
      const input = await parseInput(store.definition.input, fields);
      const seed = deriveSeed(caller.token, createKey as string | undefined);
      async function build(environment: Environment): Promise<MatchRecord> {
        const record = await createUnseatedMatch(environment, input, caller);
        // As in a move, a view that throws stores nothing.
        buildViewContent(environment, record, caller.playerId);
        return record;
      }
      const matchCode = await store.create(caller.db, seed, build, input);
      return buildAnswer(context, caller, await store.update(caller.db, matchCode, (record) => record));
    },
  };
}

/** The engine's own fields are checked by the schema, and the rest in the worker, since a definition's may be async. */
function createMoveCommand(context: CommandContext, move: MoveRequest['move']): MatchCommand {
  const { store, lanes } = context;
  const { name: game } = store.definition;
  const counters: v.ObjectEntries = move.idempotent
    ? { epoch, moveId }
    : { epoch, moveId, turn: createIntegerSchema(0) };
  return {
    schema: v.looseObject({ [game]: code, ...counters }, ({ expected }) => `${expected} is missing.`),
    async work(caller, { [game]: sentCode, turn, epoch, moveId, ...fields }) {
      const { db, playerId, bot } = caller;
      const code = String(sentCode);
      const input = await parseInput(move.input, fields);
      const request = { move, input, playerId, bot, turn, epoch, moveId } as MoveRequest;
      const deadlineCounts = new Set<number | undefined>();

      async function decide(record: MatchRecord, environment: Environment, tx: Transaction): Promise<MatchRecord> {
        if (deadlineCounts.add(record.deadlineCount).size > MAX_DEADLINE_CONFLICTS) {
          throw new RangeError(`A move of ${game} cannot commit: its run is slower than the recurring deadline.`);
        }
        if (record.seating?.host) await requireHostPermission(store, tx, code, playerId);
        return applyMove(environment, record, request);
      }

      const snapshot = await lanes.run(code, () => {
        const cache = caller.getProjection({ game, code }, 0)?.cache;
        return store.update(db, code, decide, { cache, input, senderId: playerId, ignoresPresence: true });
      });
      return buildAnswer(context, caller, snapshot);
    },
  };
}
