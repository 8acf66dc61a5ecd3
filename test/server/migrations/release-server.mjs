// Serves a built release with the game `tally`, with its store's clock `shiftMs` ahead.
//   node release-server.mjs RELEASE_DIRECTORY PORT SHIFT_MS STORE_SETTINGS_JSON
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { TALLY } from './tally.mjs';

const [releaseDirectory, port, shiftMs, storeSettings] = process.argv.slice(2);
const library = join(releaseDirectory, 'dist/server/library/index.js');

const getRealTime = Date.now;
Date.now = () => getRealTime() + Number(shiftMs);
const { Redis } = createRequire(library)('ioredis');
Redis.prototype.time = async () => [Math.floor(Date.now() / 1000), (Date.now() % 1000) * 1000];

const { createMazemind, defineGame } = await import(library);
const server = createServer();
await createMazemind({ server, games: [defineGame(TALLY)], ...JSON.parse(storeSettings) });
server.listen(Number(port), '127.0.0.1', () => console.log('listening'));
