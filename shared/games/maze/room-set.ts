/** A set of rooms, with one bit for each position. */
export type RoomSet = number;

export function createRoomSet(positions: Iterable<number>): RoomSet {
  let set = 0;
  for (const position of positions) set |= 1 << position;
  return set;
}

/** Returns the positions below `roomCount` that satisfy `predicate`. */
export function selectRooms(roomCount: number, predicate: (position: number) => boolean): RoomSet {
  let set = 0;
  for (let position = 0; position < roomCount; position++) if (predicate(position)) set |= 1 << position;
  return set;
}

export function hasRoom(set: RoomSet, position: number): boolean {
  return (set & (1 << position)) !== 0;
}

/** Returns the positions in `set`, in ascending order. */
export function listRooms(set: RoomSet): number[] {
  const positions: number[] = [];
  for (let position = 0; set >> position; position++) if (hasRoom(set, position)) positions.push(position);
  return positions;
}

/** The population count of each byte. */
const BIT_COUNTS = Uint8Array.from({ length: 256 }, (_, byte) => listRooms(byte).length);

/** Counts positions 0 to 15. */
export function countRooms(set: RoomSet): number {
  return (BIT_COUNTS[set & 0xff] ?? 0) + (BIT_COUNTS[(set >> 8) & 0xff] ?? 0);
}

/** Returns every subset of `set` with `size` members. */
export function listSubsets(set: RoomSet, size: number): RoomSet[] {
  const subsets: RoomSet[] = [];
  function extendSubset(subset: RoomSet, candidates: RoomSet, missingCount: number): void {
    if (missingCount === 0) return void subsets.push(subset);
    for (let rest = candidates; rest; rest &= rest - 1) {
      extendSubset(subset | (rest & -rest), rest & (rest - 1), missingCount - 1);
    }
  }
  if (size >= 0) extendSubset(0, set, size);
  return subsets;
}
