// What each scripted player does until the pool stops. They record what was acknowledged, and nothing else.

import { pickRandom } from '../../shared/engine/random.ts';
import { MAX_ROUNDS } from '../../shared/games/party/bounds.ts';
import { parseRoundCode } from '../../shared/games/party/codes.ts';
import { chooseDirection, DIRECTIONS, possibleCodes } from '../../shared/index.ts';
import { chooseTeamMove } from '../support/team-player.ts';

function chooseCommand(view, { name, random }) {
  if (view.kind !== 'room') return ['maze.enter', { name }];
  if (random() < 0.02) return ['maze.leave', {}];
  return ['maze.move', { direction: random() < 0.2 ? pickRandom(random, DIRECTIONS) : chooseDirection(view, random) }];
}

export async function playMaze(pool, actor, name) {
  const { maze } = await actor.send('maze.look', { maze: name });
  const steps = [];
  actor.mazes.set(maze, steps);
  while (!pool.isStopping) {
    const [command, payload] = chooseCommand(actor.client.view('maze', maze), actor);
    try {
      const { step, kind, health } = await actor.send(command, { maze, ...payload });
      steps.push({ command, direction: payload.direction, answer: { step, kind, health } });
      pool.acknowledged.steps++;
    } catch (refusal) {
      // A daily maze must last until midnight by the true clock.
      const { closed, closesAt } = refusal.view ?? {};
      if (parseRoundCode(maze) ? closed || closesAt : closesAt <= Date.now()) return;
      throw refusal;
    }
    await actor.waitThinkTime();
  }
}

/** Guesses until the race is over. A player who only tries codes that could be right always cracks it within ten. */
async function guessUntilOver({ client, random, send, waitThinkTime }, race, recordGuess) {
  while (client.view('race', race).phase === 'playing') {
    const guess = pickRandom(random, possibleCodes(client.view('race', race).guesses));
    try {
      await send('race.guess', { race, guess });
      recordGuess(guess);
    } catch (refusal) {
      if (refusal.view?.phase !== 'over') throw refusal;
    }
    await waitThinkTime();
  }
}

/** Once the player pool is stopping, a race that is under way is played out, and any other is resigned. */
async function playRace(pool, actor, race) {
  const { client } = actor;
  const played = { guesses: [], resigned: false, result: undefined };
  actor.races.set(race, played);
  const waitForPhase = (...phases) => client.until('race', race, ({ phase }) => phases.includes(phase));
  if (!(await pool.raceWithStop(waitForPhase('playing', 'over')))) {
    await actor.send('race.resign', { race });
    played.resigned = true;
  }
  await guessUntilOver(actor, race, (guess) => {
    played.guesses.push(guess);
    pool.acknowledged.guesses++;
  });
  played.result = await waitForPhase('over');
  if (!pool.isStopping) await actor.send('unsubscribe', { race });
  return played.result;
}

export async function playFriendRaces(pool, host, guest) {
  while (!pool.isStopping) {
    const { race: code } = await host.send('race.create', { name: host.name });
    await guest.send('race.join', { race: code, name: guest.name });
    await Promise.all([playRace(pool, host, code), playRace(pool, guest, code)]);
  }
}

export async function playQuickMatches(pool, actor) {
  while (!pool.isStopping) {
    let code = (await actor.send('race.find', { name: actor.name })).race;
    while (code) code = (await playRace(pool, actor, code)).next;
  }
}

export async function hostParty(pool, actor, party, roundMs) {
  for (let round = 1; round <= MAX_ROUNDS && !pool.isStopping; round++) {
    await actor.send('party.start', { party, round });
    await pool.pause(roundMs);
  }
}

export async function playParty(pool, actor, party) {
  const { client, name } = actor;
  await actor.send('party.join', { party, name });
  actor.party = party;
  for (let last = { round: 0 }; ; ) {
    const view = await pool.raceWithStop(client.until('party', party, ({ round }) => round > last.round));
    if (!view || pool.isStopping) return;
    if (last.maze) await actor.send('unsubscribe', { maze: last.maze });
    last = view;
    if (view.maze) await playMaze(pool, actor, view.maze);
    else if (view.race) await playTable(pool, actor, view.race);
  }
}

async function playTable(pool, actor, race) {
  const guesses = [];
  actor.tables.set(race, guesses);
  await actor.send('race.look', { race });
  await guessUntilOver(actor, race, (guess) => {
    guesses.push(guess);
    pool.acknowledged.roundGuesses++;
  });
  await actor.send('unsubscribe', { race });
}

export async function playTeamMazes(pool, actors) {
  const [creator, ...others] = actors;
  while (!pool.isStopping) {
    const { team } = await creator.send('team.create', { name: creator.name, seatCount: actors.length });
    for (const { send, name } of others) await send('team.join', { team, name });
    await Promise.all(actors.map((actor) => playTeamSeat(pool, actor, team)));
  }
}

async function playTeamSeat(pool, { client, send, teams, waitThinkTime }, team) {
  const log = { directions: [], marks: [] };
  teams.set(team, log);
  const isReady = (view) => view.match.status === 'over' || (view.rooms && chooseTeamMove(view));
  for (;;) {
    const view = await pool.raceWithStop(client.until('team', team, isReady));
    if (pool.isStopping) return;
    if (view.match.status === 'over') return send('unsubscribe', { team });
    const { move, input } = chooseTeamMove(view);
    try {
      await send(`team.${move}`, { team, ...input });
      if (move === 'mark') log.marks.push(input);
      else log.directions.push(input.direction);
      pool.acknowledged[move === 'mark' ? 'marks' : 'teamSteps']++;
    } catch (refusal) {
      // A player who has reached the treasure may still be marking when the last teammate arrives.
      if (move !== 'mark' || refusal.code !== 'not_playing') throw refusal;
    }
    await waitThinkTime();
  }
}
