/** What one tab has open. No tab may delete it, because that tab's undo steps may need it. */
export interface Claim {
  id: string;
  hashes: string[];
}

export interface Claims {
  /** Replaces this tab's last claim. */
  set(claim: Claim): Promise<void>;
  /** Those of every open tab, this one included. */
  all(): Promise<Claim[]>;
}

const PREFIX = 'kasane-claim';

/**
 * A claim is the name of a Web Lock, so it ends with its tab, even one that is killed. Where there
 * are no locks, as on plain HTTP, a tab knows only its own claim.
 */
export function createClaims(): Claims {
  let own: Claim[] = [];
  let release = async (): Promise<unknown> => undefined;
  return {
    async set(claim) {
      own = [claim];
      const last = release;
      const next = acquireLock([PREFIX, claim.id, ...claim.hashes].join(' '));
      release = async () => (await next)();
      // The new lock comes first, so that there is no instant without one.
      await next;
      await last();
    },
    async all() {
      const locks = await globalThis.navigator?.locks?.query().catch(() => undefined);
      const held = (locks?.held ?? []).flatMap(({ name = '' }) => {
        const [prefix, id, ...hashes] = name.split(' ');
        return prefix === PREFIX ? [{ id, hashes }] : [];
      });
      return [...own, ...held];
    },
  };
}

/** Resolves, once the lock is held or refused, to a function that releases it. */
function acquireLock(name: string): Promise<() => Promise<unknown>> {
  return new Promise((resolve) => {
    const refused = (): void => resolve(async () => undefined);
    const locks = globalThis.navigator?.locks;
    if (!locks) return refused();
    const keep = (): Promise<void> =>
      new Promise((unlock) =>
        resolve(() => {
          unlock();
          return ended;
        }),
      );
    const ended: Promise<unknown> = locks.request(name, { mode: 'shared' }, keep).catch(refused);
  });
}
