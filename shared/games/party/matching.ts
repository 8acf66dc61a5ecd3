/** By vertex, the vertex that it is matched with, or `NONE`. */
export type Mates = number[];

export const NONE = -1;

/** Returns the vertices that `vertex` may be matched with, in order of preference. */
export type Neighbours = (vertex: number) => number[];

/**
 * Matches as many vertices as can be. In order, each takes the first neighbour that is free. For any that is left
 * over, Edmonds' blossom algorithm then looks for a short chain of pairs to reshuffle.
 */
export function findMaximumMatching(size: number, neighbours: Neighbours): Mates {
  const mates: Mates = Array(size).fill(NONE);
  for (let vertex = 0; vertex < size; vertex++) {
    const free = mates[vertex] === NONE ? neighbours(vertex).find((other) => mates[other] === NONE) : undefined;
    if (free !== undefined) [mates[vertex], mates[free]] = [free, vertex];
  }
  for (let vertex = size - 1; vertex >= 0; vertex--) {
    if (mates[vertex] === NONE) augmentMatching(mates, vertex, neighbours);
  }
  return mates;
}

/** Searches breadth first for an alternating path from `root` to another unmatched vertex, and flips it. */
function augmentMatching(mates: Mates, root: number, neighbours: Neighbours): void {
  const parents: number[] = mates.map(() => NONE);
  /** By vertex, the base of the blossom (a cycle of odd length) that it has been contracted into. */
  const bases = mates.map((_, vertex) => vertex);
  const getEntry = (list: number[], vertex: number): number => list[vertex] ?? NONE;
  // A set is iterated in the order of insertion, including what is added meanwhile, so it serves as the queue.
  const outer = new Set([root]);

  function listBasesToRoot(vertex: number): number[] {
    const base = getEntry(bases, vertex);
    return base === root ? [root] : [base, ...listBasesToRoot(getEntry(parents, getEntry(mates, base)))];
  }

  function contractBlossom(one: number, other: number): void {
    const path = new Set(listBasesToRoot(one));
    const base = listBasesToRoot(other).find((vertex) => path.has(vertex)) ?? root;
    const inside = new Set([...linkBlossomSide(one, other, base), ...linkBlossomSide(other, one, base)]);
    bases.forEach((old, vertex) => {
      if (!inside.has(old)) return;
      bases[vertex] = base;
      outer.add(vertex);
    });
  }

  /** Makes one side of a blossom passable in the other direction, and returns the bases along it. */
  function linkBlossomSide(vertex: number, across: number, base: number): number[] {
    if (getEntry(bases, vertex) === base) return [];
    const mate = getEntry(mates, vertex);
    parents[vertex] = across;
    return [getEntry(bases, vertex), getEntry(bases, mate), ...linkBlossomSide(getEntry(parents, mate), mate, base)];
  }

  function flipPath(end: number): void {
    for (let vertex = end; vertex !== NONE; ) {
      const parent = getEntry(parents, vertex);
      const next = getEntry(mates, parent);
      [mates[vertex], mates[parent]] = [parent, vertex];
      vertex = next;
    }
  }

  for (const vertex of outer) {
    for (const other of neighbours(vertex)) {
      if (bases[vertex] === bases[other] || mates[vertex] === other) continue;
      if (outer.has(other)) {
        contractBlossom(vertex, other);
      } else if (parents[other] === NONE) {
        parents[other] = vertex;
        if (mates[other] === NONE) return void flipPath(other);
        outer.add(getEntry(mates, other));
      }
    }
  }
}
