// Rebuilds and restarts the server whenever a source changes. Open pages notice the new build and reload.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { watch } from 'node:fs';
import { root } from './shell.mjs';

const DEBOUNCE_MS = 100;
const startServer = () =>
  spawn(process.execPath, ['dist/mazemind.js', 'serve', ...process.argv.slice(2)], { stdio: 'inherit' });

async function rebuildAndRestart() {
  if (server.kill()) await once(server, 'exit');
  if (spawnSync(process.execPath, ['scripts/build.mjs'], { stdio: 'inherit' }).status === 0) server = startServer();
  else console.error('The build failed. Waiting for a change…');
}

process.chdir(root);
let server = startServer();
let restarts = Promise.resolve();
let debounceTimer;
// Directories are watched, not files, because editors save by replacing the file.
for (const directory of ['.', 'shared', 'server', 'client']) {
  watch(directory, { recursive: directory !== '.' }, (_event, name) => {
    if (directory === '.' && !name?.endsWith('.ts')) return;
    clearTimeout(debounceTimer);
    debounceTimer = setTimeout(() => {
      restarts = restarts.then(rebuildAndRestart);
    }, DEBOUNCE_MS);
  });
}
process.on('SIGTERM', () => {
  server.kill();
  process.exit();
});
