// The whole game. Quick match, ratings, spectators, claiming and rematches come with `seats`.
import { defineGame } from 'mazemind/server';
import * as v from 'valibot';

const COLUMNS = [0, 1, 2, 3, 4, 5, 6];
const ROW_COUNT = 6;

/** The cells of a line of four that a disc of `seat` would complete in `column`. Each column lists its discs' seats. */
function findLine(board, column, seat) {
  const row = board[column].length;
  const steps = [{ dx: 0, dy: 1 }, ...[-1, 0, 1].map((dy) => ({ dx: 1, dy }))];
  for (const { dx, dy } of steps) {
    for (let start = -3; start <= 0; start++) {
      const line = [0, 1, 2, 3].map((index) => [column + (start + index) * dx, row + (start + index) * dy]);
      if (line.every(([x, y]) => (x === column && y === row) || board[x]?.[y] === seat)) return line;
    }
  }
}

const listFreeColumns = (board) => COLUMNS.filter((column) => board[column].length < ROW_COUNT);

export const connect4 = defineGame({
  name: 'connect4',
  seats: { min: 2, max: 2 },
  setup: ({ random }) => ({ board: COLUMNS.map(() => []), toMove: Math.floor(random() * 2) }),
  moves: {
    drop: {
      input: v.object({ column: v.picklist(COLUMNS) }),
      run(state, { column }, { seat, refuse }) {
        if (seat !== state.toMove) refuse('It is not your turn.');
        if (state.board[column].length === ROW_COUNT) refuse('That column is full.');
        state.line = findLine(state.board, column, seat);
        state.board[column].push(seat);
        if (!state.line) state.toMove = 1 - seat;
      },
    },
  },
  view: ({ board, toMove, line }) => ({ board, toMove, line }),
  getResult({ board, toMove, line }) {
    if (line) return { scores: toMove === 0 ? [1, 0] : [0, 1] };
    if (listFreeColumns(board).length === 0) return { scores: [0.5, 0.5] };
  },
  bots: {
    // It wins if it can, blocks if it must, and otherwise plays at random.
    easy({ board, toMove }, { seat, random }) {
      if (toMove !== seat) return;
      const free = listFreeColumns(board);
      const findWin = (player) => free.find((column) => findLine(board, column, player));
      const column = findWin(seat) ?? findWin(1 - seat) ?? free[Math.floor(random() * free.length)];
      return { move: 'drop', input: { column } };
    },
  },
  getPageUrl: (code) => `/#${code}`,
});
