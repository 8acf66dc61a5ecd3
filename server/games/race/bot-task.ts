import { chooseBotGuess } from '../../../shared/games/race/bots.ts';
import { defineTask } from '../../matches/index.ts';

export { chooseBotGuess };

/** `chooseBotGuess` on the CPU queue. Worker threads load this module, so it imports nothing else. */
export const computeBotGuess = defineTask(import.meta.url, chooseBotGuess);
