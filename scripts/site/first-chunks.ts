import { parse } from 'node:path';
import type { Plugin } from 'vite';

interface ModuleGraph {
  getModuleInfo(id: string): { isEntry: boolean; importers: string[] } | null;
}

/**
 * Puts what loads at the start into one chunk for each set of threads that runs it. The bundler
 * would cut it further wherever a later chunk uses a part, and small files compress badly.
 */
export function firstChunks(): Plugin {
  const groups = [
    // Workers import three.js through this module, but use only the mathematics that it passes on.
    { name: 'renderer', test: /three\.module\.js$/ },
    {
      debugName: 'threads',
      name: (id: string, graph: ModuleGraph) =>
        entriesThatImport(id, graph).sort().join('-') || null,
    },
  ];
  const codeSplitting = { groups, includeDependenciesRecursively: false };
  return {
    name: 'first-chunks',
    apply: 'build',
    config: () => ({ build: { rolldownOptions: { output: { codeSplitting } } } }),
  };
}

/** The names of the entries that reach a module through static imports alone. */
function entriesThatImport(id: string, graph: ModuleGraph): string[] {
  const names: string[] = [];
  const above = new Set([id]);
  for (const each of above) {
    const module = graph.getModuleInfo(each);
    if (module?.isEntry) names.push(parse(each).name.replace('.worker', ''));
    for (const importer of module?.importers ?? []) above.add(importer);
  }
  return names;
}
