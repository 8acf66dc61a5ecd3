import { normaliseCode } from '../../shared/engine/codes.ts';
import type { Game } from '../engine/registry/game.ts';
import type { StoredGames } from '../engine/registry/stored-games.ts';
import type { Host } from '../services/hosting.ts';
import { MatchmakingQueue, PURGE_TIMER } from '../services/matchmaking/queue.ts';
import type { Services } from '../services/services.ts';
import type { CommandContext, GetPool, MatchCommands } from './commands/context.ts';
import { MatchLanes } from './commands/lanes.ts';
import { createPlayCommands } from './commands/play.ts';
import { QuickMatch } from './commands/quick-match.ts';
import { createSeatingCommands, listCreatingCommands } from './commands/seating.ts';
import { validateDefinition } from './definition/define-game.ts';
import type { AnyDefinition } from './definition/definition.ts';
import { MatchStore } from './storage/match-store.ts';
import { createStoredMatches, expireMatch } from './storage/stored-matches.ts';
import { playBot, reportStage } from './storage/timer-handlers.ts';
import { createMatchTopic } from './topic.ts';

export interface MatchGameOptions {
  /** Another game that keeps some of this game's matches in its own partitions. */
  host?: Host;
  getPool?: GetPool;
}

export interface MatchGame extends Game {
  stored: StoredGames;
  matches: MatchStore;
  /** The code of its ladder, if its quick matches are rated. */
  ladder: string | undefined;
}

/** Turns a definition into a kind of game that a server can offer. */
export function createMatchGame(
  services: Services,
  definition: AnyDefinition,
  options: MatchGameOptions = {},
): MatchGame {
  validateDefinition(definition);
  const { db } = services;
  const { name, seats, rated = true } = definition;
  const store = new MatchStore(definition, options.host);
  const queue = new MatchmakingQueue(db, name);
  const ladder = rated && seats?.min <= 2 && seats?.max >= 2 ? normaliseCode(definition.ladder ?? name) : undefined;
  const { getPool = async () => undefined } = options;
  const context: CommandContext = {
    store,
    lanes: new MatchLanes(),
    quickMatch: new QuickMatch(queue, store),
    getPool,
    ladder,
  };
  const commands = Object.entries({
    ...(seats && createSeatingCommands(context)),
    ...createPlayCommands(context),
  } as MatchCommands);
  const qualify = (command: string): string => `${name}.${command}`;
  return {
    name,
    ladder,
    matches: store,
    commands: Object.fromEntries(commands.map(([command, { schema }]) => [qualify(command), schema])),
    workers: Object.fromEntries(commands.map(([command, { work }]) => [qualify(command), work])),
    creating: listCreatingCommands(context).map(qualify),
    openToBanned: seats && ['resign', 'cancel'].map(qualify),
    topic: (code) => createMatchTopic(db, context, code),
    timers: {
      deadline: (code) => context.lanes.run(code, () => store.find(db, code, { timer: 'deadline' })),
      bots: (code) => playBot(db, store, code),
      report: (code) => reportStage(db, store, code),
      expire: (code) => expireMatch(db, name, code),
      [PURGE_TIMER]: () => queue.purgeTickets(),
    },
    stored: { ...createStoredMatches(services, store), forgetOutsideGames: (playerId) => queue.forgetPlayer(playerId) },
  };
}
