// Mastermind on the public match API, which provides seats, presence, claims, rematches, quick match and ratings.
import * as v from 'valibot';
import { createSeededRandom } from '../../../shared/engine/random.ts';
import { createRefusal } from '../../../shared/engine/refusal.ts';
import { getBotDelayMs } from '../../../shared/games/race/bots.ts';
import { generateRandomCode } from '../../../shared/games/race/code.ts';
import { LADDER_CODE, RACE_CODE_PREFIX } from '../../../shared/games/race/codes.ts';
import { BOT_IDS, BOT_NAMES, type BotId } from '../../../shared/games/race/opponents.ts';
import { permuteRandomly } from '../../../shared/games/race/permutation.ts';
import { RACE_COMMANDS } from '../../../shared/games/race/protocol.ts';
import {
  COUNTDOWN_MS,
  createRace,
  getDeadline,
  getOutcome,
  getRows,
  hasFinished,
  playGuess,
  type Race,
} from '../../../shared/games/race/race.ts';
import { RACE_REASONS } from '../../../shared/games/race/reasons.ts';
import {
  type Bot,
  defineGame,
  type MatchSettings,
  type MatchSetupContext,
  type MatchViewContext,
} from '../../matches/index.ts';
import { computeBotGuess } from './bot-task.ts';
import type { DailyInput, RaceInput } from './input.ts';
import { buildRaceView, type RaceFields } from './views.ts';

/** `openDay` returns the code of a date, or of today. */
export function defineRace(openDay: (date: string | undefined) => Promise<DailyInput>) {
  return defineGame({
    name: 'race',
    codePrefix: RACE_CODE_PREFIX,
    ladder: LADDER_CODE,
    seats: { min: 1, max: 2 },
    countdownMs: COUNTDOWN_MS,
    getPageUrl: (code) => `r/${code}`,

    setup({ seats, match, input: { mode, daily }, now, random, sharedSeed }: MatchSetupContext<RaceInput>): Race {
      // Games that share a code each get a private permutation, so that one game's secret does not reveal the others'.
      const secret = permuteRandomly(daily?.code ?? generateRandomCode(createSeededRandom(sharedSeed)), random);
      return createRace({ mode, secret, startedAt: now, hasClock: seats.length > 1 && !match.host }, seats.length);
    },

    creators: {
      create: {
        input: v.pick(RACE_COMMANDS['race.create'], ['mode', 'opponent']),
        run: ({ mode, opponent }): MatchSettings<RaceInput> => ({
          input: { mode },
          seatCount: opponent === 'none' ? 1 : 2,
          bots: BOT_IDS.filter((botId) => botId === opponent),
        }),
      },
      find: { run: (): MatchSettings<RaceInput> => ({ input: { mode: 'sprint' } }) },
      daily: {
        input: v.pick(RACE_COMMANDS['race.daily'], ['date']),
        async run({ date }): Promise<MatchSettings<RaceInput>> {
          const daily = await openDay(date);
          const settings = { input: { mode: 'sprint', daily }, seatCount: 1 } as const;
          return daily.practice
            ? { ...settings, key: `${daily.date} practice` }
            : { ...settings, key: daily.date, day: daily.date };
        },
      },
    },
    getRematchInput: ({ mode }) => ({ mode }),

    moves: {
      guess: {
        input: v.pick(RACE_COMMANDS['race.guess'], ['guess']),
        run(race, { guess }, { seat, now }) {
          if (hasFinished(getRows(race, seat))) throw createRefusal(RACE_REASONS, 'race_no_guesses_left');
          return playGuess(race, seat, guess, now);
        },
      },
    },
    deadline: { at: getDeadline, run: (race) => ({ ...race, isTimedOut: true }) },
    // The only deadline ends the race, so a guess needs no epoch.
    getEpoch: () => 0,
    isFinished: (race, seat) => hasFinished(getRows(race, seat)),
    getResult(race) {
      const outcome = getOutcome(race);
      return outcome && { scores: race.boards.map((_, seat) => Number(seat === outcome.winnerSeat)) };
    },

    view: (race: Race, _playerId: string, context: MatchViewContext<RaceInput>) => buildRaceView(race, context),
    waitingView: (_playerId, context) => buildRaceView(undefined, context),
    bots: Object.fromEntries(BOT_IDS.map((botId) => [botId, createBot(botId)])),
  });
}

function createBot(botId: BotId): Bot<RaceFields> {
  return {
    name: BOT_NAMES[botId],
    getDelayMs: ({ guesses }, { random }) => getBotDelayMs(botId, guesses.length, random),
    play: async ({ guesses }, { seed }) => ({
      move: 'guess',
      input: { guess: await computeBotGuess({ botId, rows: guesses, seed }) },
    }),
  };
}
