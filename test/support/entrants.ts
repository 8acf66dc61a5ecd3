import { chooseDirection } from '../../shared/games/maze/explorer.ts';
import { possibleCodes } from '../../shared/games/race/knuth.ts';

/** A refusal caused by the end of a round or a duel has the final view. */
const getFinalView = (refusal) => refusal.view ?? Promise.reject(refusal);

/** Explores, over as many lives as it takes, until the treasure or the round's end. Returns the last view and its life's route. */
export async function exploreMaze(client, maze, random, choose = chooseDirection) {
  let view = await client.send('maze.look', { maze });
  let route = '';
  while (view.kind !== 'victory' && !view.closed) {
    const direction = view.kind === 'room' ? choose(view, random) : undefined;
    route = direction ? route + direction : '';
    const sent = direction
      ? client.send('maze.move', { maze, direction })
      : client.send('maze.enter', { maze, name: 'A' });
    view = await sent.catch(getFinalView);
  }
  return { view, route };
}

/** Guesses until the race is over or `most` guesses have been made, by default always a code that could be the secret. */
export async function solveRace(client, race, { most = 10, choose = (rows) => possibleCodes(rows)[0] } = {}) {
  let view = await client.send('race.look', { race });
  while (view.phase === 'playing' && view.guesses.length < most) {
    view = await client.send('race.guess', { race, guess: choose(view.guesses) }).catch(getFinalView);
  }
  return view;
}
