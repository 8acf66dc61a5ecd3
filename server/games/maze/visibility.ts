// The rooms in which frames show a viewer other players and graves.
import QuickLRU from 'quick-lru';
import { MAX_ROOMS } from '../../../shared/games/maze/maze.ts';
import type { RoomSet } from '../../../shared/games/maze/room-set.ts';
import type { MazeRecord } from './keys.ts';
import { getBestRun, type Player } from './player.ts';
import type { MazeStatus } from './status.ts';

const NO_ROOMS_VISIBLE: RoomSet = 0;
/** One bit more than all positions, so that it differs from the set of a player who has visited every room. */
export const ALL_ROOMS_VISIBLE: RoomSet = 2 ** (MAX_ROOMS + 1) - 1;

/** Exceeds the viewers of one server. An evicted player is read again. */
const CACHE_SIZE = 50_000;

/** Returns the visible rooms of all viewers, or undefined while points count and each viewer has their own. */
export function getSharedVisibility(
  { scoring }: MazeRecord,
  { closed, hidePositions }: MazeStatus,
): RoomSet | undefined {
  if (closed) return ALL_ROOMS_VISIBLE;
  if (hidePositions) return NO_ROOMS_VISIBLE;
  return scoring === 'points' ? undefined : ALL_ROOMS_VISIBLE;
}

/** Returns the visited rooms, or all rooms once the player has a result. */
export function getVisibleRooms(player: Player): RoomSet {
  return getBestRun(player) ? ALL_ROOMS_VISIBLE : player.memory.visited;
}

/** The visible rooms of one maze's viewers, as far as this server knows them. Each set only grows. */
export class VisibilityCache {
  readonly #read: (playerId: string) => Promise<Player | undefined>;
  readonly #roomsByPlayer = new QuickLRU<string, RoomSet>({ maxSize: CACHE_SIZE });
  #changedPlayerIds = new Set<string>();

  constructor(read: (playerId: string) => Promise<Player | undefined>) {
    this.#read = read;
  }

  /** On a cache miss, returns no rooms and starts to read the player's record. */
  getVisibleRooms(playerId: string): RoomSet {
    const visibleRooms = this.#roomsByPlayer.get(playerId);
    if (visibleRooms !== undefined) return visibleRooms;
    this.#roomsByPlayer.set(playerId, NO_ROOMS_VISIBLE);
    this.#read(playerId).then(
      (player) => player && this.addVisibleRooms(playerId, getVisibleRooms(player)),
      // The store's failure is reported elsewhere. The next frame retries.
      () => this.#roomsByPlayer.get(playerId) === NO_ROOMS_VISIBLE && this.#roomsByPlayer.delete(playerId),
    );
    return NO_ROOMS_VISIBLE;
  }

  addVisibleRooms(playerId: string, visibleRooms: RoomSet): void {
    const before = this.#roomsByPlayer.get(playerId) ?? NO_ROOMS_VISIBLE;
    if ((before | visibleRooms) === before) return;
    this.#roomsByPlayer.set(playerId, before | visibleRooms);
    this.#changedPlayerIds.add(playerId);
  }

  /** Returns the players whose visible rooms have grown since the last call. */
  takeChangedPlayerIds(): ReadonlySet<string> {
    const playerIds = this.#changedPlayerIds;
    this.#changedPlayerIds = new Set();
    return playerIds;
  }
}
