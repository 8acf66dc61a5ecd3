import { pino } from 'pino';
import { isValidCode, normaliseCode, type Subject } from '../../../shared/engine/codes.ts';
import { cleanText } from '../../../shared/engine/text.ts';
import { type OpenEngine, openEngine } from '../../app/engine.ts';
import { type StoreSettings, withStore } from '../../engine/store/open.ts';
import { createBuiltInGames } from '../../games/list.ts';
import { createStoredRecords } from '../../matches/storage/stored-matches.ts';

export interface Operation extends OpenEngine {
  /** Printable: it holds no password. */
  storeLocation: string;
}

/** Runs an operator's command on the games in a store, whether or not servers are using it. */
export function runOperation(settings: StoreSettings, work: (operation: Operation) => Promise<void>): Promise<void> {
  return withStore(settings, 'maintain', async (store) => {
    const openedEngine = await openEngine(store, {
      games: createBuiltInGames,
      log: pino({ enabled: false }),
      isServing: false,
    });
    const { db, catalogue } = openedEngine.engine;
    catalogue.setFallback((game) => createStoredRecords(db, game));
    await work({ ...openedEngine, storeLocation: store.location });
  });
}

export function parseCode(input: string): string {
  return normaliseCode(cleanText(input));
}

/** The game of each built-in kind that `input` could name. */
export function resolveSubjects({ registry }: Operation, input: string): Subject[] {
  const code = parseCode(input);
  return isValidCode(code) ? registry.games.map(({ name }) => registry.resolveSubject({ game: name, code })) : [];
}

/** False for what the server creates itself, such as a ladder. */
export function isMadeByPlayers({ registry }: Operation, { game }: Subject): boolean {
  const builtInGame = registry.getGame(game);
  return !builtInGame || !!builtInGame.creating?.length;
}
