// Checks Node before anything else runs. Node 12 must be able to read this, and the scripts that import it.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.mjs';

const INSTALL_RECORD = join(root, 'node_modules', '.installed-with');
const [major, minor] = process.versions.node.split('.').map(Number);

/** npm chooses native packages by these, and silently leaves out any that do not suit. */
const CURRENT_RUNTIME = `${major}.${minor} ${process.platform} ${process.arch}`;

/** Ends the script if this Node is outside the range in package.json's `engines`. */
export function checkNode() {
  // Recorded before the check, so that packages installed by an unsupported Node are replaced later.
  if (existsSync(join(root, 'node_modules')) && !existsSync(INSTALL_RECORD))
    writeFileSync(INSTALL_RECORD, CURRENT_RUNTIME);
  if ((major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22) return;
  console.error(`Mazemind needs Node 22.12 or newer, or Node 20 from 20.19, and this is ${process.versions.node}.`);
  process.exit(1);
}

export function hasNodeChanged() {
  return existsSync(INSTALL_RECORD) && readFileSync(INSTALL_RECORD, 'utf8') !== CURRENT_RUNTIME;
}
