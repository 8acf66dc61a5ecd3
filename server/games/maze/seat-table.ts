import { SEAT_COUNT } from '../../../shared/games/maze/limits.ts';
import type { MazeFrame, SeatChange } from '../../../shared/games/maze/protocol.ts';
import { hasRoom, type RoomSet } from '../../../shared/games/maze/room-set.ts';
import type { DisplayProfile } from './player.ts';

export interface ActivePlayer {
  playerId: string;
  profile: DisplayProfile & { lives: number };
  position: number;
  health: number;
  /** The wall time of the latest step. */
  at: number;
  seat?: number;
}

/** A maze's active players. `SEAT_COUNT` are tracked by name and the rest are counted, which bounds a frame's size. */
export class SeatTable {
  /** By position, the number of players without a seat. */
  readonly crowd: number[];
  readonly #players = new Map<string, ActivePlayer>();
  readonly #seats: (ActivePlayer | undefined)[] = Array(SEAT_COUNT).fill(undefined);
  #changes: SeatChange[] = [];
  #crowdChanged = false;

  constructor(roomCount: number) {
    this.crowd = Array(roomCount).fill(0);
  }

  get(playerId: string): ActivePlayer | undefined {
    return this.#players.get(playerId);
  }

  add(player: ActivePlayer): void {
    this.#players.set(player.playerId, player);
    if (!this.#assignSeat(player)) this.#addToCrowd(player, 1);
  }

  move(player: ActivePlayer, position: number, health: number, at: number): void {
    const changesCrowd = player.seat === undefined && position !== player.position;
    if (changesCrowd) this.#addToCrowd(player, -1);
    player.position = position;
    player.health = health;
    player.at = at;
    if (changesCrowd) this.#addToCrowd(player, 1);
    if (player.seat !== undefined) this.#changes.push([player.seat, position, health]);
  }

  remove(player: ActivePlayer): void {
    this.#players.delete(player.playerId);
    if (player.seat === undefined) {
      this.#addToCrowd(player, -1);
    } else {
      this.#seats[player.seat] = undefined;
      this.#changes.push([player.seat]);
    }
  }

  removeIdle(since: number): void {
    for (const player of this.#players.values()) if (player.at <= since) this.remove(player);
  }

  /** Fills the free seats, and returns the changes since the last call. */
  takeChanges(): Pick<MazeFrame, 'players' | 'lives' | 'crowd'> {
    while (this.#seats.includes(undefined)) {
      const player = this.#findHealthiestUnseated();
      if (!player) break;
      this.#assignSeat(player);
      this.#addToCrowd(player, -1);
    }
    const players = this.#changes.length > 0 ? this.#changes : undefined;
    const crowd = this.#crowdChanged ? this.crowd : undefined;
    if (players) this.#changes = [];
    this.#crowdChanged = false;
    return { players, lives: players && this.#listLives(players), crowd };
  }

  listSeated(): Pick<MazeFrame, 'players' | 'lives'> {
    const players = this.#seats.flatMap((player, seat) => (player ? [buildSeatAssignment(seat, player)] : []));
    return { players, lives: this.#listLives(players) };
  }

  /** Returns a move to the current position for each seated player in `rooms`. */
  listPositionsIn(rooms: RoomSet): SeatChange[] {
    return this.#seats.flatMap((player, seat): SeatChange[] =>
      player && hasRoom(rooms, player.position) ? [[seat, player.position, player.health]] : [],
    );
  }

  #listLives(changes: SeatChange[]): MazeFrame['lives'] {
    let result: MazeFrame['lives'];
    for (const change of changes) {
      const [seat] = change;
      const lives = change.length === 7 ? (this.#seats[seat]?.profile.lives ?? 1) : 1;
      if (lives > 1) result = [...(result ?? []), [seat, lives]];
    }
    return result;
  }

  /** Assigning a seat costs more bytes than a move, so it goes to the player who is likely to keep it longest. */
  #findHealthiestUnseated(): ActivePlayer | undefined {
    let result: ActivePlayer | undefined;
    for (const player of this.#players.values()) {
      if (player.seat === undefined && player.health > (result?.health ?? 0)) result = player;
    }
    return result;
  }

  #assignSeat(player: ActivePlayer): boolean {
    const seat = this.#seats.indexOf(undefined);
    if (seat < 0) return false;
    player.seat = seat;
    this.#seats[seat] = player;
    this.#changes.push(buildSeatAssignment(seat, player));
    return true;
  }

  #addToCrowd({ position }: ActivePlayer, delta: number): void {
    this.crowd[position] = (this.crowd[position] ?? 0) + delta;
    this.#crowdChanged = true;
  }
}

function buildSeatAssignment(seat: number, { position, health, playerId, profile }: ActivePlayer): SeatChange {
  return [seat, position, health, playerId, profile.name, profile.description, profile.bot];
}
