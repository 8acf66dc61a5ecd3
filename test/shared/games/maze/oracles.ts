import { DIRECTIONS } from '../../../../shared/games/maze/direction.ts';
import { getNeighbour } from '../../../../shared/games/maze/maze.ts';
import { enter, move } from '../../../../shared/games/maze/run.ts';

/** Every score that can be had, with its minimum move count, from every (room, health) with no pruning. */
export function listVictories(maze) {
  const seen = new Set();
  const victories = [];
  const queue = [{ run: enter(maze), moves: 0 }];
  for (const { run, moves } of queue) {
    const state = run.position * 1000 + run.health;
    if (seen.has(state)) continue;
    seen.add(state);
    if (run.kind === 'victory') victories.push({ score: run.score, moves });
    if (run.kind !== 'room') continue;
    for (const direction of DIRECTIONS) queue.push({ run: move(maze, run, direction), moves: moves + 1 });
  }
  return victories;
}

/** The least that any round trip costs, bumps into walls included (Floyd–Warshall). Below 0, it heals for ever. */
export function getMinCycleCost(maze) {
  const positions = [...maze.rooms.keys()];
  const cost = positions.map(() => positions.map(() => Infinity));
  for (const from of positions) {
    for (const direction of DIRECTIONS) {
      const to = maze.rooms[from].doors.includes(direction) ? getNeighbour(maze, from, direction) : from;
      cost[from][to] = maze.rooms[to].penalty;
    }
  }
  for (const via of positions) {
    for (const from of positions) {
      for (const to of positions) cost[from][to] = Math.min(cost[from][to], cost[from][via] + cost[via][to]);
    }
  }
  return Math.min(...positions.map((position) => cost[position][position]));
}

/** The minimum move count to the treasure, whatever they cost. */
export function countMovesToTreasure(maze, start) {
  let reached = new Set([start]);
  for (let moves = 0; moves < maze.rooms.length; moves++) {
    if ([...reached].some((at) => maze.rooms[at].treasure !== undefined)) return moves;
    reached = new Set([...reached].flatMap((at) => maze.rooms[at].doors.map((door) => getNeighbour(maze, at, door))));
  }
  return Infinity;
}

/** The best score among the shortest routes; -Infinity if every such route kills. */
export function getShortestRouteScore(maze) {
  const minMoveCount = countMovesToTreasure(maze, 0);
  return Math.max(...listVictories(maze).flatMap(({ score, moves }) => (moves === minMoveCount ? score : [])));
}
