import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../../../scripts/shell.mjs';
import { useEmbedded } from '../../../support/stores.ts';

/** A clone that is installed and built, with an `npm` that only empties node_modules and prints its argument. */
function createClone() {
  const directory = useEmbedded()().data;
  cpSync(join(root, 'scripts'), join(directory, 'scripts'), { recursive: true });
  for (const name of ['node_modules', 'dist']) mkdirSync(join(directory, name));
  writeFileSync(join(directory, 'npm'), '#!/bin/sh\nrm -r node_modules; mkdir node_modules; echo npm $1', {
    mode: 0o755,
  });
  return function runScript(version, script = 'ready') {
    const versionStub = `data:text/javascript,Object.defineProperty(process.versions,'node',{value:'${version}'})`;
    const env = { ...process.env, PATH: directory + delimiter + process.env.PATH };
    const args = ['--import', versionStub, join(directory, `scripts/${script}.mjs`)];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { env, encoding: 'utf8' });
    return [status, stdout.trim() || stderr];
  };
}

test('a Node outside the stated range is refused in one sentence, before anything is installed or built', () => {
  expect(JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).engines.node).toBe('^20.19 || >=22.12');
  const runScript = createClone();
  for (const version of ['20.18.3', '21.7.3', '22.11.0']) {
    expect(runScript(version)).toEqual([1, expect.stringMatching(`^Mazemind needs Node .*this is ${version}\\.\n$`)]);
  }
  for (const version of ['20.19.0', '22.12.0', '24.0.0']) expect(runScript(version)[0]).toBe(0);
});

test('packages are installed again when Node has changed, and only then', () => {
  const runScript = createClone();
  expect(runScript('22.11.0', 'build')[0]).toBe(1);
  expect([runScript('24.1.0'), runScript('24.1.5')]).toEqual([
    [0, 'npm ci'],
    [0, ''],
  ]);
});
