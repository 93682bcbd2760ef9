import { parse } from 'node:path';
import type { Plugin } from 'vite';

interface ModuleGraph {
  getModuleInfo(
    id: string,
  ): { isEntry: boolean; importers: string[]; dynamicImporters: string[] } | null;
}

const GLTF_READER =
  /src\/formats\/(gltf\/(?!write|chunks|vrm\/write)|json\/addresses|export-note|problems|scene\/(depth|transform|bind-pose|finite))/;

/**
 * Puts what loads at the start into one chunk for each set of threads that can run it. The bundler
 * would cut it further wherever a later chunk uses a part, and small files compress badly.
 */
export function firstChunks(): Plugin {
  const groups = [
    // Workers import three.js through this module, but use only the maths that it re-exports.
    { name: 'renderer', test: /three\.module\.js$/ },
    { debugName: 'threads', name: chunkOf },
    // The sample needs all of this at once, and other readers use a part each.
    { name: 'gltf', test: GLTF_READER },
  ];
  const codeSplitting = { groups, includeDependenciesRecursively: false };
  return {
    name: 'first-chunks',
    apply: 'build',
    config: () => ({ build: { rolldownOptions: { output: { codeSplitting } } } }),
  };
}

/** `radix-ui` and drei import all of their parts, so the graph does not show that these are used later. */
const USED_LATER = /@radix-ui\/react-(popover|tabs)\/|drei\/web\/Html/;

function chunkOf(id: string, graph: ModuleGraph): string | null {
  if (USED_LATER.test(id)) return null;
  if (threadsThatLoad(id, graph, 'at once').length === 0) return null;
  // A worker that imported one module from the page's own chunk would run all of it, and fail.
  return threadsThatLoad(id, graph, 'ever').sort().join('-');
}

function threadsThatLoad(id: string, graph: ModuleGraph, when: 'at once' | 'ever'): string[] {
  const threads: string[] = [];
  const above = new Set([id]);
  for (const each of above) {
    const module = graph.getModuleInfo(each);
    if (!module) continue;
    if (module.isEntry) threads.push(parse(each).name.replace('.worker', ''));
    const later = when === 'ever' ? module.dynamicImporters : [];
    for (const importer of [...module.importers, ...later]) above.add(importer);
  }
  return threads;
}
