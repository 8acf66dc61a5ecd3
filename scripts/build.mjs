// Compiles the server, the client library and the web pages into dist.
import fs from 'node:fs';
import { checkNode } from './node-version.mjs';
import { root, run } from './shell.mjs';

checkNode();
process.chdir(root);
fs.rmSync('dist', { recursive: true, force: true });
run('node node_modules/typescript/bin/tsc');
// Under any other NODE_ENV, Vite would put development code into the pages.
run('node node_modules/vite/bin/vite.js build --logLevel warn', { NODE_ENV: 'production' });
run('node node_modules/vite/bin/vite.js build --logLevel warn --config client/vite.config.mjs');
fs.cpSync('server/engine/store/redis/lua', 'dist/server/engine/store/redis/lua', { recursive: true });
fs.chmodSync('dist/mazemind.js', 0o755);
// Written last, so that a build that was cut short counts as stale.
fs.writeFileSync('dist/.built', '');
