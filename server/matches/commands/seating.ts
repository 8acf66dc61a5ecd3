// The commands that the engine adds to a definition with seats.
import * as v from 'valibot';
import { code, key, name } from '../../../shared/engine/fields.ts';
import type { MatchList } from '../../../shared/engine/match.ts';
import type { Caller } from '../../engine/registry/game.ts';
import { deriveSeed } from '../../engine/transactions/create.ts';
import { addToLobby, readLobby } from '../../services/matchmaking/lobby.ts';
import { createSeatedMatch, resolveSettings } from '../rules/creation.ts';
import { getMatchInfo } from '../rules/match-info.ts';
import { isOnline } from '../rules/presence.ts';
import { type Environment, isSeated, type Participant, type SeatedRecord } from '../rules/record.ts';
import {
  addRequestedBot,
  cancelSeat,
  claimMatch,
  hasFreeSeat,
  joinMatch,
  requireSeat,
  resignSeat,
  startEarly,
  validateSeatCount,
} from '../rules/seats.ts';
import { buildSeatView } from '../rules/views.ts';
import { buildAnswer, type CommandContext, type MatchCommand, type MatchCommands, requireAccess } from './context.ts';
import { requireHostPermission } from './play.ts';
import { joinRematch } from './rematch.ts';

const LISTED_MATCH_COUNT = 50;

type ChangeSeats = (
  environment: Environment,
  record: SeatedRecord,
  sender: Participant,
  payload: Record<string, unknown>,
) => Promise<SeatedRecord> | SeatedRecord;

/** The names of the commands that create a match. */
export function listCreatingCommands({ store: { definition } }: CommandContext): string[] {
  return definition.seats
    ? [...new Set(['create', 'find', 'rematch', ...Object.keys(definition.creators ?? {})])]
    : ['create'];
}

export function createSeatingCommands(context: CommandContext): MatchCommands {
  const { store } = context;
  const { name: game, creators = {}, bots } = store.definition;
  const createCommand = (change: ChangeSeats, entries: v.ObjectEntries = {}): MatchCommand => ({
    schema: v.object({ [game]: code, ...entries }),
    work: (caller, payload) => changeSeats(context, caller, payload, change),
  });
  const addBot: ChangeSeats = (environment, record, { playerId }, { bot }) =>
    addRequestedBot(environment, record, playerId, String(bot));
  return {
    ...Object.fromEntries(
      ['create', ...Object.keys(creators)].map((command) => [command, createCreatorCommand(context, command)]),
    ),
    find: createFindCommand(context),
    list: { schema: v.object({}), work: (caller) => listOpenMatches(context, caller) },
    join: createCommand(joinMatch, { name }),
    start: createCommand((environment, record, { playerId }) => startEarly(environment, record, playerId)),
    ...(bots && { addBot: createCommand(addBot, { bot: v.string('It must be text.') }) }),
    resign: createCommand((environment, record, { playerId }) =>
      resignSeat(environment, record, requireSeat(record, playerId)),
    ),
    cancel: createCommand((environment, record, { playerId }) => {
      const seat = requireSeat(record, playerId);
      return record.seating.startsAt === undefined ? cancelSeat(environment, record, seat) : record;
    }),
    claim: createCommand((environment, record, { playerId }) => claimMatch(environment, record, playerId)),
    rematch: {
      schema: v.object({ [game]: code }),
      work: async (caller, payload) =>
        buildAnswer(context, caller, await joinRematch(store, caller, String(payload[game]))),
    },
  };
}

async function changeSeats(
  context: CommandContext,
  caller: Caller,
  payload: Record<string, unknown>,
  change: ChangeSeats,
): Promise<object> {
  const { store } = context;
  const { db, playerId, bot } = caller;
  const matchCode = String(payload[store.definition.name]);
  const snapshot = await store.update<SeatedRecord>(db, matchCode, async (record, environment, tx) => {
    await requireAccess(context, caller, record);
    await requireHostPermission(store, tx, matchCode, playerId);
    return change(environment, record, { playerId, name: String(payload.name), bot }, payload);
  });
  return buildAnswer(context, caller, snapshot);
}

function createCreatorCommand(context: CommandContext, command: string): MatchCommand {
  const { store, getPool } = context;
  return {
    schema: v.looseObject({ name, key }, ({ expected }) => `${expected} is missing.`),
    async work(caller, { name: playerName, key: payloadKey, ...fields }) {
      const { db, playerId, bot, token } = caller;
      const settings = await resolveSettings(store.createEnvironment(db.now()), command, fields, caller);
      const pool = await getPool(db, playerId);
      const createKey = settings.key ?? (payloadKey as string | undefined);
      const seed = command === 'create' ? deriveSeed(token, createKey) : deriveSeed(token, createKey, command);
      const creator = { playerId, name: String(playerName), bot };
      const options = { ...settings, origin: 'created', pool } as const;
      const matchCode = await store.create(
        db,
        seed,
        (environment) => createSeatedMatch(environment, options, creator),
        settings.input,
      );
      const snapshot = await store.update<SeatedRecord>(db, matchCode, (record) => record);
      const { listed, status } = snapshot.record.seating;
      if (listed && status === 'waiting') await addToLobby(db, { game: store.definition.name, pool }, matchCode);
      return buildAnswer(context, caller, snapshot);
    },
  };
}

function createFindCommand(context: CommandContext): MatchCommand {
  const { store, quickMatch, getPool, ladder } = context;
  return {
    schema: v.looseObject({ name }, ({ expected }) => `${expected} is missing.`),
    async work(caller, { name: playerName, ...fields }) {
      const { db, playerId, bot } = caller;
      const settings = await resolveSettings(store.createEnvironment(db.now()), 'find', fields, caller);
      const seatCount = validateSeatCount(store.definition, settings.seatCount);
      const pool = await getPool(db, playerId);
      // A ladder is public, so only the public pool plays on it.
      const terms = { input: settings.input, seatCount, pool, ladder: seatCount === 2 && !pool ? ladder : undefined };
      return buildAnswer(
        context,
        caller,
        await quickMatch.find(db, { playerId, name: String(playerName), bot }, terms),
      );
    },
  };
}

async function listOpenMatches(
  { store, getPool }: CommandContext,
  { db, playerId }: Caller,
): Promise<MatchList & { kind: string }> {
  const { definition } = store;
  const codes = await readLobby(db, { game: definition.name, pool: await getPool(db, playerId) }, LISTED_MATCH_COUNT);
  const records = await Promise.all(codes.map((matchCode) => store.read(db, matchCode)));
  const matches = codes.flatMap((matchCode, index) => {
    const record = records[index];
    if (!record || !isSeated(record) || !hasFreeSeat(record)) return [];
    if (!record.seating.seats.some((seat) => isOnline(seat) && !seat.botId)) return [];
    const { wallTime } = store.createEnvironment(db.now(), record.clockOffset);
    const { seats, seatCount } = getMatchInfo(definition, record);
    return { code: matchCode, seats: seats.map((seat) => buildSeatView(seat, wallTime)), seatCount };
  });
  return { kind: definition.name, matches };
}
