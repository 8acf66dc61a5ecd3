import { expect, test } from 'vitest';
import { createOnce, deriveSeed, SHORT_CODE_LENGTH } from '../../../../server/engine/transactions/create.ts';
import { useEmbedded } from '../../../support/stores.ts';
import { useDatabase } from '../../../support/transact.ts';

const openDatabase = useDatabase(useEmbedded());
const SPACE = { game: 'note', letter: 'N' };

test('a seed creates one game, under a long code unless it is already stored under a short one', async () => {
  const db = await openDatabase();
  const createdCodes = [];
  const create = (space, key) => createOnce(db, space, deriveSeed(key), (_, code) => void createdCodes.push(code));
  const codes = [await create(SPACE, 'new'), await create({ ...SPACE, length: SHORT_CODE_LENGTH }, 'old')];
  expect(codes).toEqual([expect.stringMatching(/^N\w{12}$/), expect.stringMatching(/^N\w{5}$/)]);
  expect([await create(SPACE, 'new'), await create(SPACE, 'old')]).toEqual(codes);
  expect(createdCodes).toEqual(codes);
});
