import type { League } from '../../engine/league.ts';
import { assignRanks } from '../../engine/ranking.ts';
import { BOARD_ROW_COUNT, RECENT_EVENT_COUNT } from './limits.ts';
import type { BoardRow, MazeEvent, MazeFrame } from './protocol.ts';

export interface SeatedPlayer {
  seat: number;
  playerId: string;
  name: string;
  description: string;
  bot: boolean;
  /** `HIDDEN_POSITION` in a room that the viewer may not see into. */
  position: number;
  health: number;
  /** How often they have entered. */
  lives: number;
}

/** A maze as one viewer may see it, built up from its frames. */
export interface MazeSnapshot {
  maze: string;
  seq: number;
  /** The live players who are followed by name: all of them, up to `SEAT_COUNT`. */
  players: SeatedPlayer[];
  /** By position, the live players beyond those. */
  crowd: number[];
  /** How many more are in hidden rooms. */
  elsewhere: number;
  /** How many live players there are in all. */
  inside: number;
  /** Whether rooms are hidden from this viewer. */
  hidden: boolean;
  /** The latest deaths and victories, oldest first. */
  recent: MazeEvent[];
  deaths: number;
  victories: number;
  /** Deaths by position. */
  graves: number[];
  board: BoardRow[];
  bots: BoardRow[];
  /** How many rows each board has in all. */
  ranked: Record<League, number>;
  closed: boolean;
}

const EMPTY_SNAPSHOT = {
  players: [],
  crowd: [],
  elsewhere: 0,
  hidden: false,
  recent: [],
  deaths: 0,
  victories: 0,
  graves: [],
  board: [],
  bots: [],
  ranked: { people: 0, bots: 0 },
  closed: false,
};

/** A board's row without its rank. */
export type Result = Omit<BoardRow, 'rank'>;

export function applyFrame(previous: MazeSnapshot | undefined, frame: MazeFrame): MazeSnapshot {
  const before: Omit<MazeSnapshot, 'maze' | 'seq' | 'inside'> = frame.whole || !previous ? EMPTY_SNAPSHOT : previous;
  const players = frame.players ? applySeatChanges(before.players, frame) : before.players;
  const crowd = frame.crowd ?? before.crowd;
  const elsewhere = frame.crowd ? (frame.elsewhere ?? 0) : before.elsewhere;
  return {
    maze: frame.maze,
    seq: frame.seq,
    players,
    crowd,
    elsewhere,
    inside: crowd.reduce((sum, count) => sum + count, players.length + elsewhere),
    hidden: frame.hidden ?? before.hidden,
    recent: frame.recent ?? appendEvents(before.recent, frame.events),
    deaths: frame.deaths ?? before.deaths,
    victories: frame.victories ?? before.victories,
    graves: frame.graves ?? addDeathCounts(before.graves, frame.events),
    board: frame.board ?? applyResults(before.board, frame, false),
    bots: frame.bots ?? applyResults(before.bots, frame, true),
    ranked: frame.ranked ?? before.ranked,
    closed: frame.closed ?? before.closed,
  };
}

/** Below 0 if `a` ranks higher, and 0 if they share a rank: by points and then time, or else by score. */
export function compareResults(a: Result, b: Result): number {
  return (b.points ?? b.score) - (a.points ?? a.score) || (a.ms ?? 0) - (b.ms ?? 0);
}

/** The latest deaths and victories, after these events. */
export function appendEvents(recent: MazeEvent[], events: MazeEvent[]): MazeEvent[] {
  if (events.length === 0) return recent;
  return [...recent, ...events.filter((event) => event.type !== 'record')].slice(-RECENT_EVENT_COUNT);
}

/** Returns the top rows after a player's new best `result`, or `board` itself if it is not among them. */
export function insertResult(board: BoardRow[], result: Result): BoardRow[] {
  const index = board.filter((row) => compareResults(row, result) <= 0).length;
  if (index >= BOARD_ROW_COUNT) return board;
  const others = board.filter((row) => row.playerId !== result.playerId).map(({ rank: _, ...row }) => row);
  others.splice(index, 0, result);
  return assignRanks(others.slice(0, BOARD_ROW_COUNT), (a, b) => compareResults(a, b) === 0);
}

function applyResults(board: BoardRow[], { bests = [] }: MazeFrame, isBotBoard: boolean): BoardRow[] {
  return bests.reduce((rows, { bot, ...result }) => (bot === isBotBoard ? insertResult(rows, result) : rows), board);
}

function applySeatChanges(players: SeatedPlayer[], { players: changes = [], lives = [] }: MazeFrame): SeatedPlayer[] {
  const seats = new Map(players.map((player) => [player.seat, player]));
  for (const change of changes) {
    const [seat] = change;
    const player = seats.get(seat);
    if (change.length === 7) {
      const [, position, health, playerId, name, description, bot] = change;
      seats.set(seat, { seat, playerId, name, description, bot, position, health, lives: 1 });
    } else if (change.length === 3 && player) seats.set(seat, { ...player, position: change[1], health: change[2] });
    else seats.delete(seat);
  }
  for (const [seat, count] of lives) {
    const player = seats.get(seat);
    if (player) seats.set(seat, { ...player, lives: count });
  }
  return [...seats.values()];
}

function addDeathCounts(graves: number[], events: MazeFrame['events']): number[] {
  const deaths = events.filter((event) => event.type === 'death');
  if (deaths.length === 0) return graves;
  return graves.map((count, position) => count + deaths.filter((death) => death.position === position).length);
}
