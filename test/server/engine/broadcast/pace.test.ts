import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { flushBetweenCommands, getNextSliceEnd } from '../../../../server/engine/broadcast/pace.ts';
import { Workload } from '../../../../server/engine/runtime/workload.ts';

/** How long a tick takes, when every pause is like this one and a write takes 7 µs. */
function simulateTickMs(total, { pauseMs, idleMs, hasCommands }) {
  let elapsedMs = 0;
  for (let sent = 0; sent < total; ) {
    elapsedMs += pauseMs;
    const endIndex = Math.min(total, getNextSliceEnd({ sent, total, elapsedMs, idleMs, hasCommands }));
    elapsedMs += (endIndex - sent) * 0.007;
    sent = endIndex;
  }
  return elapsedMs;
}

test.each([
  ['no commands', { pauseMs: 0.02, idleMs: 0, hasCommands: false }],
  ['commands that wait for a distant store', { pauseMs: 2, idleMs: 1.2, hasCommands: true }],
])('with %s, 4,000 viewers get their frames within a tick', (_, pause) => {
  expect(simulateTickMs(4000, pause)).toBeLessThan(100);
});

test.runIf(availableParallelism() > 1)(
  'commands that leave only short gaps slow frames little while there is idle time',
  () => {
    expect(simulateTickMs(4000, { pauseMs: 1, idleMs: 0.6, hasCommands: false })).toBeLessThan(130);
  },
);

test.each([500, 4000, 10_000])('on a full core, the frames of %i viewers slow down, to 250 ms at most', (viewers) => {
  const ms = simulateTickMs(viewers, { pauseMs: 5, idleMs: 0, hasCommands: true });
  expect(ms).toBeGreaterThan(200);
  expect(ms).toBeLessThanOrEqual(250);
});

test.each([[false], [true]])('each viewer is flushed once, in slices (a command never ends: %s)', async (isStuck) => {
  const workload = new Workload();
  if (isStuck) workload.begin();
  const flushed = [];
  const numbers = Array.from({ length: 1000 }, (_, number) => number);
  const viewers = numbers.map((number) => ({ flush: () => flushed.push(number) }));
  const tick = flushBetweenCommands(viewers, workload);
  expect(flushed.length).toBeGreaterThan(0);
  expect(flushed.length).toBeLessThan(20);
  await tick;
  expect(flushed).toEqual(numbers);
});

test('a wait for no commands ends with the last of them', async () => {
  const workload = new Workload();
  workload.begin();
  workload.begin();
  let isOver = false;
  const waiting = workload.waitUntilIdle().then(() => (isOver = true));
  workload.end();
  await setImmediate();
  expect(isOver).toBe(false);
  workload.end();
  expect(await waiting).toBe(true);
});

test('whoever awaitsAnswer an answer is flushed last, and is not left out', async () => {
  const flushed = [];
  const numbers = Array.from({ length: 30 }, (_, number) => number);
  const awaitsAnswer = (number) => number % 10 === 0;
  const outputs = numbers.map((number) => ({ awaitsAnswer: awaitsAnswer(number), flush: () => flushed.push(number) }));
  await flushBetweenCommands(outputs, new Workload());
  expect(flushed).toEqual([...numbers.filter((number) => !awaitsAnswer(number)), 0, 10, 20]);
});
