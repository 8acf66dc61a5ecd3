// A match as it is stored. Records are immutable: a function with nothing to change returns the same object.
import type { MatchView, SeatRating } from '../../../shared/engine/match.ts';
import type { Context, MatchInfo } from '../definition/contexts.ts';
import type { AnyDefinition, MatchSettings } from '../definition/definition.ts';

export interface MatchRecord<State = unknown, Input = unknown> {
  /** The definition's `version` when `state` was stored. */
  version: number;
  /** Undefined until a match with seats has started. */
  state?: State;
  /** Move counts, by seat index. Without seats they are by player id, for the creator and everyone who has moved. */
  turns: Record<string, number>;
  /** The `moveId` of the latest moves, newest first, keyed as `turns` is. */
  moveIds?: Record<string, string[]>;
  /** How many of the definition's deadlines have run. */
  deadlineCount?: number;
  /** Other players whose id a command has put in the state. */
  namedPlayerIds?: string[];
  /** The game's clock minus game time. Times in the record are on the game's clock, except for the next two. */
  clockOffset: number;
  /** Calendar time. */
  createdAt: number;
  /** The calendar time of the last move, deadline or result. */
  movedAt?: number;
  /** Undefined for a definition without `seats`. */
  seating?: Seating<Input>;
}

export type SeatedRecord<State = unknown, Input = unknown> = MatchRecord<State, Input> & { seating: Seating<Input> };

export interface Participant {
  playerId: string;
  name: string;
  bot: boolean;
}

export interface Seat extends Participant {
  /** The key in the definition's `bots`. */
  botId?: string;
  /** When that bot next plays. */
  botAt?: number;
  /** When the player took the seat or came back, until their subscription appears in the stored presence. */
  arrivedAt?: number;
  awaySince?: number;
  left?: boolean;
  rating?: SeatRating;
}

/** What the lobby, the ladder and the result's subscribers have to be told. */
export type ReportStage = 'start' | 'end';

export interface Seating<Input = unknown>
  extends Pick<MatchView, 'status' | 'seatCount' | 'scores' | 'ending' | 'startsAt' | 'next'>,
    Pick<MatchSettings<Input>, 'input' | 'listed' | 'invited' | 'private' | 'day'>,
    Pick<MatchInfo, 'origin' | 'host' | 'endedAt'> {
  seats: Seat[];
  /** The secret from which `sharedSeed` and the bots' seeds are derived. */
  seed: string;
  /** The matchmaking pool. Only its players may see the match. Undefined is the public pool. */
  pool?: string;
  /** The ladder on which a quick match of two is listed and rated. */
  ladder?: string;
  /** The `details` of the result. */
  details?: unknown;
  /** By player id, the wins in the matches that this is a rematch of. */
  wins?: Record<string, number>;
  /** A countdown was stopped because a player left. */
  wasInterrupted?: boolean;
  /** The matchmaking ticket of a quick match. */
  ticket?: string;
  /** Its only player is being moved to another quick match, so nobody may join. */
  moving?: boolean;
  /** The last stage that has been reported. */
  reported?: ReportStage;
  /** The `seq` of the spectators' view, and then of each seat's. A shared one would reveal moves that a viewer cannot see. */
  viewSeqs?: number[];
}

/** The inputs of the rules besides the record. */
export interface Environment extends Context {
  definition: AnyDefinition;
  clockOffset: number;
  wallTime(time: number): number;
}

/** The prefix of the id that replaces a forgotten player's. No real id contains it. */
export const FORGOTTEN_PREFIX = '~';

export function isSeated(record: MatchRecord): record is SeatedRecord {
  return record.seating !== undefined;
}

/** False for the definition's bots and for forgotten players. */
export function isPlayer({ playerId, botId }: Pick<Seat, 'playerId' | 'botId'>): boolean {
  return botId === undefined && !playerId.startsWith(FORGOTTEN_PREFIX);
}

export function findSeat({ seating }: MatchRecord, playerId: string): number | undefined {
  const index = seating?.seats.findIndex((seat) => seat.playerId === playerId) ?? -1;
  return index < 0 ? undefined : index;
}

export function updateSeating(record: SeatedRecord, changes: Partial<Seating>): SeatedRecord {
  return { ...record, seating: { ...record.seating, ...changes } };
}

export function updateSeat(record: SeatedRecord, index: number, changes: Partial<Seat>): SeatedRecord {
  const seats = record.seating.seats.map((seat, other) => (other === index ? { ...seat, ...changes } : seat));
  return updateSeating(record, { seats });
}

/** Everyone whose id the record contains. */
export function listPlayers({
  seating,
  turns,
  namedPlayerIds = [],
}: MatchRecord): { playerId: string; name?: string }[] {
  const seats = seating?.seats ?? [];
  const otherIds = new Set([...(seating ? (seating.invited ?? []) : Object.keys(turns)), ...namedPlayerIds]);
  for (const { playerId } of seats) otherIds.delete(playerId);
  return [
    ...seats.filter(isPlayer).map(({ playerId, name }) => ({ playerId, name })),
    ...[...otherIds].map((playerId) => ({ playerId })).filter(isPlayer),
  ];
}
