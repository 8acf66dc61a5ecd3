import { resolve } from 'node:path';

const ENTRY_ID = resolve('client/web/index.html').replaceAll('\\', '/');

interface ModuleGraph {
  getModuleInfo(id: string): { importedIds: string[] } | null;
}

/**
 * Returns a function that assigns every static import of the entry point to one chunk. By default the bundler splits
 * off what lazy chunks share with it, into small files that compress far worse.
 */
export function createChunkSelector(): (id: string, graph: ModuleGraph) => string | undefined {
  let firstLoadIds: Set<string> | undefined;
  return (id, graph) => {
    firstLoadIds ??= collectStaticImports(graph);
    return firstLoadIds.has(id) ? 'site' : undefined;
  };
}

function collectStaticImports(graph: ModuleGraph): Set<string> {
  const ids = new Set([ENTRY_ID]);
  for (const id of ids) for (const importedId of graph.getModuleInfo(id)?.importedIds ?? []) ids.add(importedId);
  return ids;
}
