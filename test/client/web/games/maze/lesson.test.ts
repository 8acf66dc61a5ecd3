import { expect, test } from 'vitest';
import { findRoute, getPlayerState } from '../../../../../client/web/games/maze/playfield/route.ts';
import { getCurrentStage, LESSON_MAZE } from '../../../../../client/web/games/maze/tutorial/lesson.ts';
import { deduce, prove } from '../../../../../shared/games/maze/deduction.ts';
import { buildEvidence, buildKnownRoom } from '../../../../../shared/games/maze/memory.ts';
import { createRoomSet, listRooms } from '../../../../../shared/games/maze/room-set.ts';
import { move } from '../../../../../shared/games/maze/run.ts';

const getEvidence = (...positions) => buildEvidence(LESSON_MAZE, { visited: createRoomSet(positions), felt: {} });

test('each claim of the guided maze follows from its clues', () => {
  expect(deduce(getEvidence(0)).safe).toEqual([1, 3, 4]);
  expect(prove(getEvidence(0, 1), 2).clues).toEqual([1]);
  expect(deduce(getEvidence(0, 1)).traps).toEqual([2]);
  expect(deduce(getEvidence(0, 1, 4)).safe).toEqual([3, 6, 7]);
  expect(deduce(getEvidence(0, 1, 4, 7))).toMatchObject({ traps: [2, 8], treasure: [5] });
});

test('wherever the player has walked, there is a route to the room that the stage asks for', () => {
  const states = new Map([['0 1', { position: 0, visited: 1 }]]);
  for (const { position, visited } of states.values()) {
    const memory = { visited, felt: {} };
    const room = buildKnownRoom(LESSON_MAZE, memory, position);
    const state = getPlayerState(buildEvidence(LESSON_MAZE, memory), room, 100);
    const { id, target } = getCurrentStage({
      visited: listRooms(visited),
      marks: { 2: 'trap' },
      hasSelectedClue: true,
    });
    expect(findRoute(state, target)?.positions.at(-1), `stage ${id} from room ${position}`).toBe(target);
    for (const direction of room.doors) {
      const run = move(LESSON_MAZE, { kind: 'room', position, health: 100 }, direction);
      const next = { position: run.position, visited: visited | (1 << run.position) };
      if (run.kind === 'room') states.set(`${next.position} ${next.visited}`, next);
    }
  }
  expect(states.size).toBeGreaterThan(100);
});
