// How much the `--keep-days` sweep of a large store delays moves.
import { openStore, SYSTEM } from '../../server/engine/store/open.ts';
import { writeMaze } from '../../server/games/maze/dao.ts';
import { MazeKeys } from '../../server/games/maze/keys.ts';
import { createPlan } from '../../server/games/maze/plans.ts';
import { DAY_MS } from '../../shared/engine/days.ts';
import { transact } from '../support/transact.ts';
import { ARENA } from './arena.mjs';
import { withContender } from './contenders.ts';
import { addPlayers, playMazes } from './generator.ts';
import { formatMs, formatNumber, formatTable } from './tables.ts';

const GAME_COUNT = 100_000;
const BATCH_SIZE = 500;
const BYSTANDER_COUNT = 200;
const SWEEP_INTERVAL_MS = DAY_MS / 4;

/** Time for the server to start and the bystanders to join, so that the start of the sweep is measured. */
const SWEEP_DELAY_MS = 6000;

/** One game in ten is old enough to be deleted. */
async function fillStore(settings, gameCount) {
  const store = await openStore(settings, 'fill');
  const plan = createPlan({ ...ARENA, description: '' });
  function writeGame(number) {
    const keys = new MazeKeys(`M${number}`);
    return transact(store, keys.partition, (tx) =>
      writeMaze(tx, keys, plan, { createdAt: number % 10 ? Date.now() : 1 }),
    );
  }
  for (let first = 0; first < gameCount; first += BATCH_SIZE) {
    await Promise.all(Array.from({ length: BATCH_SIZE }, (_, index) => writeGame(first + index)));
  }
  await transact(store, SYSTEM, (tx) => tx.put('swept', Date.now() - SWEEP_INTERVAL_MS + SWEEP_DELAY_MS));
  await store.close();
}

export async function measureRetention({ scale, profile }) {
  const gameCount = Math.ceil(scale * GAME_COUNT);
  const rows = [
    [
      `A move during a sweep of ${formatNumber(gameCount)} games`,
      'Median',
      'p99',
      'Maximum',
      'Games deleted meanwhile',
    ],
  ];
  for (const contender of ['embedded', 'redis']) {
    let storeSettings;
    function prepare(settings) {
      storeSettings = settings;
      return fillStore(settings, gameCount);
    }
    await withContender(contender, { profile, prepare, env: { MAZEMIND_KEEP_DAYS: '30' } }, async ({ driver }) => {
      const { p50, p99, max } = await playMazes(await addPlayers(driver, BYSTANDER_COUNT, 8), { seconds: 10 });
      const store = await openStore(storeSettings, 'read');
      const partitions = await store.listPartitions().finally(() => store.close());
      const deletedCount = gameCount - partitions.filter((partition) => /^maze:M\d+$/.test(partition)).length;
      rows.push([contender, ...[p50, p99, max].map(formatMs), formatNumber(deletedCount)]);
    });
  }
  return formatTable(rows);
}
