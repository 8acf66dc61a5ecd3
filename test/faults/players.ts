import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from '../../client/index.ts';
import { createSeededRandom } from '../../shared/engine/random.ts';
import { MAX_ROUNDS } from '../../shared/games/party/bounds.ts';
import { hostParty, playFriendRaces, playMaze, playParty, playQuickMatches, playTeamMazes } from './roles.ts';

const TIMEOUT_MS = 30_000;

/** Polls `condition` every `intervalMs`, and rejects if it is still false after `TIMEOUT_MS`. */
export async function waitUntil(label, condition, intervalMs = 10) {
  const deadline = performance.now() + TIMEOUT_MS;
  while (!(await condition())) {
    if (performance.now() > deadline) throw new Error(`Timed out waiting for ${label}.`);
    await sleep(intervalMs);
  }
}

/** Scripted players on the real client. The seed fixes their choices; the server's secrets and the timing vary. */
export class PlayerPool {
  actors = [];
  /** Errors that scripts threw, such as a refusal that the rules do not explain. */
  scriptErrors = [];
  acknowledged = { steps: 0, guesses: 0, roundGuesses: 0, teamSteps: 0, marks: 0 };
  /** The command whose answer came last, of those that `waitUntilResumed` last waited for. */
  slowestCommand = '';
  isStopping = false;
  #stopped = new Promise((resolve) => {
    this.stop = resolve;
  });
  #pendingCommands = new Map();
  #runningCount = 0;
  #options;

  constructor(url, { seed, thinkTimeMs = 40 }) {
    this.#options = { url, seed, thinkTimeMs };
  }

  /** Maze players share the classic maze, the daily and a new one. A friend race has two players, and a team has three. */
  async start({
    mazePlayerCount = 0,
    spectatorCount = 0,
    friendRaceCount = 0,
    quickMatchPlayerCount = 0,
    memberCount = 0,
    teamCount = 0,
    roundSeconds = 10,
    roundMs = 600,
  }) {
    const creator = this.#createActor();
    const mazes = ['classic', (await creator.send('maze.create', { difficulty: 'easy' })).maze, 'daily'];
    const startActors = (count, role) => {
      for (let index = 0; index < count; index++)
        this.#runScript(role(this.#createActor(), mazes[index % mazes.length]));
    };
    startActors(mazePlayerCount, (actor, maze) => playMaze(this, actor, maze));
    startActors(spectatorCount, (actor, maze) =>
      actor.send('maze.look', { maze }).then((view) => actor.mazes.set(view.maze, [])),
    );
    startActors(friendRaceCount, (actor) => playFriendRaces(this, actor, this.#createActor()));
    startActors(quickMatchPlayerCount, (actor) => playQuickMatches(this, actor));
    startActors(teamCount, (actor) => playTeamMazes(this, [actor, this.#createActor(), this.#createActor()]));
    if (memberCount > 0) {
      const partySettings = { rounds: MAX_ROUNDS, games: ['maze', 'duel', 'code'], roundSeconds, difficulty: 'easy' };
      const { party } = await creator.send('party.create', partySettings);
      startActors(memberCount, (actor) => playParty(this, actor, party));
      this.#runScript(hostParty(this, creator, party, roundMs));
    }
    await this.waitUntilResumed();
  }

  /** Resolves once every player has had all their answers and one more, and a new step has been stored. */
  async waitUntilResumed() {
    let isAnswered = false;
    const probes = this.actors.map(({ client }) => [client.send('player.look', {}), 'player.look']);
    const answers = [...this.#pendingCommands, ...probes].map(([answer, command]) =>
      answer.finally(() => {
        this.slowestCommand = command;
      }),
    );
    void Promise.allSettled(answers).then(() => {
      isAnswered = true;
    });
    await this.waitForAcknowledgements(1);
    await waitUntil('every player', () => isAnswered && this.actors.every(({ client }) => client.status === 'online'));
  }

  waitForAcknowledgements(count, kind = 'steps') {
    const goal = this.acknowledged[kind] + count;
    return waitUntil(`${count} more ${kind} ${this.scriptErrors[0] ?? ''}`, () => this.acknowledged[kind] >= goal);
  }

  /** Resolves once every script has returned. The clients stay connected. */
  finish() {
    this.isStopping = true;
    this.stop();
    return waitUntil('the scripts to end', () => this.#runningCount === 0);
  }

  close() {
    this.isStopping = true;
    this.stop();
    for (const { client } of this.actors) client.close();
  }

  raceWithStop(promise) {
    return Promise.race([promise, this.#stopped]);
  }

  pause(ms) {
    return this.raceWithStop(sleep(ms, undefined, { ref: false }));
  }

  #createActor() {
    const { url, seed, thinkTimeMs } = this.#options;
    const name = `Player ${this.actors.length}`;
    const random = createSeededRandom(`${seed} ${name}`);
    const client = connect(url);
    const send = (command, payload) => {
      const answer = client.send(command, payload).finally(() => this.#pendingCommands.delete(answer));
      this.#pendingCommands.set(answer, command);
      return answer;
    };
    const waitThinkTime = () => (this.isStopping ? undefined : sleep(thinkTimeMs * (0.5 + random())));
    const actor = {
      name,
      random,
      client,
      send,
      waitThinkTime,
      mazes: new Map(),
      races: new Map(),
      tables: new Map(),
      teams: new Map(),
    };
    this.actors.push(actor);
    return actor;
  }

  #runScript(script) {
    this.#runningCount++;
    script
      .catch((error) => this.scriptErrors.push(`A script threw: ${error.message}`))
      .finally(() => this.#runningCount--);
  }
}
