import { BufferAttribute, DynamicDrawUsage } from 'three';

/** The vertices that one of the rig's morphs moves, and each one's offset at weight 1. */
export interface SparseTarget {
  morph: number;
  vertices: Uint32Array;
  offsets: Float32Array;
}

/**
 * A vertex attribute that is morphed on the CPU. One buffer serves every material and outline of
 * a mesh, where three.js's morph textures hold every vertex of every target for each of them.
 */
export class MorphedAttribute extends BufferAttribute {
  readonly #base: Float32Array;
  readonly #targets: SparseTarget[];
  readonly #applied: Float64Array;
  readonly #isStale: Uint8Array;

  /** `base` is kept and never changed. */
  constructor(base: Float32Array, itemSize: number, targets: SparseTarget[]) {
    super(base.slice(), itemSize);
    this.setUsage(DynamicDrawUsage);
    this.#base = base;
    this.#targets = targets;
    this.#applied = new Float64Array(targets.length);
    this.#isStale = new Uint8Array(this.count);
  }

  /** Another on the same base and targets, with weights of its own. */
  unmorphed(): MorphedAttribute {
    return new MorphedAttribute(this.#base, this.itemSize, this.#targets);
  }

  /**
   * Rebuilds and uploads only the vertices of targets whose weight has changed. It starts them
   * from the base and does not add differences, whose rounding would depend on earlier poses.
   */
  setMorphs(weights: Float64Array): void {
    const { array, itemSize: size } = this;
    let first = this.count;
    let last = -1;
    for (let i = 0; i < this.#targets.length; i++) {
      const { morph, vertices } = this.#targets[i];
      if (weights[morph] === this.#applied[i]) continue;
      this.#applied[i] = weights[morph];
      for (let j = 0; j < vertices.length; j++) {
        const vertex = vertices[j];
        for (let at = size * vertex; at < size * (vertex + 1); at++) array[at] = this.#base[at];
        this.#isStale[vertex] = 1;
        first = Math.min(first, vertex);
        last = Math.max(last, vertex);
      }
    }
    if (last < 0) return;
    for (let i = 0; i < this.#targets.length; i++) {
      if (this.#applied[i] !== 0) this.#addToStale(this.#targets[i], this.#applied[i]);
    }
    this.#isStale.fill(0, first, last + 1);
    this.#upload(size * first, Math.min(size * (last + 1), array.length));
  }

  #addToStale({ vertices, offsets }: SparseTarget, weight: number): void {
    const { array, itemSize: size } = this;
    for (let j = 0; j < vertices.length; j++) {
      if (!this.#isStale[vertices[j]]) continue;
      for (let k = 0; k < size; k++)
        array[size * vertices[j] + k] += weight * offsets[size * j + k];
    }
  }

  /** Keeps one pending range, however many poses are set between two draws. */
  #upload(start: number, end: number): void {
    const pending = this.updateRanges.pop();
    const from = Math.min(start, pending?.start ?? start);
    this.addUpdateRange(from, Math.max(end, pending ? pending.start + pending.count : end) - from);
    this.needsUpdate = true;
  }
}

/** Keeps the vertices of a dense target that move. */
export function toSparse(morph: number, dense: Float32Array, itemSize: number): SparseTarget {
  const moved: number[] = [];
  for (let at = 0; at < dense.length; at++) {
    if (dense[at] === 0) continue;
    const vertex = Math.floor(at / itemSize);
    moved.push(vertex);
    at = itemSize * (vertex + 1) - 1;
  }
  const offsets = new Float32Array(itemSize * moved.length);
  for (let j = 0; j < moved.length; j++) {
    for (let k = 0; k < itemSize; k++) offsets[itemSize * j + k] = dense[itemSize * moved[j] + k];
  }
  return { morph, vertices: Uint32Array.from(moved), offsets };
}
