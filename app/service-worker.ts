import {
  addPlugins,
  getCacheKeyForURL,
  type PrecacheEntry,
  precacheAndRoute,
} from 'workbox-precaching';

/**
 * Serves one version of the site from a cache. A tab loads code on demand for as long as it is
 * open, so a new version takes over only when no other tab runs the old one.
 */

/** TypeScript's own types for workers cannot be loaded beside the DOM's. */
interface WorkerEvent {
  data?: unknown;
  source?: { postMessage(message: string): void };
  waitUntil(work: Promise<unknown>): void;
}
declare const self: {
  __WB_MANIFEST: PrecacheEntry[];
  registration: { scope: string };
  clients: {
    claim(): Promise<void>;
    matchAll(options: { includeUncontrolled: boolean }): Promise<{ url: string }[]>;
  };
  skipWaiting(): Promise<void>;
  addEventListener(type: 'activate' | 'message', listener: (event: WorkerEvent) => void): void;
};

const HOME = self.registration.scope;

precacheAndRoute(self.__WB_MANIFEST, { ignoreURLParametersMatching: [/./] });
addPlugins([
  {
    async fetchDidSucceed({ event, request, response }) {
      if (event.type === 'install' && isPage(request.url)) checkPage(await response.clone().text());
      return response;
    },
  },
]);

self.addEventListener('activate', (event) =>
  event.waitUntil(deleteFirstReleaseCaches().then(() => self.clients.claim())),
);

self.addEventListener('message', (event) => {
  if (event.data === 'take-over') event.waitUntil(takeOver(event));
});

async function takeOver({ source }: WorkerEvent): Promise<void> {
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  if (tabs.filter(({ url }) => isPage(url)).length <= 1) await self.skipWaiting();
  else source?.postMessage('other-tabs');
}

function isPage(url: string): boolean {
  return [HOME, `${HOME}index.html`].includes(url.split(/[?#]/)[0]);
}

/** The last script imports the others, so its name changes with any of them. */
function checkPage(html: string): void {
  const entry = [...html.matchAll(/<script[^>]+src="(\.\/assets\/[^"]+)"/g)].at(-1)?.[1];
  if (!entry || !getCacheKeyForURL(entry)) throw new Error('The page is of another version.');
}

/** 0.1.0 named its caches like this. Copies of the site under other paths keep theirs. */
async function deleteFirstReleaseCaches(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(`kasane ${HOME} `)) await caches.delete(name);
  }
}
