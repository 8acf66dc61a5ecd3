import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { AdmissionQueue } from '../../../../server/engine/runtime/admission-queue.ts';

test('a backlog starts in its order, 200 commands in each iteration of the event loop', async () => {
  const queue = new AdmissionQueue();
  const started = [];
  async function admit(number) {
    const admission = queue.enter();
    if (admission) await admission;
    started.push(number);
  }
  const numbers = Array.from({ length: 700 }, (_, number) => number);
  const counts = [];
  for (const arrivals of [numbers.slice(0, 450), numbers.slice(450, 650), [], numbers.slice(650)]) {
    arrivals.forEach(admit);
    counts.push(started.length);
    await setImmediate();
  }
  expect(counts).toEqual([200, 400, 600, 700]);
  expect(started).toEqual(numbers);
});
