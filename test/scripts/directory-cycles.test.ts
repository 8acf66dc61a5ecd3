import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { findDirectoryCycles } from '../../scripts/directory-cycles.ts';
import { createTempDirectory } from '../support/scratch.ts';

test.each([
  ['no circle', 0, { 'a/1.ts': '../b/1.ts', 'b/1.ts': '../c/1.ts', 'a/2.ts': '../c/1.ts' }],
  ['a folder and its child', 1, { 'a/1.ts': './b/1.ts', 'a/b/2.ts': '../2.ts' }],
  ['two folders, through different children', 1, { 'a/x/1.ts': '../../b/x/1.ts', 'b/y/1.ts': '../../a/y/1.ts' }],
])('the check of folders’ imports on %s', (_name, cycles, files) => {
  const folder = createTempDirectory();
  onTestFinished(folder.remove);
  for (const [name, target] of Object.entries(files)) {
    mkdirSync(dirname(join(folder.path, name)), { recursive: true });
    writeFileSync(join(folder.path, name), `import { x } from '${target}';`);
  }
  expect(findDirectoryCycles([folder.path])).toHaveLength(cycles);
});
