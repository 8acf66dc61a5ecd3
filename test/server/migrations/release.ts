import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startProgram } from '../../support/program.ts';
import { findFreePort } from '../../support/scratch.ts';

/** The last commit that wrote format 2. */
const FORMAT_2_COMMIT = '55fab7e';

const LUA_DIRECTORY = 'server/engine/store/redis/lua';
const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const CACHE_DIRECTORY = join(ROOT, 'node_modules/.cache/mazemind');

/** Builds the format 2 release's server from git history with this checkout's dependencies, once. Returns its directory. */
export function buildRelease() {
  const directory = join(CACHE_DIRECTORY, FORMAT_2_COMMIT);
  if (existsSync(directory)) return directory;
  mkdirSync(CACHE_DIRECTORY, { recursive: true });
  const buildDirectory = mkdtempSync(`${directory}-`);
  const archive = execFileSync('git', ['archive', FORMAT_2_COMMIT], { cwd: ROOT, maxBuffer: 2 ** 26 });
  execFileSync('tar', ['-x', '-C', buildDirectory], { input: archive });
  execFileSync(process.execPath, [join(ROOT, 'node_modules/typescript/bin/tsc'), '--noCheck'], { cwd: buildDirectory });
  cpSync(join(buildDirectory, LUA_DIRECTORY), join(buildDirectory, 'dist', LUA_DIRECTORY), { recursive: true });
  // The server needs an index page to start. The tests open no page, so the unbuilt one is enough.
  cpSync(join(buildDirectory, 'client/web/index.html'), join(buildDirectory, 'dist/web/index.html'));
  renameSync(buildDirectory, directory);
  return directory;
}

/** Starts that release in its own process, with its store's clock `shiftMs` ahead. */
export async function startRelease(storeSettings, shiftMs = 0) {
  const port = await findFreePort();
  const script = fileURLToPath(new URL('release-server.mjs', import.meta.url));
  const args = [script, buildRelease(), port, shiftMs, JSON.stringify(storeSettings)];
  const program = await startProgram(process.execPath, args, /listening/);
  return { url: `http://127.0.0.1:${port}`, stop: program.stop };
}

export function getToken(player) {
  return `token-of-${player}`.padEnd(21, '-');
}
