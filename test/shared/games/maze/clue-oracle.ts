// A brute-force model of the clue rules on arrays. It imports none of the product's rules, so that it can check them.

const OFFSETS = { N: [-1, 0], E: [0, 1], S: [1, 0], W: [0, -1] };

function listCombinations(items, size) {
  if (size === 0) return [[]];
  return items.flatMap((item, index) =>
    listCombinations(items.slice(index + 1), size - 1).map((rest) => [item, ...rest]),
  );
}

export function createOracle({ rows, columns, rooms }) {
  const positions = [...rooms.keys()];
  const traps = positions.filter((position) => rooms[position].penalty >= 40);
  const given = positions.filter((position) => rooms[position].given);
  const treasure = rooms.findIndex((room) => room.treasure !== undefined);
  const getCell = (position) => [Math.floor(position / columns), position % columns];
  const getDeltas = (a, b) => getCell(a).map((coordinate, axis) => Math.abs(coordinate - getCell(b)[axis]));
  const getDistance = (a, b) => getDeltas(a, b)[0] + getDeltas(a, b)[1];
  const regions = positions.map((origin) =>
    positions.filter((position) => {
      const [dy, dx] = getDeltas(origin, position);
      const isInside = { around: dy < 2 && dx < 2, row: dy === 0, column: dx === 0, diagonals: dy === dx };
      return position !== origin && isInside[rooms[origin].region ?? 'around'];
    }),
  );
  const countInRegion = (layout, origin) => layout.filter((position) => regions[origin].includes(position)).length;
  const trueCounts = positions.map((origin) => countInRegion(traps, origin));
  /** Each layout, with the rooms whose clue it would change. */
  const layouts = listCombinations(positions, traps.length).map((layout) => ({
    layout,
    conflicts: positions.filter((origin) => countInRegion(layout, origin) !== trueCounts[origin]),
  }));

  function getNeighbour(position, direction) {
    const [row, column] = getCell(position).map((coordinate, axis) => coordinate + OFFSETS[direction][axis]);
    return row >= 0 && row < rows && column >= 0 && column < columns ? row * columns + column : undefined;
  }

  const listFrontier = (visited) =>
    visited
      .flatMap((position) => rooms[position].doors.map((door) => getNeighbour(position, door)))
      .filter((position) => !visited.includes(position));

  const listTreasureCandidates = (visited) =>
    positions.filter(
      (position) =>
        !visited.includes(position) &&
        visited.every((from) => getDistance(from, position) === getDistance(from, treasure)),
    );

  /** Returns the layouts that agree with the clues of `clueRooms` and with the truth about the rooms in `decided`. */
  const listLayouts = (clueRooms, decided) =>
    layouts
      .filter(({ conflicts }) => !conflicts.some((origin) => clueRooms.includes(origin)))
      .map(({ layout }) => layout)
      .filter((layout) => decided.every((position) => layout.includes(position) === traps.includes(position)));

  /** Returns the unvisited rooms that are harmless in every maze that would show the same map. */
  function listProvedSafe(visited) {
    const candidates = listTreasureCandidates(visited);
    const isUnconstrained = traps.includes(treasure) || visited.includes(treasure);
    const consistent = listLayouts([...visited, ...given], visited).filter(
      (layout) => isUnconstrained || candidates.some((position) => !layout.includes(position)),
    );
    return positions.filter(
      (position) => !visited.includes(position) && !consistent.some((layout) => layout.includes(position)),
    );
  }

  /** Returns how often single clues open no room although all together do, or undefined if a guess is needed. */
  function measureDepth() {
    const visited = [0];
    const decided = new Set(visited);
    const listOpened = () =>
      listFrontier(visited).filter((position) => decided.has(position) && !traps.includes(position));
    let depth = 0;
    while (!visited.includes(treasure)) {
      if (listTreasureCandidates(visited).length === 1) decided.add(treasure);
      const clueRooms = [...visited, ...given];
      for (const _pass of positions) {
        for (const region of [positions, ...clueRooms.map((origin) => regions[origin])]) {
          const undecided = region.filter((position) => !decided.has(position));
          const isUniform = new Set(undecided.map((position) => traps.includes(position))).size === 1;
          if (isUniform) for (const position of undecided) decided.add(position);
        }
      }
      if (listOpened().length === 0) {
        const consistent = listLayouts(clueRooms, [...decided]);
        for (const position of positions) {
          if (consistent.every((layout) => layout.includes(position) === traps.includes(position)))
            decided.add(position);
        }
        if (listOpened().length === 0) return undefined;
        depth++;
      }
      visited.push(...new Set(listOpened()));
    }
    return depth;
  }

  /** Returns whether the treasure is reached if each step must follow from the total and `clueCount` trap clues. */
  function isSolvableWith(clueCount) {
    const visited = [0];
    while (!visited.includes(treasure)) {
      const clueRooms = [...new Set([...visited, ...given])];
      const clueSets = listCombinations(clueRooms, Math.min(clueCount, clueRooms.length));
      const possible = layouts.filter(({ layout }) => !layout.some((position) => visited.includes(position)));
      const next = listFrontier(visited).find((position) => {
        const counterexamples = possible.filter(({ layout }) => layout.includes(position));
        return clueSets.some((clues) =>
          counterexamples.every(({ conflicts }) => clues.some((clue) => conflicts.includes(clue))),
        );
      });
      if (next === undefined) return false;
      visited.push(next);
    }
    return true;
  }

  /** Returns a function that judges a player's moves in order: `judgeMove(from, direction)`. */
  function createJudge() {
    const visited = [0];
    const knownWalls = new Set();
    function canReach(position, targets, seen) {
      if (targets.includes(position)) return true;
      if (!visited.includes(position) || position === treasure) return false;
      const { dark, doors } = rooms[position];
      return (dark ? Object.keys(OFFSETS).filter((side) => !knownWalls.has(position + side)) : doors).some((side) => {
        const next = getNeighbour(position, side);
        if (next === undefined || traps.includes(next) || seen.has(next)) return false;
        return canReach(next, targets, seen.add(next));
      });
    }
    return function judgeMove(from, direction) {
      if (!rooms[from].doors.includes(direction)) return void knownWalls.add(from + direction);
      const to = getNeighbour(from, direction);
      const wasTrap = traps.includes(to);
      if (visited.includes(to) && !wasTrap) return undefined;
      const safe = listProvedSafe(visited);
      const riskVerdict = canReach(from, safe, new Set([from])) ? 'needless' : 'forced';
      const verdict = safe.includes(to) ? 'safe' : riskVerdict;
      if (!visited.includes(to)) visited.push(to);
      return { from, to, verdict, isLuckyGuess: verdict === 'needless' && !wasTrap };
    };
  }

  return { traps, trueCounts, listProvedSafe, measureDepth, isSolvableWith, createJudge };
}
