import { expect, test } from 'vitest';
import { createTestMatch } from '../../../server/matches/index.ts';
import { STICKS } from './serve-game.ts';

test('the same seed gives the same match', async () => {
  const game = { ...STICKS, setup: (context) => ({ ...STICKS.setup(context), secret: context.random() }) };
  const getSecret = async (seed) => (await createTestMatch(game, { seed })).state.secret;
  expect(await getSecret(1)).toBe(await getSecret(1));
  expect(await getSecret(1)).not.toBe(await getSecret(2));
});

test('the countdown is skipped, and deadlines and bots run in order as the clock advances', async () => {
  const game = {
    ...STICKS,
    countdownMs: 3000,
    setup: (context) => ({ ...STICKS.setup(context), refillAt: context.now + 1000 }),
    deadline: {
      at: ({ refillAt }) => refillAt,
      run: (state) => ({ ...state, count: 2 * state.count, refillAt: undefined }),
    },
  };
  const match = await createTestMatch(game, { bots: ['greedy'], now: 0 });
  expect(await match.move(0, 'take', { count: 1 })).toMatchObject({ count: 4, turn: 1, epoch: 0 });
  await match.advanceTime(2000);
  expect(match.getView(0)).toMatchObject({ count: (4 - 2) * 2, epoch: 1 });
  expect(match.now).toBe(5000);
});

test('it refuses what a server would, and has claims and resignations', async () => {
  const match = await createTestMatch(STICKS, { players: ['Ada', 'Bo'] });
  await expect(match.move(0, 'take', { count: 3 })).rejects.toMatchObject({ code: 'invalid' });
  await expect(match.move(1, 'take', { count: 1 })).rejects.toThrow('Wait for your turn.');
  await match.setOnline(0, false);
  await match.advanceTime(29_999);
  await expect(match.claim(1)).rejects.toMatchObject({ reason: 'match_claim_early' });
  await match.advanceTime(1);
  await match.claim(1);
  await match.resign(1);
  expect(match.getView().match).toMatchObject({ ending: 'abandoned', scores: [0, 1] });
});
