import type { Remote } from 'comlink';
import type { Warning } from '../../base/problem';
import type { Text } from '../../base/text';
import type { Engine } from '../../workers/engine';

/** Something that the document calls for and the worker can make. */
export interface Need<T = unknown> {
  /** Equal keys have equal results, for as long as `paths` read the same. */
  key: string;
  /** Needs that differ only in their settings share a slot, and can stand in for each other. */
  slot: string;
  /** The files that it comes from. The last is the one to blame. */
  paths: string[];
  label: Text;
  fetch(engine: Remote<Engine>): Promise<T>;
}

export type Outcome<T = unknown> = { value: T } | { problem: Warning };

/** Gives what is known of a need, and notes that it is wanted. */
export type Ask = <T>(need: Need<T>) => Outcome<T> | undefined;

interface Entry {
  need: Need;
  outcome: Outcome;
  isCurrent: boolean;
}

/** Results that nothing uses now, kept so that undo and a switch flipped back are instant. */
const SPARE_ENTRIES = 16;

/** What the worker has sent, by need. */
export class Results {
  private readonly entries = new Map<string, Entry>();
  private readonly latest = new Map<string, Entry>();

  has({ key }: Need): boolean {
    return this.entries.get(key)?.isCurrent ?? false;
  }

  /** The outcome, or until there is one, the last in its slot: a drag must not flicker. */
  get<T>({ key, slot }: Need<T>): Outcome<T> | undefined {
    const entry = this.entries.get(key) ?? this.latest.get(slot);
    return entry?.outcome as Outcome<T> | undefined;
  }

  set(need: Need, outcome: Outcome): void {
    const entry = { need, outcome, isCurrent: true };
    this.entries.set(need.key, entry);
    if ('value' in outcome) this.latest.set(need.slot, entry);
  }

  /** Has whatever came from these files made again. It is still served meanwhile. */
  outdate(isAffected: (path: string) => boolean): void {
    for (const entry of this.entries.values()) {
      if (entry.need.paths.some(isAffected)) entry.isCurrent = false;
    }
  }

  forget(isAffected: (path: string) => boolean): void {
    this.remove([...this.entries.values()].filter(({ need }) => need.paths.some(isAffected)));
  }

  forgetProblems(): void {
    this.remove([...this.entries.values()].filter(({ outcome }) => 'problem' in outcome));
  }

  /** Frees the oldest of the results that are not in use. */
  trim(inUse: ReadonlySet<string>): void {
    const spare = [...this.entries.values()].filter(({ need }) => !inUse.has(need.key));
    this.remove(spare.slice(0, -SPARE_ENTRIES));
  }

  private remove(entries: Entry[]): void {
    for (const entry of entries) {
      this.entries.delete(entry.need.key);
      if (this.latest.get(entry.need.slot)?.need.key === entry.need.key) {
        this.latest.delete(entry.need.slot);
      }
    }
  }
}
