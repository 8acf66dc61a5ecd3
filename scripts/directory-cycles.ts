// Part of `npm run lint`: fails if directories of the source import each other in a cycle. Biome sees only files' cycles.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';

const IMPORT = /(?:from |import\(?\s*|module )'(\.[^']*)'/g;

/** By directory, the other directories that it imports from, each with one file that does so. */
type Imports = Map<string, Map<string, string>>;

/** Each cycle as lines of the form `FILE imports from DIRECTORY`. */
export function findDirectoryCycles(roots: string[]): string[][] {
  const imports = readImports(roots);
  const cycles: string[][] = [];
  const done = new Set<string>();
  function visitDirectory(directory: string, path: string[]): void {
    if (done.has(directory)) return;
    if (path.includes(directory)) {
      const cyclePath = [...path.slice(path.indexOf(directory)), directory];
      cycles.push(
        cyclePath.slice(1).map((to, at) => `${imports.get(cyclePath[at] ?? '')?.get(to)} imports from ${to}`),
      );
      return;
    }
    for (const next of imports.get(directory)?.keys() ?? []) visitDirectory(next, [...path, directory]);
    done.add(directory);
  }
  for (const directory of imports.keys()) visitDirectory(directory, []);
  return cycles;
}

function readImports(roots: string[]): Imports {
  const imports: Imports = new Map();
  const files = roots.flatMap((root) => readdirSync(root, { recursive: true }).map((name) => join(root, String(name))));
  for (const file of files.filter((name) => /\.(tsx?|css)$/.test(name))) {
    for (const [, target = ''] of readFileSync(file, 'utf8').matchAll(IMPORT)) {
      for (const [from, to] of listEdges(dirname(file), dirname(join(dirname(file), target)))) {
        imports.set(from, (imports.get(from) ?? new Map()).set(to, file));
      }
    }
  }
  return imports;
}

/** An import links two directories, and also the two sibling directories that hold them, which are marked by a closing slash. */
function listEdges(from: string, to: string): [from: string, to: string][] {
  if (from === to) return [];
  const steps = relative(from, to).split(sep);
  const ups = steps.filter((step) => step === '..');
  const down = steps[ups.length];
  if (ups.length === 0 || !down) return [[from, to]];
  return [
    [from, to],
    [join(from, ...ups.slice(1)) + sep, join(from, ...ups, down) + sep],
  ];
}

if (process.argv[1] === import.meta.filename) {
  const cycles = findDirectoryCycles(['shared', 'server', 'client']);
  for (const cycle of cycles) console.error(['Directories import each other in a cycle:', ...cycle].join('\n  '));
  process.exitCode = cycles.length > 0 ? 1 : 0;
}
