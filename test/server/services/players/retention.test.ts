import { pino } from 'pino';
import { expect, test, vi } from 'vitest';
import { Catalogue } from '../../../../server/services/players/catalogue.ts';
import { sweepIfDue } from '../../../../server/services/players/retention.ts';
import { emitResult } from '../../../../server/services/results/outbox.ts';
import { useEmbedded } from '../../../support/stores.ts';
import { useDatabase } from '../../../support/transact.ts';

test('the sweep spares running games and undelivered results, survives a failing game, and yields between games', async () => {
  const db = await useDatabase(useEmbedded())();
  const codes = ['BROKEN', 'OLD', 'RECENT', 'RUNNING', 'UNDELIVERED'];
  for (const code of codes) await db.transact(`note:${code}`, (tx) => tx.put('text', code));
  await db.transact('note:UNDELIVERED', (tx) => emitResult(tx, { seats: [], scores: [] }));
  const deletedCodes = [];
  const yieldedBefore = [];
  let hasYielded = true;
  const catalogue = new Catalogue(db);
  catalogue.add('note', {
    async describe(_, code) {
      yieldedBefore.push(hasYielded);
      hasYielded = false;
      setImmediate(() => {
        hasYielded = true;
      });
      if (code === 'BROKEN') throw new Error('broken');
      return { activeAt: code === 'RECENT' ? Date.now() : 0, isRunning: code === 'RUNNING' };
    },
    listPlayers: async () => [],
    delete: async (code) => deletedCodes.push(code),
  });
  const report = vi.fn();
  await sweepIfDue({ db, report, log: pino({ enabled: false }) }, catalogue, 1, new AbortController().signal);
  expect(deletedCodes).toEqual(['OLD']);
  expect(report.mock.calls).toEqual([[new Error('broken'), { game: 'note', code: 'BROKEN' }]]);
  expect(yieldedBefore).toEqual(codes.map(() => true));
});
