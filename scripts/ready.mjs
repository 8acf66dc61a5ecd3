// Installs and builds whatever is missing or older than its sources. It must run with nothing installed.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { checkNode, hasNodeChanged } from './node-version.mjs';
import { root, run } from './shell.mjs';

const SOURCES = ['mazemind.ts', 'shared', 'server', 'client', 'tsconfig.json', 'vite.config.ts', 'package-lock.json'];

function getModifiedTime(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return 0;
  if (!stats.isDirectory()) return stats.mtimeMs;
  return Math.max(stats.mtimeMs, ...readdirSync(path).map((name) => getModifiedTime(join(path, name))));
}

checkNode();
process.chdir(root);
if (hasNodeChanged() || getModifiedTime('node_modules/.package-lock.json') < getModifiedTime('package-lock.json')) {
  console.error('Installing packages…');
  run('npm ci --include=dev --ignore-scripts --no-audit');
  checkNode();
}
if (getModifiedTime('dist/.built') < Math.max(...SOURCES.map(getModifiedTime))) {
  console.error('Building…');
  run('node scripts/build.mjs');
}
