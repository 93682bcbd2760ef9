/**
 * A worker that the browser shuts down raises no event, but its locks are released.
 * Resolves to the name of a lock that is held for as long as this worker lives.
 */
export function holdLifeLock(): Promise<string | undefined> {
  return new Promise((resolve) => {
    if (!navigator.locks) return resolve(undefined);
    const name = `kasane-worker-${crypto.randomUUID()}`;
    navigator.locks
      .request(name, () => new Promise(() => resolve(name)))
      .catch(() => resolve(undefined));
  });
}
