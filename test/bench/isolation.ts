// How much one match with a large state and many spectators delays the moves of other matches.
import { setTimeout as sleep } from 'node:timers/promises';
import { withContender } from './contenders.ts';
import { addPlayers, openConcurrently, playMazes } from './generator.ts';
import { connectSocketIo } from './link.ts';
import { formatMs, formatNumber, formatTable, logRun } from './tables.ts';

const SPECTATOR_COUNT = 2000;
const BYSTANDER_COUNT = 200;
const SECONDS = 8;

export function measureIsolation({ scale, profile }) {
  const spectatorCount = Math.ceil(scale * SPECTATOR_COUNT);
  return withContender('match', { profile }, async ({ url, driver }) => {
    const bystanders = await addPlayers(driver, BYSTANDER_COUNT, 2);
    const mover = await connectSocketIo(url);
    let view = await mover.send('large.create', { name: 'Mover' });
    const { large } = view;
    await openConcurrently(spectatorCount, async () => (await connectSocketIo(url)).send('large.look', { large }));

    async function moveEverySecond() {
      for (let second = 0; second < SECONDS; second++) {
        view = await mover.send('large.move', { large, turn: view.turn, epoch: view.epoch });
        await sleep(1000);
      }
    }
    const idle = await playMazes(bystanders, { seconds: SECONDS / 2 });
    const [busy] = await Promise.all([playMazes(bystanders, { warmUp: 0, seconds: SECONDS }), moveEverySecond()]);
    logRun('isolation', busy);
    return formatTable([
      [`A move in another match, beside ${formatNumber(spectatorCount)} spectators`, 'Median', 'p99', 'Maximum'],
      ['The large match is idle', ...[idle.p50, idle.p99, idle.max].map(formatMs)],
      ['It moves once a second', ...[busy.p50, busy.p99, busy.max].map(formatMs)],
    ]);
  });
}
