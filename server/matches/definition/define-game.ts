import type { AbsentFields, ClientTypes } from './client-types.ts';
import type { AnyDefinition, Definition, Parsed, SeatRange } from './definition.ts';

const IDENTIFIER = /^[a-z][a-zA-Z0-9]{0,31}$/;
const MAX_SEAT_COUNT = 100;

/** A game's code is sent in a field with the game's name, so that name cannot be another field's. */
const RESERVED_GAMES = ['kind', 'seq', 'turn', 'epoch', 'moveId', 'spectate', 'key', 'name', 'description'];
const RESERVED_SEATED_GAMES = [...RESERVED_GAMES, 'match', 'matches', 'bot', 'bots', 'listed', 'invited'];
const RESERVED_COMMANDS = ['look', 'update', 'delete'];
const SEAT_COMMANDS = ['join', 'start', 'addBot', 'list', 'resign', 'cancel', 'claim', 'rematch'];

const SEAT_FUNCTIONS = ['waitingView', 'isFinished', 'onPresence', 'onLeave', 'getRematchInput', 'getPageUrl'] as const;
const SEAT_FIELDS = [...SEAT_FUNCTIONS, 'getResult', 'countdownMs', 'bots', 'creators', 'rated', 'ladder'] as const;

/** Validates a definition, and attaches the types with which a client plays it. Throws a `TypeError` if it is invalid. */
export function defineGame<
  State,
  View extends object,
  const Name extends string,
  MoveSchemas,
  SetupSchema = undefined,
  Seats extends SeatRange | undefined = undefined,
  Input = Parsed<SetupSchema>,
  WaitingView extends object = AbsentFields<View>,
  CreatorSchemas = unknown,
>(
  definition: Definition<State, View, Name, MoveSchemas, SetupSchema, Seats, Input, WaitingView, CreatorSchemas>,
): typeof definition & ClientTypes<Name, View, MoveSchemas, SetupSchema, Seats, WaitingView, CreatorSchemas> {
  validateDefinition(definition);
  return definition;
}

export function validateDefinition(definition: AnyDefinition): void {
  const [problem] = findProblems(definition ?? {});
  if (problem) throw new TypeError(`The game ${JSON.stringify(definition?.name)} cannot be defined: ${problem}.`);
}

function* findProblems(definition: AnyDefinition): Generator<string> {
  const { name, seats, moves, deadline, version = 1, codePrefix = 'G' } = definition;
  yield* checkIdentifier('its name', name, seats ? RESERVED_SEATED_GAMES : RESERVED_GAMES);
  yield* checkSchema('input', definition.input);
  yield* checkFunctions('', definition, ['setup', 'view'], ['forget', 'getEpoch']);
  if (typeof moves !== 'object' || moves === null) return yield 'moves must be an object';
  const seatCommands = seats ? [...SEAT_COMMANDS, 'find', ...Object.keys(definition.creators ?? {})] : [];
  for (const [moveName, move] of Object.entries(moves)) {
    const reserved = [...RESERVED_COMMANDS, 'create', ...seatCommands];
    yield* checkIdentifier(`the name of the move "${moveName}"`, moveName, reserved);
    yield* checkFunctions(`moves.${moveName}.`, move, ['run'], ['authorize']);
    yield* checkSchema(`moves.${moveName}.input`, move.input);
  }
  if (deadline !== undefined) yield* checkFunctions('deadline.', deadline, ['at', 'run']);
  if (!Number.isInteger(version) || version < 1) yield 'version must be a whole number from 1';
  if (version > 1) yield* checkFunctions('after version 1, ', definition, ['migrate']);
  if (!/^[A-Z]$/.test(codePrefix)) yield 'codePrefix must be one capital letter';
  if (seats !== undefined) return yield* findSeatProblems(definition);
  for (const field of SEAT_FIELDS) if (definition[field] !== undefined) yield `${field} needs seats: { min, max }`;
}

function* findSeatProblems(definition: AnyDefinition): Generator<string> {
  const { seats, countdownMs = 0, ladder, bots = {}, creators = {} } = definition;
  const { min, max } = seats ?? {};
  if (!(Number.isInteger(min) && Number.isInteger(max) && min >= 1 && min <= max && max <= MAX_SEAT_COUNT)) {
    yield `seats must be { min, max }, with whole numbers from 1 to ${MAX_SEAT_COUNT} and min no greater than max`;
  }
  yield* checkFunctions('', definition, ['getResult'], SEAT_FUNCTIONS);
  if (!(Number.isFinite(countdownMs) && countdownMs >= 0)) yield 'countdownMs must be a number from 0';
  if (ladder !== undefined) yield* checkIdentifier('ladder', ladder, []);
  for (const [botId, bot] of Object.entries(bots)) {
    yield* checkIdentifier(`the name of the bot "${botId}"`, botId, []);
    if (typeof bot !== 'function') yield* checkFunctions(`bots.${botId}.`, bot, ['play'], ['getDelayMs']);
  }
  for (const [command, creator] of Object.entries(creators)) {
    yield* checkIdentifier(`the name of the creator "${command}"`, command, [...RESERVED_COMMANDS, ...SEAT_COMMANDS]);
    yield* checkFunctions(`creators.${command}.`, creator, ['run']);
    yield* checkSchema(`creators.${command}.input`, creator.input);
  }
}

function* checkIdentifier(label: string, value: unknown, reserved: string[]): Generator<string> {
  if (typeof value !== 'string' || !IDENTIFIER.test(value)) {
    yield `${label} must be up to 32 letters and digits, from a to z first`;
  } else if (reserved.includes(value) || value in {}) yield `${label} is reserved, so choose another`;
}

function* checkFunctions(
  path: string,
  owner: unknown,
  required: string[],
  optional: readonly string[] = [],
): Generator<string> {
  const fields: Record<string, unknown> = Object(owner);
  for (const field of [...required, ...optional.filter((name) => fields[name] !== undefined)]) {
    if (typeof fields[field] !== 'function') yield `${path}${field} must be a function`;
  }
}

function* checkSchema(label: string, schema: unknown): Generator<string> {
  if (schema !== undefined && !('~standard' in Object(schema))) yield `${label} must be a Standard Schema`;
}
