import type AmmoModule from 'ammo.js/wasm';
import { HeapImage } from './heap';

export type Ammo = typeof AmmoModule;

/**
 * One instance of ammo.js, for one simulation at a time. Its objects are never freed singly:
 * `clear` puts the whole heap back as it was at start-up. So nothing can leak, and every run finds
 * its objects at the same addresses, by which Bullet orders some of its work.
 */
export interface Bullet {
  ammo: Ammo;
  /** Invalidates every object made so far. */
  clear(): void;
  /** Hands the instance on to the next simulation. */
  release(): void;
}

/** An instance holds 16 MB, and takes some 50 ms to replace. */
const MOST_IDLE = 3;
const idle: Bullet[] = [];

/** Loads ammo.js, on first use, and lends an instance of it. */
export async function borrowBullet(): Promise<Bullet> {
  return idle.pop() ?? createBullet(await instantiate());
}

async function instantiate(): Promise<Ammo> {
  const { default: create } = await import('ammo.js/wasm');
  // The factory stores its result on `this`. Node finds the WebAssembly beside the package's
  // script, and the site has its own copy, which the bundler makes on seeing this URL.
  if (globalThis.process?.versions?.node) return (await create.call({}, {})) as Ammo;
  const url = new URL('ammo.js/ammo.wasm.wasm', import.meta.url);
  return (await create.call({}, { locateFile: () => url.href })) as Ammo;
}

function createBullet(ammo: Ammo): Bullet {
  const fresh = new HeapImage(ammo);
  const bullet: Bullet = {
    ammo,
    clear: () => fresh.restore(),
    release() {
      if (idle.length < MOST_IDLE && !idle.includes(bullet)) idle.push(bullet);
    },
  };
  return bullet;
}
