import { HIDDEN_POSITION } from '../../../shared/games/maze/limits.ts';
import type { MazeEvent, MazeFrame, SeatChange } from '../../../shared/games/maze/protocol.ts';
import { hasRoom, type RoomSet } from '../../../shared/games/maze/room-set.ts';
import { ALL_ROOMS_VISIBLE } from './visibility.ts';

/**
 * Returns `frame` with the positions outside `visibleRooms` hidden. No other function hides positions. It lists every
 * field, so that a new one does not compile until it is handled here.
 */
export function filterFrame(frame: MazeFrame, visibleRooms: RoomSet): MazeFrame {
  if (visibleRooms === ALL_ROOMS_VISIBLE) return frame;
  const filterCounts = (counts: number[]): number[] =>
    counts.map((count, position) => (hasRoom(visibleRooms, position) ? count : 0));
  const filterEvent = (event: MazeEvent): MazeEvent =>
    hasRoom(visibleRooms, event.position) ? event : { ...event, position: HIDDEN_POSITION };
  const filterSeat = (change: SeatChange): SeatChange =>
    change.length === 1 || hasRoom(visibleRooms, change[1])
      ? change
      : ((change as unknown[]).with(1, HIDDEN_POSITION) as SeatChange);
  return {
    maze: frame.maze,
    seq: frame.seq,
    whole: frame.whole,
    events: frame.events.map(filterEvent),
    recent: frame.recent?.map(filterEvent),
    players: frame.players?.map(filterSeat),
    lives: frame.lives,
    crowd: frame.crowd && filterCounts(frame.crowd),
    elsewhere: frame.crowd?.reduce((sum, count, position) => (hasRoom(visibleRooms, position) ? sum : sum + count), 0),
    hidden: frame.hidden === undefined ? undefined : true,
    deaths: frame.deaths,
    victories: frame.victories,
    graves: frame.graves && filterCounts(frame.graves),
    board: frame.board,
    bots: frame.bots,
    bests: frame.bests,
    ranked: frame.ranked,
    closed: frame.closed,
  } satisfies Record<keyof MazeFrame, unknown>;
}

/** Builds one frame for each set of visible rooms, so that viewers who share it also share its encoding. */
export function memoizeByVisibility(
  buildFrame: (visibleRooms: RoomSet) => MazeFrame,
): (visibleRooms: RoomSet) => MazeFrame {
  const frames = new Map<RoomSet, MazeFrame>();
  return (visibleRooms) => {
    const frame = frames.get(visibleRooms) ?? buildFrame(visibleRooms);
    frames.set(visibleRooms, frame);
    return frame;
  };
}
