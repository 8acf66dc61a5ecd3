// What the author of a game writes.
import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { MatchView } from '../../../shared/engine/match.ts';
import type {
  BotContext,
  Context,
  CreatorContext,
  MatchContext,
  MatchMoveContext,
  MatchSetupContext,
  MatchViewContext,
  MoveContext,
  SeatContext,
  ViewContext,
} from './contexts.ts';

/** The next state. No return value means the state that was passed in, with any changes made to it. */
// biome-ignore lint/suspicious/noConfusingVoidType: a function without a `return` gives void
export type Next<State> = State | void | Promise<State | void>;

export type Parsed<Schema> = Schema extends StandardSchemaV1 ? StandardSchemaV1.InferOutput<Schema> : undefined;

export interface SeatRange {
  min: number;
  max: number;
}

export interface Move<State, Schema = unknown, MoverContext = MoveContext> {
  /** A Standard Schema for the payload, less the game's code, `turn`, `epoch` and `moveId`. */
  input?: Schema;
  /** Repeating the move changes nothing more, so it needs no `turn` and uses none. */
  idempotent?: boolean;
  /** Refuses a player who may not make this move at all. It runs before `turn` is checked. */
  authorize?(state: State, context: MoverContext): void;
  /** It runs again if another change is committed first, so it must have no side effects. */
  run(state: State, input: Parsed<Schema>, context: MoverContext): Next<State>;
}

export interface Result {
  /** One for each seat. Higher is better. */
  scores: number[];
  /** Any JSON. It is passed to `onResult`, and sent to no player. */
  details?: unknown;
}

/** The parameters of one match. */
export interface MatchSettings<Input = unknown> {
  /** Any JSON. It is passed to `setup`, and sent to no player. */
  input?: Input;
  /** Defaults to `seats.max`. */
  seatCount?: number;
  /** Keys of `bots`, which are seated at once. */
  bots?: string[];
  /** Whether `NAME.list` shows it while it has a free seat. */
  listed?: boolean;
  /** The ids of the only players who may join. */
  invited?: string[];
  /** Whether only seated and invited players may look at it. */
  private?: boolean;
  /** For a puzzle of the day: its date as YYYY-MM-DD, under which the player's history lists the match. */
  day?: string;
  /** Replaces the payload's `key`: the same player, command and key always get the same match. */
  key?: string;
}

/** A command that creates a match and seats its sender. */
export interface Creator<Schema = unknown, Input = unknown> {
  /** A Standard Schema for the payload, less `name` and `key`. */
  input?: Schema;
  run(input: Parsed<Schema>, context: CreatorContext): MatchSettings<Input> | Promise<MatchSettings<Input>>;
}

export interface BotMove {
  move: string;
  input?: object;
}

/** Returns undefined if there is nothing to do until the state changes. */
export type BotStrategy<View> = (view: View, context: BotContext) => BotMove | undefined | Promise<BotMove | undefined>;

export interface Bot<View> {
  /** Defaults to its key in `bots`, with a capital. */
  name?: string;
  /** The time until `play`, asked after each change of state unless one is pending. Undefined schedules nothing. */
  getDelayMs?(view: View, context: BotContext): number | undefined;
  play: BotStrategy<View>;
}

/** The fields that the engine adds to every view, besides the game's code. */
export interface Envelope<Name extends string = string> {
  kind: Name;
  seq: number;
  /** How many moves the viewer has made. */
  turn: number;
  /** A move that carries another epoch is `stale`. */
  epoch: number | string;
}

type IfSeated<Seats, Seated, Unseated> = Seats extends SeatRange ? Seated : Unseated;

type SeatedView<View> = View & Envelope & { match: MatchView };

/** A kind of game. Its state is plain JSON. The fields from `seats` on are for games with seats. */
export interface Definition<
  State = unknown,
  View extends object = object,
  Name extends string = string,
  MoveSchemas = Record<string, unknown>,
  SetupSchema = unknown,
  Seats extends SeatRange | undefined = undefined,
  Input = Parsed<SetupSchema>,
  WaitingView extends object = object,
  CreatorSchemas = unknown,
> {
  name: Name;
  /** A Standard Schema for the payload of `NAME.create` and `NAME.find`, less the engine's own fields. */
  input?: SetupSchema;
  setup(context: IfSeated<Seats, MatchSetupContext<Input>, MoveContext & { input: Input }>): State | Promise<State>;
  moves: {
    [MoveName in keyof MoveSchemas]: Move<
      NoInfer<State>,
      MoveSchemas[MoveName],
      NoInfer<IfSeated<Seats, MatchMoveContext<Input>, MoveContext>>
    >;
  };
  /** Everything that this player may see. Anyone who knows the game's code can ask. */
  view(state: NoInfer<State>, playerId: string, context: IfSeated<Seats, MatchViewContext<Input>, ViewContext>): View;
  deadline?: {
    /** The time of the next timed change, on the game's clock. */
    at(state: NoInfer<State>): number | null | undefined;
    /** Makes that change, before any later move. `now` is the deadline, which it must clear or advance. */
    run(state: NoInfer<State>, context: IfSeated<Seats, MatchContext<Input>, Context>): Next<NoInfer<State>>;
  };
  /** Identifies the phase that a move is meant for. Defaults to the number of deadlines that have run. */
  getEpoch?(state: NoInfer<State>): number | string;
  /** The version of the state's shape, from 1. */
  version?: number;
  /** Converts a state that an earlier `version` stored. */
  // biome-ignore lint/suspicious/noExplicitAny: the old shape is known only to the author
  migrate?(state: any, version: number): NoInfer<State>;
  /** Removes a forgotten player's personal data. Their id is then replaced wherever it remains. */
  forget?(state: NoInfer<State>, playerId: string, context: Context): Next<NoInfer<State>>;

  seats?: Seats;
  /** Ends the match by returning a result. It is called after each change of state. */
  getResult?(state: NoInfer<State>): Result | undefined;
  /** The game's own view fields before `setup` has run. */
  waitingView?(playerId: string, context: MatchViewContext<Input>): WaitingView;
  /** The delay between the last player's arrival and the start. A player who leaves meanwhile stops it. */
  countdownMs?: number;
  /** Whether the seat has no moves left, so that nobody waits for it or can claim the match from it. */
  isFinished?(state: NoInfer<State>, seat: number): boolean;
  /** Called when a seated player goes offline or comes back during play. */
  onPresence?(state: NoInfer<State>, context: MatchContext<Input>): Next<NoInfer<State>>;
  /** Lets play continue after `context.seat` has left for good. Without it, that seat loses and the match ends. */
  onLeave?(state: NoInfer<State>, context: SeatContext<Input>): Next<NoInfer<State>>;
  bots?: Record<string, Bot<SeatedView<NoInfer<View>>> | BotStrategy<SeatedView<NoInfer<View>>>>;
  /** By command name. `create` and `find` replace the defaults, and any other name adds a command. */
  creators?: { [CreatorName in keyof CreatorSchemas]: Creator<CreatorSchemas[CreatorName], NoInfer<Input>> };
  /** The `input` of a rematch. Defaults to the same. */
  getRematchInput?(input: Input): NoInfer<Input>;
  /** The page on which the match with that code is played. A party's phones open it. */
  getPageUrl?(code: string): string;
  /** The capital letter that its codes begin with. Defaults to `G`. */
  codePrefix?: string;
  /** False for a co-operative game, whose quick matches change no rating. */
  rated?: boolean;
  /** The code of its ratings in `ladder.look`. Defaults to `name`. */
  ladder?: string;
}

/** A definition with any type arguments. */
// biome-ignore lint/suspicious/noExplicitAny: each game has types of its own
export type AnyDefinition<State = any> = Definition<State, any, string, any, any, any, any, any, any>;
