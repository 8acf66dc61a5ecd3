import type * as v from 'valibot';
import { getGameName, getSubject, type Subject } from '../../../shared/engine/codes.ts';
import type { View } from '../../../shared/engine/commands.ts';
import { createUnsubscribeSchema } from '../../../shared/engine/fields.ts';
import type { Topic } from '../broadcast/topic.ts';
import type { Clock } from '../transactions/clock.ts';
import type { Caller, Game } from './game.ts';
import type { Route } from './route.ts';

/** A row of the command table. */
export interface CommandEntry {
  name: string;
  /** The kind of game whose view it answers with. */
  game: string;
  schema: v.GenericSchema<unknown, object>;
  /** Whether it counts against the limit on new games. */
  creates: boolean;
  subjectOf(payload: object): Subject | undefined;
  getSecretCode?(payload: object): string | undefined;
  /** Takes a payload that the schema has parsed. `unsubscribe` has no worker, since it acts on the connection. */
  work?(caller: Caller, payload: object): Promise<View | undefined>;
}

/** By name, the handlers of timers that a service can set in a partition of any kind. */
export type SharedTimers = Record<string, (subject: Subject) => Promise<unknown>>;

/** Finds the kind of game that a command, a subscription or a timer belongs to. */
export class Registry {
  readonly games: readonly Game[];
  readonly routes: Route[];
  readonly pages: string[];
  readonly #clock: Clock;
  readonly #sharedTimers: SharedTimers;
  readonly #commands = new Map<unknown, CommandEntry>();

  constructor(games: Game[], clock: Clock, sharedTimers: SharedTimers = {}) {
    const duplicate = games.find((game, index) => games.findIndex(({ name }) => name === game.name) !== index);
    if (duplicate) throw new RangeError(`Two games are called "${duplicate.name}". Give one another name.`);
    this.games = games;
    this.routes = games.flatMap((game) => game.routes ?? []);
    this.pages = games.flatMap((game) => game.pages ?? []);
    this.#clock = clock;
    this.#sharedTimers = sharedTimers;
    for (const entry of [...games.flatMap(createCommandEntries), createUnsubscribeEntry(games)])
      this.#commands.set(entry.name, entry);
  }

  get commandNames(): string[] {
    return [...this.#commands.values()].map(({ name }) => name);
  }

  getCommand(name: unknown): CommandEntry | undefined {
    return this.#commands.get(name);
  }

  getGame(name: string): Game | undefined {
    return this.games.find((game) => game.name === name);
  }

  /** The caller's current view of a game. */
  async getView(caller: Caller, { game, code }: Subject): Promise<View | undefined> {
    return this.getCommand(`${game}.look`)?.work?.(caller, { [game]: code });
  }

  /** Resolves an alias, such as `daily`, at the current time. */
  resolveSubject({ game, code }: Subject): Subject {
    return { game, code: this.getGame(game)?.resolveCode?.(code, this.#clock.now().wall) ?? code };
  }

  getTopic({ game, code }: Subject): Topic {
    const topic = this.getGame(game)?.topic?.(code);
    if (!topic) throw new RangeError(`A ${game} cannot be subscribed to.`);
    return topic;
  }

  async runTimer({ game, code }: Subject, name: string): Promise<void> {
    const sharedHandler = this.#sharedTimers[name];
    if (sharedHandler) return void (await sharedHandler({ game, code }));
    // A hosted game's timers are in its host's partition, under the name `GAME:CODE:TIMER`.
    const [hostedGame = '', hostedCode = '', hostedName] = name.split(':');
    if (hostedName) return this.runTimer({ game: hostedGame, code: hostedCode }, hostedName);
    const handler = this.getGame(game)?.timers?.[name];
    if (!handler) throw new RangeError(`This server has no game "${game}" with a timer "${name}".`);
    await handler(code);
  }
}

function createCommandEntries({ commands, workers, creating = [], getSecretCode }: Game): CommandEntry[] {
  return Object.entries(commands).map(([name, schema]) => {
    const game = getGameName(name);
    const work = workers[name] as CommandEntry['work'];
    if (!work) throw new RangeError(`The command "${name}" has no worker.`);
    return {
      name,
      game,
      schema: schema as CommandEntry['schema'],
      creates: creating.includes(name),
      subjectOf: (payload) => getSubject(game, payload),
      getSecretCode,
      work,
    };
  });
}

function createUnsubscribeEntry(games: Game[]): CommandEntry {
  const names = games.flatMap(({ name, topic }) => (topic ? name : []));
  return {
    name: 'unsubscribe',
    game: '',
    schema: createUnsubscribeSchema(names),
    creates: false,
    subjectOf: (payload) => names.map((name) => getSubject(name, payload)).find(Boolean),
  };
}
