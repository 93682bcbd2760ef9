import type { Snapshot } from './snapshot';

/** The heap is compared and stored in pages of this many words. */
const PAGE = 1024;
const BLANK = new Int32Array(PAGE);

/** A module whose heap may grow, and is then a new array. */
interface HeapOwner {
  HEAP32: Int32Array;
}

/** A copy of a WebAssembly heap, which holds all that the module knows between calls. */
export class HeapImage {
  /** Blank pages, which most are, are left out. */
  private readonly pages: Int32Array[] = [];

  constructor(private readonly owner: HeapOwner) {
    for (const [page, words] of this.changedPages()) this.pages[page] = words;
  }

  restore(): void {
    const heap = this.owner.HEAP32;
    for (let page = 0; PAGE * page < heap.length; page++) {
      heap.set(this.pages[page] ?? BLANK, PAGE * page);
    }
  }

  /** The heap as it is now, stored as the pages that differ from this image. */
  snapshot(): Snapshot {
    const changed = this.changedPages();
    return {
      bytes: changed.size * BLANK.byteLength,
      restore: () => {
        this.restore();
        for (const [page, words] of changed) this.owner.HEAP32.set(words, PAGE * page);
      },
    };
  }

  private changedPages(): Map<number, Int32Array> {
    const heap = this.owner.HEAP32;
    const changed = new Map<number, Int32Array>();
    for (let page = 0, at = 0; at < heap.length; page++, at += PAGE) {
      const words = this.pages.at(page);
      const isSame = words ? isEqual(heap, at, words) : isBlank(heap, at);
      if (!isSame) changed.set(page, heap.slice(at, at + PAGE));
    }
    return changed;
  }
}

/** These two take four words at a time, which is over twice as quick. */
function isEqual(heap: Int32Array, at: number, words: Int32Array): boolean {
  for (let i = 0, o = at; i < words.length; i += 4, o += 4) {
    const low = (heap[o] ^ words[i]) | (heap[o + 1] ^ words[i + 1]);
    const high = (heap[o + 2] ^ words[i + 2]) | (heap[o + 3] ^ words[i + 3]);
    if ((low | high) !== 0) return false;
  }
  return true;
}

function isBlank(heap: Int32Array, at: number): boolean {
  let bits = 0;
  for (let o = at, end = at + PAGE; o < end; o += 4)
    bits |= heap[o] | heap[o + 1] | heap[o + 2] | heap[o + 3];
  return bits === 0;
}
