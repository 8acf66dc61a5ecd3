// The arguments that the engine passes to a definition's functions.
import type { MatchView, SeatView } from '../../../shared/engine/match.ts';
import type { Random } from '../../../shared/engine/random.ts';

export interface SeatInfo extends SeatView {
  /** The key in `bots`, if one of the definition's bots has this seat. */
  botId?: string;
  /** When the player's last subscription ended. Undefined while `online`. */
  awaySince?: number;
}

/** What the engine knows about a match with seats. Its times are on the game's clock. */
export interface MatchInfo<Input = unknown> extends Omit<MatchView, 'seat' | 'seats' | 'hosted' | 'endsAt'> {
  origin: 'created' | 'quick' | 'rematch' | 'hosted';
  /** The `input` of its `MatchSettings`. */
  input: Input;
  seats: SeatInfo[];
  /** The calendar time at which it ended. */
  endedAt?: number;
  /** Set if a party hosts it. Until `closed`, other matches are being played from the same `sharedSeed`. */
  host?: { endsAt?: number; closed: boolean };
}

export interface Context {
  /** Milliseconds on the game's clock, which starts at the date and time and stops while no server is running. */
  now: number;
  /** The date and time in milliseconds, for rules that follow the calendar. */
  calendarTime: number;
  /** Returns a cryptographically secure number from 0 up to, but not including, 1. */
  random: Random;
}

export interface Sender {
  playerId: string;
  /** Whether the player connected as a program. */
  bot: boolean;
  /** Throws, so that nothing changes and the player gets `message`. In a move, `code` defaults to `not_playing`. */
  refuse(message: string, code?: 'invalid' | 'forbidden' | 'not_playing' | 'full'): never;
}

export interface MoveContext extends Context, Sender {}

export interface ViewContext extends Pick<Context, 'calendarTime'> {
  /** Converts a time on the game's clock to one that a client can compare with its `now()`. */
  wallTime(time: number): number;
}

export interface CreatorContext extends Sender, Pick<Context, 'calendarTime'> {}

export interface MatchContext<Input = unknown> extends Context {
  match: MatchInfo<Input>;
}

export interface MatchSetupContext<Input = unknown> extends MatchContext<Input> {
  seats: SeatInfo[];
  input: Input;
  /** A secret that is equal in all matches of one party round. Outside a party, it is the match's own. */
  sharedSeed: string;
}

export interface SeatContext<Input = unknown> extends MatchContext<Input> {
  seat: number;
}

export interface MatchMoveContext<Input = unknown> extends SeatContext<Input>, Sender {}

export interface MatchViewContext<Input = unknown> extends ViewContext {
  /** Undefined for the view that all spectators share. */
  seat: number | undefined;
  match: MatchInfo<Input>;
}

export interface BotContext extends Context {
  seat: number;
  /** A secret that is constant for this seat in this match. */
  seed: string;
}
