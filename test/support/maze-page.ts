import { parseDirection } from '../../shared/games/maze/direction.ts';
import { chooseDirection } from '../../shared/games/maze/explorer.ts';
import { press } from './visitors.ts';

/** Routes through the classic maze. */
export const FATAL_ROUTE = 'SSSNEE';
export const BEST_ROUTE = 'EESESSW';

export async function enterMazeOnPage(page, name, description = '') {
  await page.getByLabel('Your name').fill(name);
  await page.getByLabel('Describe yourself').fill(description);
  await press(page, 'Enter the maze');
  await page.locator('.run').waitFor();
}

/** Presses the keys for a route such as `EES`, each after the answer to the last. */
export async function walkRouteOnPage(page, route) {
  await page.locator('.pad').waitFor();
  for (const direction of route) {
    await page.keyboard.press(direction);
    await page.locator('.pad .pressed').waitFor({ state: 'detached' });
  }
}

/** A scripted player enters a maze and walks a route. Returns their last view. */
export async function playRoute(client, maze, name, route = '', description = '') {
  let view = await client.send('maze.enter', { maze, name, description });
  for (const direction of route) view = await client.send('maze.move', { maze, direction });
  return view;
}

/** A token that a page has kept on its device. */
export function readPageToken(page) {
  return page.evaluate(() => localStorage.getItem('mazemind.token'));
}

/** Locates the button over a room of the map. `row` and `column` count from 1, as on the page. */
export function getRoomButton(page, row, column) {
  return page.getByRole('button', { name: `Row ${row}, column ${column}.` });
}

const REGION_PHRASES = { around: 'around', row: 'in this row', column: 'in this column', diagonals: 'diagonals' };

/** Parses the accessible labels of the map into the `Evidence` that `deduce` takes, plus the current `room`. */
export async function readMap(page) {
  const labels = await page.locator('.room-buttons > *').evaluateAll((rooms) => rooms.map((room) => room.ariaLabel));
  const rooms = labels.map((label, position) => {
    const parseNumber = (pattern) => Number(pattern.exec(label)?.[1] ?? 0);
    const parseSides = (pattern) =>
      (pattern.exec(label)?.[1].match(/north|east|south|west/g) ?? []).map(parseDirection);
    const region = Object.keys(REGION_PHRASES).find((name) => label.includes(REGION_PHRASES[name]));
    return {
      label,
      position,
      row: parseNumber(/^Row (\d+)/) - 1,
      column: parseNumber(/column (\d+)/) - 1,
      penalty: parseNumber(/takes (\d+)/) - parseNumber(/heals (\d+)/),
      clue: region && { region, traps: parseNumber(/(\d+) traps? /), treasure: parseNumber(/Treasure (\d+) away/) },
      dark: label.includes('It is dark'),
      doors: parseSides(/doors: (.*?)\./i),
      walls: parseSides(/Walls: (.*?)\./),
    };
  });
  const isExplored = ({ label }) => !label.includes('Unexplored');
  return {
    rows: rooms.at(-1).row + 1,
    columns: rooms.at(-1).column + 1,
    traps: Number.parseInt(await page.locator('.trap-count').innerText(), 10),
    // The rules state this for every generated maze.
    treasureIsSafe: true,
    map: rooms.filter(isExplored),
    givenClues: rooms
      .filter((room) => room.clue && !isExplored(room))
      .map(({ position, clue }) => ({ position, ...clue })),
    room: rooms.find(({ label }) => label.includes('You are here')),
  };
}

/** Publishes a 3 by 3 maze with all doors, traps at row 3, columns 1 and 2, and the treasure at row 3, column 3. */
export async function publishHall(author, roomOverrides = {}) {
  const doors = ['ES', 'ESW', 'SW', 'NES', 'NESW', 'NSW', 'NE', 'NEW', 'NW'];
  const rooms = doors.map((sides, position) => ({
    description: 'Stone.',
    penalty: position === 6 || position === 7 ? 50 : 2,
    doors: [...sides],
    ...(position === 8 && { treasure: 100 }),
    ...roomOverrides[position],
  }));
  const definition = { title: 'Hall', rows: 3, columns: 3, clues: true, rooms };
  return (await author.send('maze.create', { definition })).maze;
}

/** A scripted player plays until they win or have used three lives. At each move they ignore the clues with chance `guessRate`. */
export async function playWithSkill(client, code, name, guessRate, random) {
  let view = await client.send('maze.look', { maze: code });
  const { maze } = view;
  while (view.kind !== 'victory' && !(view.kind === 'death' && view.you.lives === 3)) {
    if (view.kind === 'room') {
      const evidence = random() < guessRate ? { ...view, traps: undefined } : view;
      view = await client.send('maze.move', { maze, direction: chooseDirection(evidence, random) });
    } else view = await client.send('maze.enter', { maze, name });
  }
  return view;
}
