// Installs the peer's packages, which a normal install never fetches.
import { existsSync, readFileSync } from 'node:fs';
import { run } from '../../scripts/shell.mjs';

function readManifest(directory) {
  const file = new URL(`peers/${directory}package.json`, import.meta.url);
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
}

const dependencies = Object.entries(readManifest('').dependencies);
if (dependencies.some(([name, version]) => readManifest(`node_modules/${name}/`).version !== version)) {
  run('cd test/bench/peers && npm install --ignore-scripts --no-audit');
}
