// Run with: node --test connect4.test.mjs
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createTestMatch } from 'mazemind/server';
import { connect4 } from './connect4.mjs';

/** Drops a disc in each of `columns`, for the two seats in turn. */
async function playColumns(columns) {
  const match = await createTestMatch(connect4, { seed: 1 });
  const firstSeat = match.state.toMove;
  for (const column of columns) await match.move(match.state.toMove, 'drop', { column: Number(column) });
  return { match, firstSeat };
}

for (const [direction, columns] of Object.entries({
  vertical: '0101010',
  horizontal: '0011332',
  'rising diagonal': '01122323353',
  'falling diagonal': '65544343313',
})) {
  test(`a ${direction} line of four wins`, async () => {
    const { match, firstSeat } = await playColumns(columns);
    assert.equal(match.getView().match.scores[firstSeat], 1);
    assert.equal(match.getView().match.scores[1 - firstSeat], 0);
  });
}

test('a full board without a line is a draw', async () => {
  const { match } = await playColumns('010101101010232323323232454545545454666666');
  assert.deepEqual(match.getView().match.scores, [0.5, 0.5]);
});

test('a move out of turn, or in a full column, is refused', async () => {
  const { match, firstSeat } = await playColumns('000000');
  await assert.rejects(match.move(1 - firstSeat, 'drop', { column: 1 }), /not your turn/);
  await assert.rejects(match.move(firstSeat, 'drop', { column: 0 }), /column is full/);
});

test('the bot blocks three in a column', async () => {
  const match = await createTestMatch(connect4, { seed: 1, players: ['Ada'], bots: ['easy'] });
  for (let count = 0; count < 3; count++) {
    await match.advanceTime(1000);
    await match.move(0, 'drop', { column: 0 });
  }
  await match.advanceTime(1000);
  assert.deepEqual(match.state.board[0], [0, 0, 0, 1]);
});
