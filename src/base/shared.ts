/** One user's hold on a shared value. */
export interface Lease<T> {
  value: T;
  /** Returns whether it was the last. A second call does nothing. */
  release(): boolean;
}

/** Values that are made once for each key, and kept while anyone holds them. */
export class Shared<K, T> {
  private readonly entries = new Map<K, { made: Promise<T>; users: Set<symbol> }>();

  /** A failure is not kept. */
  async take(key: K, make: () => Promise<T>): Promise<Lease<T>> {
    const entry = this.entries.get(key) ?? { made: make(), users: new Set() };
    this.entries.set(key, entry);
    const user = Symbol();
    entry.users.add(user);
    const release = (): boolean =>
      entry.users.delete(user) && entry.users.size === 0 && this.entries.delete(key);
    try {
      return { value: await entry.made, release };
    } catch (error) {
      release();
      throw error;
    }
  }
}
