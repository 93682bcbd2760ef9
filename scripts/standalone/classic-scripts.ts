import type { Plugin, Rolldown } from 'vite';

type Chunk = Rolldown.OutputChunk;

/** The global object, where three.js and Zod keep things on it that another copy would find. */
const SHARED_GLOBALS = /\b(window|globalThis)(?=\)?\.__(THREE__|zod_))/g;

/** How the bundler writes a dynamic import in CommonJS. */
const DYNAMIC_IMPORT = /Promise\.resolve\(\)(?=\.then\(\(\) => [^;]*?require\(("[^"]+")\))/g;

/**
 * Turns a CommonJS build into classic scripts that touch no global. Each entry holds all that it
 * needs to start. Every other chunk is a script of its own, fetched when it is first imported, so
 * unlike a module it needs neither CORS nor a correct MIME type.
 *
 * `bases` gives, for each entry, an expression for the address that the chunks lie beside.
 */
export function classicScripts(bases: Record<string, string>): Plugin {
  return {
    name: 'classic-scripts',
    transform: (code, id) =>
      /node_modules\/(three|zod)\//.test(id)
        ? { code: code.replace(SHARED_GLOBALS, 'kasaneGlobals'), map: null }
        : undefined,
    renderChunk: (code) => code.replace(DYNAMIC_IMPORT, 'require.load($1)'),
    generateBundle(_, bundle) {
      const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
      const factories = new Map(chunks.map((chunk) => [chunk, factoryOf(chunk)]));
      const needsOf = (first: Chunk): Chunk[] => {
        const needed = new Set([first]);
        for (const { imports } of needed)
          for (const name of imports) needed.add(bundle[name] as Chunk);
        return [...needed];
      };
      const entries = chunks.filter(({ isEntry }) => isEntry);
      for (const chunk of chunks) {
        if (
          chunk.dynamicImports.some(
            (name) => name !== chunk.fileName && !chunk.code.includes(`require.load(\`./${name}\``),
          )
        )
          this.error(`A dynamic import in ${chunk.fileName} was not recognised.`);
        const inside = chunk.isEntry ? needsOf(chunk) : [];
        const lazy = chunks.filter((other) => !other.isEntry && !inside.includes(other));
        const table = lazy.map((other) => [
          idOf(other),
          needsOf(other)
            .filter((need) => lazy.includes(need))
            .map(idOf),
        ]);
        const own = inside.map((part) => `${JSON.stringify(idOf(part))}:${factories.get(part)}`);
        chunk.code = chunk.isEntry
          ? `(${start})(${bases[chunk.fileName]},{${own}},${JSON.stringify(Object.fromEntries(table))},${JSON.stringify(idOf(chunk))});\n`
          : `document.currentScript.factory=${factories.get(chunk)};\n`;
        chunk.code = markAsUtf8(chunk.code);
      }
      const isInEveryEntry = (chunk: Chunk): boolean =>
        entries.every((entry) => needsOf(entry).includes(chunk));
      for (const { fileName } of chunks.filter(isInEveryEntry)) delete bundle[fileName];
    },
  };
}

const idOf = ({ fileName }: Chunk): string => `./${fileName}`;

const factoryOf = ({ code }: Chunk): string =>
  `function(exports,require,module,kasaneGlobals,define){"use strict";${code}\n}`;

/** A classic script is read in its page's encoding, unless a byte order mark says otherwise. */
const markAsUtf8 = (code: string): string => `\uFEFF${code}`;

type Factory = (
  exports: object,
  require: (id: string) => object,
  module: object,
  globals: object,
) => void;

/** The loader at the head of each entry. It is written there as text, so it uses nothing around it. */
function start(
  base: string | URL,
  factories: Record<string, Factory>,
  needs: Record<string, string[]>,
  entry: string,
): void {
  const modules: Record<string, { exports: object }> = {};
  const fetches: Record<string, Promise<void>> = {};
  const globals = {};
  const fetchScript = (id: string): Promise<void> =>
    new Promise((resolve, reject) => {
      const script: HTMLScriptElement & { factory?: Factory } = document.createElement('script');
      script.src = new URL(id, base).href;
      script.onload = script.onerror = () => {
        script.remove();
        if (script.factory) factories[id] = script.factory;
        else delete fetches[id];
        if (script.factory) resolve();
        else
          reject(
            new Error(`${script.src} could not be loaded. Keep all of Kasane's files together.`),
          );
      };
      document.head.append(script);
    });
  const run = (id: string): object => {
    if (!modules[id]) {
      modules[id] = { exports: {} };
      factories[id](modules[id].exports, run, modules[id], globals);
    }
    return modules[id].exports;
  };
  run.load = (id: string) =>
    Promise.all(
      (needs[id] ?? []).map((need) => {
        fetches[need] ??= fetchScript(need);
        return fetches[need];
      }),
    );
  run(entry);
}
