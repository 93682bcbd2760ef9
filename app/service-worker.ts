/**
 * Serves one version of the site, whole, from a cache. A tab loads code on demand for as long as it
 * is open, so a new version takes over only when no other tab runs the old one.
 * scripts/site/offline.ts compiles this file on its own, so it can import nothing.
 */

/** What the build puts before this code. */
declare const SITE: {
  version: string;
  /** The script that this version's page starts from. */
  entry: string;
  /** Every file but the page, with its subresource integrity. */
  files: Record<string, string>;
};

/** TypeScript's own types for workers cannot be loaded beside the DOM's. */
interface Extendable {
  waitUntil(work: Promise<unknown>): void;
}
interface Events {
  install: Extendable;
  activate: Extendable;
  message: Extendable & { data: unknown; source: { postMessage(message: string): void } };
  fetch: { request: Request; respondWith(response: Promise<Response>): void };
}
interface Scope {
  registration: { scope: string };
  clients: {
    claim(): Promise<void>;
    matchAll(options: { includeUncontrolled: boolean }): Promise<{ url: string }[]>;
  };
  skipWaiting(): Promise<void>;
  addEventListener<K extends keyof Events>(type: K, listener: (event: Events[K]) => void): void;
}

const worker = self as unknown as Scope;
const HOME = worker.registration.scope;
const PAGE = `${HOME}index.html`;
/** Copies of the site under other paths share the origin's caches. */
const FAMILY = `kasane ${HOME} `;
const CACHE = FAMILY + SITE.version;

worker.addEventListener('install', (event) => event.waitUntil(download()));

worker.addEventListener('activate', (event) =>
  event.waitUntil(forgetOlder().then(() => worker.clients.claim())),
);

worker.addEventListener('message', (event) => {
  const takeOver = async (): Promise<void> => {
    const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
    if (tabs.filter(({ url }) => fileOf(url) === PAGE).length <= 1) await worker.skipWaiting();
    else event.source.postMessage('other-tabs');
  };
  if (event.data === 'take-over') event.waitUntil(takeOver());
});

worker.addEventListener('fetch', (event) => {
  const { request } = event;
  const file = fileOf(request.url);
  const isOurs = file === PAGE || Object.hasOwn(SITE.files, file.slice(HOME.length));
  if (request.method !== 'GET' || !file.startsWith(HOME) || !isOurs) return;
  const cached = caches.match(file, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);
  event.respondWith(cached.then((response) => response ?? fetch(request)));
});

function fileOf(url: string): string {
  const file = url.split(/[?#]/)[0];
  return file === HOME ? PAGE : file;
}

/** Fails unless every file is this version's, as on a server that is halfway through a deploy. */
async function download(): Promise<void> {
  // Some hosts add to a page, so it is known by its script. Some redirect it, so it is wrapped anew.
  const page = await (await fetch(PAGE, { cache: 'no-cache' })).text();
  if (!page.includes(SITE.entry)) throw new Error('The page is of another version.');
  const cache = await caches.open(CACHE);
  await cache.addAll(
    Object.entries(SITE.files).map(
      ([path, integrity]) => new Request(HOME + path, { cache: 'no-cache', integrity }),
    ),
  );
  const headers = { 'Content-Type': 'text/html; charset=utf-8' };
  await cache.put(PAGE, new Response(page, { headers }));
}

async function forgetOlder(): Promise<void> {
  const names = await caches.keys();
  // Names come in order of creation, and a later one is a version that is still downloading.
  for (const name of names.slice(0, Math.max(0, names.indexOf(CACHE)))) {
    if (name.startsWith(FAMILY)) await caches.delete(name);
  }
}
