import { expect, onTestFinished, test } from 'vitest';
import { startServerProcess, toStoreArgs } from '../support/executable.ts';
import { BEST_ROUTE, enterMazeOnPage, FATAL_ROUTE, walkRouteOnPage } from '../support/maze-page.ts';
import { describeOnBothStores } from '../support/stores.ts';
import { expectText, OUTAGE, press, useVisitors } from '../support/visitors.ts';

const visit = useVisitors();

describeOnBothStores((emptyStore) => {
  test('three play, one dies, one wins, the board shows the record, and kill -9 changes nothing', async () => {
    const server = await startServerProcess(toStoreArgs(emptyStore()));
    onTestFinished(() => server.kill());
    const paths = ['/m/classic', '/m/classic', '/m/classic', '/board'];
    const pages = await Promise.all(paths.map((path) => visit(server, path, { tolerate: OUTAGE })));
    const [ada, bo, cy, board] = pages;
    expect(await ada.evaluate(() => isSecureContext)).toBe(false);

    await expectText(board, '.heading').toMatch(/^Maze of the day/i);

    await Promise.all([
      enterMazeOnPage(ada, 'Ada', 'Reads every sign'),
      enterMazeOnPage(bo, 'Bo'),
      enterMazeOnPage(cy, 'Cy'),
    ]);
    await expectText(cy, '.roster').toContain('Ada 100 Reads every sign');
    await walkRouteOnPage(ada, BEST_ROUTE[0]);
    await walkRouteOnPage(cy, 'E');
    await expectText(cy, '.room-mates .roster').toBe('Ada 94 Reads every sign');
    await expect.poll(() => cy.locator('.token').count()).toBe(3);

    await walkRouteOnPage(bo, FATAL_ROUTE);
    await expectText(bo, '.ending').toContain('You died');
    await expectText(cy, '.feed').toBe('Bo died');
    expect(await cy.locator('.graves').count()).toBe(1);
    await walkRouteOnPage(ada, BEST_ROUTE.slice(1));
    await expectText(ada, '.ending').toMatch(/Congratulations!.* 44 health \+ 100 treasure = 144 score .*only winner/);
    await expectText(board, '.high-score').toContain('144 of 144 possible Ada');
    await expectText(board, '.feed').toBe('Ada won 144 Bo died');

    await server.kill('SIGKILL');
    for (const page of pages) await expectText(page, '.status').toBe('reconnecting');
    // Only the first of these is kept: nobody wants to come back to a run that was played blind.
    for (const key of ['ArrowRight', 'ArrowRight', 'ArrowRight']) await cy.keyboard.press(key);
    await expectText(cy, 'body').toContain('Your move east will be made when it is back.');
    await server.start();
    for (const page of pages) await expectText(page, '.status').toBe('online');

    await expectText(cy, '.vitals').toBe('80');
    await expectText(ada, '.ending').toContain('144 score');
    await press(bo, 'Try again');
    await expectText(board, '.roster').toMatch(/^(Cy 80 Bo 100|Bo 100 Cy 80)$/);
    await expectText(board, '.rank-list').toBe('1 Ada 144');
    await board.reload();
    await expectText(board, '.feed').toBe('Ada won 144 Bo died');
    await expectText(board, '.totals').toBe('2 inside 1 victory 1 death');
  });
});
