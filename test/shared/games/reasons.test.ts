import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PLAYER_REASONS } from '../../../shared/engine/reasons.ts';
import { createRefusal, fromWireError, toWireError } from '../../../shared/engine/refusal.ts';
import { REASONS } from '../../../shared/games/reasons.ts';

const SHARED = new URL('../../../shared/', import.meta.url);

test('REASONS has every declared reason, and no reason is declared twice', async () => {
  const files = readdirSync(SHARED, { recursive: true }).filter((file) => /reasons\.ts$/.test(file));
  const modules = await Promise.all(files.map((file) => import(new URL(file, SHARED).href)));
  const tables = modules.flatMap(Object.entries).filter(([name]) => name.endsWith('_REASONS'));
  expect(tables.flatMap(([, table]) => Object.keys(table)).sort()).toEqual(Object.keys(REASONS).sort());
});

test('a parameter is inserted literally, and survives the wire', () => {
  const parameters = { field: 'name', word: '$& {field}' };
  const wireError = JSON.parse(JSON.stringify(toWireError(createRefusal(PLAYER_REASONS, 'profanity', parameters))));
  expect(fromWireError(wireError)).toMatchObject({
    code: 'invalid',
    reason: 'profanity',
    parameters,
    message: 'That name has a word that is not allowed here: “$& {field}”.',
  });
});
