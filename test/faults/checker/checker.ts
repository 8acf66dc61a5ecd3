import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { StoreUnavailable } from '../../../server/engine/store/core/contract.ts';
import { openStore } from '../../../server/engine/store/open.ts';
import { checkMazes } from './mazes.ts';
import { checkParty } from './party.ts';
import { checkRaces } from './races.ts';
import { checkTeams } from './teams.ts';

class ConsistencyReport {
  lost = 0;
  doubled = 0;
  problems = [];

  checkEqual(label, actual, expected) {
    if (isDeepStrictEqual(actual, expected)) return;
    this.problems.push(`${label}: ${JSON.stringify(actual)}, but should be ${JSON.stringify(expected)}`);
  }

  checkCount(label, stored, acknowledged) {
    this.lost += Math.max(0, acknowledged - stored);
    this.doubled += Math.max(0, stored - acknowledged);
    this.checkEqual(label, stored, acknowledged);
  }
}

export const CONSISTENT_REPORT = { lost: 0, doubled: 0, problems: [] };

/**
 * Stops the player pool, replays what each player had acknowledged through the rules, and compares that with the store and
 * with every client. Frames and ratings are eventually consistent, so a difference counts only if it persists for `timeoutMs`.
 */
export async function checkConsistency(pool, settings, timeoutMs = 15_000) {
  await pool.finish();
  const store = await openStore(settings, 'read');
  try {
    for (const deadline = performance.now() + timeoutMs; ; await sleep(100)) {
      const report = new ConsistencyReport();
      try {
        await checkParty(store, pool.actors, await checkMazes(store, pool.actors, report), report);
        await checkRaces(store, pool.actors, report);
        await checkTeams(store, pool.actors, report);
      } catch (error) {
        // The Sentinels cut connections while they reconfigure after a failover, the checker's included.
        if (!(error instanceof StoreUnavailable)) throw error;
        report.problems.push(`The checker cannot read the store: ${error.message}`);
      }
      const { lost, doubled, problems } = report;
      if (problems.length === 0 || performance.now() > deadline) {
        return { lost, doubled, problems: [...pool.scriptErrors, ...problems] };
      }
    }
  } finally {
    await store.close();
  }
}
