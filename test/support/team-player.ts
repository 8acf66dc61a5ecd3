// A scripted person in a team maze, who sees only their own view.
import { getNeighbour } from '../../shared/games/maze/maze.ts';
import { hasRoom, listRooms } from '../../shared/games/maze/room-set.ts';
import { listSimpleDeductions } from '../../shared/games/team/deduction.ts';
import { readEvidence } from '../../shared/games/team/evidence.ts';

/** Marks what one or two own clues prove. Otherwise steps towards the treasure, or the nearest room marked safe. */
export function chooseTeamMove(board) {
  const evidence = readEvidence(board, board.marks);
  const [deduction] = listSimpleDeductions(evidence);
  if (deduction) {
    const [position] = listRooms(deduction.safe | deduction.traps);
    return { move: 'mark', input: { position, mark: hasRoom(deduction.safe, position) ? 'safe' : 'trap' } };
  }
  if (board.position === board.treasurePosition) return undefined;
  const firstSteps = new Map([[board.position, undefined]]);
  const getOpenRoom = (position) => board.rooms.find((room) => room.position === position);
  for (const [position, firstStep] of firstSteps) {
    for (const direction of getOpenRoom(position)?.doors ?? []) {
      const next = getNeighbour(board, position, direction);
      if (hasRoom(evidence.safe, next) && !firstSteps.has(next)) firstSteps.set(next, firstStep ?? direction);
    }
  }
  const target = firstSteps.has(board.treasurePosition)
    ? board.treasurePosition
    : [...firstSteps.keys()].find((position) => !getOpenRoom(position));
  return target === undefined ? undefined : { move: 'move', input: { direction: firstSteps.get(target) } };
}

/** Plays `client`'s seat until the match is over, and returns the last view. `onView` is awaited before each move. */
export async function playTeamSeat(client, team, onView = () => {}) {
  await client.send('team.look', { team });
  for (;;) {
    const view = await client.until(
      'team',
      team,
      (latest) => latest.match.status === 'over' || (latest.rooms && chooseTeamMove(latest)),
    );
    if (view.match.status === 'over') return view;
    await onView(view);
    const { move, input } = chooseTeamMove(view);
    await client.send(`team.${move}`, { team, ...input }).catch((error) => {
      if (error.code !== 'not_playing') throw error;
    });
  }
}
