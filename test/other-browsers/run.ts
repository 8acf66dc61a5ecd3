// Plays the main scenarios in Firefox and WebKitGTK: `npm run test:browsers [firefox] [webkit]`.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from '../../client/index.ts';
import { startServerProcess } from '../support/executable.ts';
import { createTempDirectory } from '../support/scratch.ts';
import { SCENARIOS } from './scenarios.ts';
import { BROWSERS, openBrowser } from './webdriver.ts';

// The browser and the server are ended by handlers of `exit`, which a signal alone would skip.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BROWSERS);
for (const name of names) {
  if (BROWSERS[name]?.command()) await playIn(name);
  else fail(`${name} did not run. It needs ${BROWSERS[name]?.needs ?? `to be ${Object.keys(BROWSERS).join(' or ')}`}.`);
}

function fail(message) {
  console.error(message);
  process.exitCode = 1;
}

async function playIn(name) {
  const data = createTempDirectory();
  const server = await startServerProcess(['--data', data.path]);
  const tab = await openBrowser(BROWSERS[name]);
  console.log(`${name} ${tab.version}`);

  for (const [title, scenario] of Object.entries(SCENARIOS)) {
    const others = [];
    const player = (options) => others[others.push(connect(server.url, options)) - 1];
    const open = async (path) => {
      await checkPage(tab);
      await tab.open(`${server.url}/${path}`);
    };
    async function photograph(moment) {
      const folder = process.env.MAZEMIND_SCREENSHOTS;
      if (folder) writeFileSync(join(folder, `${name}-${moment}.png`), await tab.screenshot());
    }
    try {
      await scenario({ tab, open, player, photograph });
      await checkPage(tab);
      console.log(`  ✓ ${title}`);
    } catch (error) {
      fail(`  ✗ ${title}\n    ${error.message}\n    The page says: ${await tab.text()}`);
    }
    for (const other of others) other.close();
  }

  await tab.close();
  await server.kill();
  data.remove();
}

async function checkPage(tab) {
  const errors = await tab.errors();
  if (errors.length > 0) throw new Error(`The page threw: ${errors.join('; ')}`);
}
