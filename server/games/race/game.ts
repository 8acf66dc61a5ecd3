import type { StoredGames } from '../../engine/registry/stored-games.ts';
import type { Database } from '../../engine/transactions/database.ts';
import { createHostedMatchGame } from '../../matches/hosted-game.ts';
import type { MatchGame } from '../../matches/match-game.ts';
import type { Services } from '../../services/services.ts';
import { defineRace } from './definition.ts';
import { addRecentRace } from './history.ts';
import { addDailyResult, openDay, removeDailyResult } from './puzzle-dao.ts';
import { readRace } from './records.ts';

/** Mastermind, with the receivers that copy its results to the day's board and to each player's history. */
export function createRaceGame(services: Services, options: Parameters<typeof createHostedMatchGame>[2]): MatchGame {
  const { db, results } = services;
  results.subscribe('recent-races', async (result) => {
    if (result.game === 'race' && !options.host(result.code)) await addRecentRace(db, result);
  });
  results.subscribe('daily-code', async (result) => {
    if (result.game === 'race') await addDailyResult(db, result);
  });
  const game = createHostedMatchGame(
    services,
    defineRace((date) => openDay(db, date)),
    options,
  );
  return { ...game, pages: ['r/*', 'code/*'], stored: addDailyHandling(db, game.stored) };
}

/** A game on a day's code has the date in its title, and deleting it removes it from that day's board. */
function addDailyHandling(engineDb: Database, stored: StoredGames): StoredGames {
  return {
    ...stored,
    async describe(db, code) {
      const [summary, race] = await Promise.all([stored.describe(db, code), readRace(db, code)]);
      const date = race?.seating.input?.daily?.date;
      return summary && date ? { ...summary, title: `${summary.title}, on the code of ${date}` } : summary;
    },
    async delete(code) {
      const { input, seats: [seat] = [] } = (await readRace(engineDb, code))?.seating ?? {};
      if (input?.daily && seat) await removeDailyResult(engineDb, input.daily.date, seat.playerId, code);
      await stored.delete(code);
    },
  };
}
