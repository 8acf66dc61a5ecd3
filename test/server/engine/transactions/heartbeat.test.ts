import fc from 'fast-check';
import { expect, test } from 'vitest';
import { computeNextHeartbeat, SETTLE_MS } from '../../../../server/engine/transactions/heartbeat.ts';
import { DAY, HOUR } from '../../../support/games.ts';

const START = Date.UTC(2026, 5, 1);

/** One machine, whose clock can be wrong and whose server can be stopped. Times are given from its start. */
function createMachine() {
  let elapsedMs = 0;
  let heartbeat = computeNextHeartbeat(undefined, { serverId: 'a', systemTime: START, countedTime: undefined });
  function sendHeartbeat(ms, isRestart) {
    elapsedMs += ms;
    const countedTime = isRestart ? undefined : heartbeat.at + heartbeat.rewound + ms;
    heartbeat = computeNextHeartbeat(heartbeat, {
      serverId: 'a',
      systemTime: START + elapsedMs + self.wrongBy,
      countedTime,
    });
  }
  const self = {
    wrongBy: 0,
    serve(ms) {
      for (let remainingMs = ms; remainingMs > 0; remainingMs -= 1000) sendHeartbeat(1000, false);
    },
    restartAfter: (ms) => sendHeartbeat(ms, true),
    now() {
      const { at, lost, rewound, unsettled } = heartbeat;
      const settled = at - START;
      return { wall: settled + unsettled, game: settled - lost, settled, timers: settled + rewound };
    },
  };
  return self;
}

test('a restart of four seconds is excluded from game time', () => {
  const server = createMachine();
  server.restartAfter(4000);
  expect(server.now()).toEqual({ wall: 4000, game: 0, settled: 4000, timers: 4000 });
});

test.each([-HOUR, DAY])('a change of %i ms that lasts for minutes is accepted, and games do not notice', (change) => {
  const server = createMachine();
  server.wrongBy = change;
  server.serve(SETTLE_MS);
  expect(server.now().wall).toBe(SETTLE_MS);
  server.serve(1000);
  const game = SETTLE_MS + 1000;
  expect(server.now()).toEqual({
    wall: game + change,
    game,
    settled: game + change,
    timers: game + Math.max(0, change),
  });
});

test('after a night’s sleep the date is right at once, and settles within minutes', () => {
  const server = createMachine();
  server.restartAfter(DAY);
  expect(server.now()).toEqual({ wall: DAY, game: 0, settled: 0, timers: 0 });
  server.serve(SETTLE_MS);
  expect(server.now()).toMatchObject({ wall: DAY + SETTLE_MS, game: SETTLE_MS, settled: DAY + SETTLE_MS });
});

test('a start under a clock that is a day ahead settles nothing, and correcting it takes effect at once', () => {
  const server = createMachine();
  server.wrongBy = DAY;
  server.restartAfter(0);
  server.serve(2000);
  expect(server.now().settled).toBe(2000);
  server.wrongBy = 0;
  server.serve(1000);
  expect(server.now()).toEqual({ wall: 3000, game: 3000, settled: 3000, timers: 3000 });
});

test('whatever the system clock does, game time is the time served and timers never go back', () => {
  const step = fc.record({
    wrongBy: fc.constantFrom(0, -HOUR, DAY, -DAY, 30_000),
    downMs: fc.constantFrom(undefined, 5000, DAY),
    seconds: fc.integer({ min: 1, max: 400 }),
  });
  fc.assert(
    fc.property(fc.array(step, { maxLength: 6 }), (steps) => {
      const server = createMachine();
      let served = 0;
      for (const { wrongBy, downMs, seconds } of steps) {
        const before = server.now();
        server.wrongBy = wrongBy;
        if (downMs) server.restartAfter(downMs);
        server.serve(seconds * 1000);
        served += seconds * 1000;
        expect(server.now().game).toBe(served);
        expect(server.now().timers).toBeGreaterThanOrEqual(before.timers + seconds * 1000);
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});
