import type { CustomCommand, CustomName, CustomPayload, CustomView } from '../../shared/engine/custom.ts';
import { createSeededRandom } from '../../shared/engine/random.ts';
import { validateDefinition } from './definition/define-game.ts';
import type { AnyDefinition } from './definition/definition.ts';
import { parseInput } from './definition/input.ts';
import { applyBotDecision, decideBotMove, getNextBotTime } from './rules/bots.ts';
import { createUnseatedMatch, resolveSettings } from './rules/creation.ts';
import { getNextDeadline, runOverdueDeadlines, startIfDue } from './rules/deadlines.ts';
import { applyMove } from './rules/moves.ts';
import { setPresence } from './rules/presence.ts';
import { type Environment, isSeated, type MatchRecord, type Participant, type SeatedRecord } from './rules/record.ts';
import { addBot, claimMatch, createEmptyMatch, resignSeat, takeSeat } from './rules/seats.ts';
import { copyState, encodeRecord } from './rules/state.ts';
import { buildView, getEpoch, updateViewSeqs } from './rules/views.ts';

const DEFAULT_START_TIME = Date.UTC(2030, 0, 1);

export interface TestMatchOptions {
  /** The same seed and moves give the same match. */
  seed?: string | number;
  /** The players' names. They take the first seats. By default, as many as the match needs. */
  players?: string[];
  /** Keys of the definition's `bots`, which take the seats after the players. */
  bots?: string[];
  /** The game's own fields of `NAME.create`. */
  input?: object;
  /** The time at which the clock starts, in milliseconds since 1970. */
  now?: number;
}

type View<Game> = CustomView<Game, CustomName<Game>>;
type MoveName<Game> = Game extends { moves: infer Moves } ? keyof Moves & string : never;
type MoveInput<Game, Name extends string> = Omit<
  CustomPayload<Game, `${CustomName<Game>}.${Name}` & CustomCommand<Game>>,
  CustomName<Game> | 'turn' | 'epoch'
>;

/** `seat` is an index into the players and then the bots. A method that is refused rejects with the `Refusal`. */
export interface TestMatch<Game> {
  /** A copy of the state. */
  readonly state: Game extends AnyDefinition<infer State> ? State : never;
  readonly now: number;
  /** Without `seat`, a spectator's. */
  getView(seat?: number): View<Game>;
  /** Resolves with the mover's view. */
  move<Name extends MoveName<Game>>(seat: number, name: Name, input?: MoveInput<Game, Name>): Promise<View<Game>>;
  /** Moves the clock forward, and runs the deadlines and bots that fall due, in order. */
  advanceTime(ms: number): Promise<void>;
  setOnline(seat: number, isOnline: boolean): Promise<void>;
  resign(seat: number): Promise<void>;
  claim(seat: number): Promise<void>;
}

/** Runs one match of `definition` in memory, under the rules that a server applies. It resolves once play has started. */
export async function createTestMatch<Game extends AnyDefinition>(
  definition: Game,
  options: TestMatchOptions = {},
): Promise<TestMatch<Game>> {
  validateDefinition(definition);
  const seed = String(options.seed ?? '');
  const random = createSeededRandom(seed);
  let now = options.now ?? DEFAULT_START_TIME;
  let record: MatchRecord;
  let seq = 0;

  function getEnvironment(): Environment {
    return { definition, now, calendarTime: now, clockOffset: 0, random, wallTime: (time) => time };
  }

  async function commit(decided: Promise<MatchRecord>): Promise<void> {
    const next = await startIfDue(getEnvironment(), await decided);
    if (next === record) return;
    encodeRecord(next);
    record = isSeated(next) ? updateViewSeqs(getEnvironment(), record, next) : next;
    seq++;
  }

  function getPlayerId(seat: number): string {
    return record.seating?.seats[seat]?.playerId ?? createPlayer('', seat).playerId;
  }

  function getView(seat?: number): View<Game> {
    return buildView(
      getEnvironment(),
      { code: 'TEST', seq, record },
      seat === undefined ? '' : getPlayerId(seat),
    ) as View<Game>;
  }

  function requireSeats(): SeatedRecord {
    if (!isSeated(record)) throw new TypeError(`The game ${definition.name} has no seats.`);
    return record;
  }

  async function advanceTime(ms: number): Promise<void> {
    const endTime = now + ms;
    for (;;) {
      const dueAt = Math.min(getNextDeadline(definition, record) ?? Infinity, getNextBotTime(record) ?? Infinity);
      now = Math.max(now, Math.min(dueAt, endTime));
      if (dueAt > endTime) return;
      await commit(runOverdueDeadlines(getEnvironment(), record));
      const decision = await decideBotMove(getEnvironment(), { code: 'TEST', seq, record });
      if (decision) await commit(applyBotDecision(getEnvironment(), requireSeats(), decision));
    }
  }

  await commit(createFirstRecord(getEnvironment(), options, seed));
  await advanceTime(
    definition.seats && requireSeats().seating.status === 'waiting' ? (definition.countdownMs ?? 0) : 0,
  );
  return {
    get state() {
      return copyState(definition, record.state) as TestMatch<Game>['state'];
    },
    get now() {
      return now;
    },
    getView,
    advanceTime,
    async move(seat, name, fields) {
      const move = definition.moves[name];
      if (!move) throw new TypeError(`The game ${definition.name} has no move "${name}".`);
      await advanceTime(0);
      const input = await parseInput(move.input, fields ?? {});
      const playerId = getPlayerId(seat);
      const counters = {
        turn: record.turns[isSeated(record) ? seat : playerId] ?? 0,
        epoch: getEpoch(definition, record),
      };
      await commit(applyMove(getEnvironment(), record, { move, input, playerId, bot: false, ...counters }));
      return getView(seat);
    },
    setOnline: (seat, isOnline) =>
      commit(
        setPresence(getEnvironment(), requireSeats(), getPlayerId(seat), isOnline ? 'online' : { awaySince: now }),
      ),
    resign: (seat) => commit(resignSeat(getEnvironment(), requireSeats(), seat)),
    claim: (seat) => commit(claimMatch(getEnvironment(), requireSeats(), getPlayerId(seat))),
  };
}

async function createFirstRecord(
  environment: Environment,
  options: TestMatchOptions,
  seed: string,
): Promise<MatchRecord> {
  const { definition } = environment;
  const creator = createPlayer('', 0);
  const fields = { ...options.input };
  if (!definition.seats) return createUnseatedMatch(environment, await parseInput(definition.input, fields), creator);

  const settings = await resolveSettings(environment, 'create', fields, creator);
  const bots = options.bots ?? settings.bots ?? [];
  const playerCount = Math.max(0, (settings.seatCount ?? definition.seats.min) - bots.length);
  const names = options.players ?? Array.from({ length: playerCount }, (_, index) => `Player ${index + 1}`);
  let record = createEmptyMatch(environment, {
    ...settings,
    origin: 'created',
    seed,
    seatCount: names.length + bots.length,
  });
  for (const player of names.map(createPlayer)) {
    record = await setPresence(environment, await takeSeat(environment, record, player), player.playerId, 'online');
  }
  return bots.reduce((seated, botId) => addBot(environment, seated, botId), record);
}

function createPlayer(name: string, seat: number): Participant {
  return { playerId: `player-${seat}`, name, bot: false };
}
