import { text } from '../../base/text';
import type { Editor } from '../state/editor';
import { notify } from '../state/notices';
import type { Autosave } from './autosave';

/** Lets the first project load before the site is cached. */
const START_MILLISECONDS = 1500;
const CHECK_MILLISECONDS = 60 * 60 * 1000;

/** Has the service worker cache the whole site, and offers each new version once it is complete. */
export function startOffline(editor: Editor, autosave: Autosave): void {
  // Where service workers are missing or blocked, the editor works as long as it is online.
  setTimeout(() => register(editor, autosave).catch(() => undefined), START_MILLISECONDS);
}

async function register(editor: Editor, autosave: Autosave): Promise<void> {
  const { serviceWorker } = navigator;
  const registration = await serviceWorker.register('service-worker.js');

  function offerUpdate(what = text`A new version of Kasane is ready.`): void {
    notify(editor, what, { offer: { label: text`Restart`, run: restart }, outlivesUndo: true });
  }

  async function restart(): Promise<void> {
    await autosave.flush();
    if (autosave.isAtRisk()) {
      return offerUpdate(text`Download the unsaved project before you restart Kasane.`);
    }
    if (!registration.waiting) return location.reload();
    serviceWorker.oncontrollerchange = () => location.reload();
    serviceWorker.onmessage = () =>
      offerUpdate(text`Close Kasane's other tabs before you restart it.`);
    registration.waiting.postMessage('take-over');
  }

  function check(): void {
    // The very first version also waits, for an instant, with nothing before it.
    if (registration.waiting && registration.active && serviceWorker.controller) offerUpdate();
  }

  function watch(): void {
    registration.installing?.addEventListener('statechange', check);
  }

  check();
  watch();
  registration.addEventListener('updatefound', watch);
  const look = (): Promise<unknown> => registration.update().catch(() => undefined);
  setInterval(look, CHECK_MILLISECONDS);
  // A download that the network cut short is taken up again too.
  window.addEventListener('online', () =>
    serviceWorker.register('service-worker.js').then(look, look),
  );
}
