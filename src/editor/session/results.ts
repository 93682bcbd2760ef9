import type { Remote } from 'comlink';
import type { Warning } from '../../base/problem';
import type { Text } from '../../base/text';
import type { Engine } from '../../workers/engine';

/** Something that the document needs from the worker. */
export interface WorkerRequest<T = unknown> {
  /** Equal keys have equal results, until the content of `paths` changes. */
  key: string;
  /** Requests that differ only in settings share a slot, whose last result is the fallback. */
  slot: string;
  /** The files that it depends on. A failure is reported against the last. */
  paths: string[];
  label: Text;
  fetch(engine: Remote<Engine>): Promise<T>;
}

export type RequestOutcome<T = unknown> = { value: T } | { problem: Warning };

/** Returns the cached outcome of a request, if any, and marks the request as needed. */
export type Lookup = <T>(request: WorkerRequest<T>) => RequestOutcome<T> | undefined;

interface Entry {
  request: WorkerRequest;
  outcome: RequestOutcome;
  isCurrent: boolean;
}

/** Results that nothing uses now, kept so that undo and a switch flipped back are instant. */
const SPARE_ENTRIES = 16;

/** The worker's results, by request. */
export class ResultCache {
  private readonly entries = new Map<string, Entry>();
  private readonly latest = new Map<string, Entry>();

  has({ key }: WorkerRequest): boolean {
    return this.entries.get(key)?.isCurrent ?? false;
  }

  /** The outcome, or while waiting, the slot's last result, so that a drag does not flicker. */
  get<T>({ key, slot }: WorkerRequest<T>): RequestOutcome<T> | undefined {
    const entry = this.entries.get(key) ?? this.latest.get(slot);
    return entry?.outcome as RequestOutcome<T> | undefined;
  }

  set(request: WorkerRequest, outcome: RequestOutcome): void {
    const entry = { request, outcome, isCurrent: true };
    this.entries.set(request.key, entry);
    if ('value' in outcome) this.latest.set(request.slot, entry);
  }

  /** Marks the results from these files as stale. They are still returned until replaced. */
  outdate(isAffected: (path: string) => boolean): void {
    for (const entry of this.entries.values()) {
      if (entry.request.paths.some(isAffected)) entry.isCurrent = false;
    }
  }

  forget(isAffected: (path: string) => boolean): void {
    this.remove([...this.entries.values()].filter(({ request }) => request.paths.some(isAffected)));
  }

  forgetProblems(): void {
    this.remove([...this.entries.values()].filter(({ outcome }) => 'problem' in outcome));
  }

  /** Frees the oldest of the results that are not in use. */
  trim(inUse: ReadonlySet<string>): void {
    const spare = [...this.entries.values()].filter(({ request }) => !inUse.has(request.key));
    this.remove(spare.slice(0, -SPARE_ENTRIES));
  }

  private remove(entries: Entry[]): void {
    for (const entry of entries) {
      this.entries.delete(entry.request.key);
      if (this.latest.get(entry.request.slot)?.request.key === entry.request.key) {
        this.latest.delete(entry.request.slot);
      }
    }
  }
}
