import { getCoordinates } from '../../shared/games/maze/maze.ts';
import { connectPlayer } from './clients.ts';
import { readPageToken } from './maze-page.ts';
import { chooseTeamMove } from './team-player.ts';

const DIRECTION_KEYS = { N: 'ArrowUp', E: 'ArrowRight', S: 'ArrowDown', W: 'ArrowLeft' };
const MARK_KEYS = { safe: 'o', trap: 'x' };

/**
 * Plays the seats of `pages` in turn by keyboard, and returns the last view. Each page's own player, on a second
 * connection to `server`, supplies the view to reason from. `beforeMove` is awaited with the count of moves so far.
 */
export async function playTeamPages(server, pages, team, beforeMove = () => {}) {
  const twins = await Promise.all(
    pages.map(async (page) => connectPlayer(server.url, { token: await readPageToken(page) })),
  );
  for (let moveCount = 0, index = 0; ; index = (index + 1) % pages.length) {
    const twin = twins[index];
    const view = await twin.send('team.look', { team });
    if (view.match.status === 'over') return view;
    const next = chooseTeamMove(view);
    if (next) {
      await beforeMove(moveCount++);
      await pressMove(pages[index], view, next.input);
      const isMarked = ({ position }) => position === next.input.position;
      await twin.until(
        'team',
        team,
        ({ turn, marks, rooms }) => turn > view.turn || [...marks, ...rooms].some(isMarked),
      );
    } else if (pages.length === 1) {
      await twin.until('team', team, ({ seq }) => seq > view.seq);
    }
  }
}

async function pressMove(page, view, { direction, position, mark }) {
  const rooms = page.locator('.room-buttons rect');
  const { row, column } = getCoordinates(view, view.position);
  await page.getByRole('group', { name: `row ${row + 1}, column ${column + 1}` }).waitFor();
  await page.locator('.pad .pressed').waitFor({ state: 'detached' });
  if (mark) return rooms.nth(position).press(MARK_KEYS[mark]);
  await page.locator('main').press(DIRECTION_KEYS[direction]);
}
