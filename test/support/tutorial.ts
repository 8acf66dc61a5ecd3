import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';

const TUTORIAL = readFileSync(new URL('../../docs/bots.md', import.meta.url), 'utf8');

/** Saves one of the tutorial's programs in a directory, as its reader would, runs it, and returns its output. */
export async function runFromTutorial(file, directory, interpreter, args, timeout = 150_000) {
  const [, source] = new RegExp(`^\`\`\`\\w+ ${file}\\n(.*?)^\`\`\`$`, 'ms').exec(TUTORIAL);
  writeFileSync(join(directory, file), source);
  const { stdout } = await promisify(execFile)(interpreter, [file, ...args], { cwd: directory, timeout });
  return stdout;
}
