import { stoppingPoint } from '../../base/interrupt';
import { clamp, smoothstep } from '../../rig/math';
import type { Correction } from './corrections';

/** Which frames of a grid there are, and how they are cut up. */
export interface WindowPlan {
  first: number;
  last: number;
  /** Each window answers for this many frames, and sees `overlap` more on both sides. */
  length: number;
  overlap: number;
}

/** The correction of each frame from `first` to `last`. Undefined stands for none, or for no frame's. */
export type WindowSolver = (first: number, last: number) => (Correction | undefined)[] | undefined;

export function framesFrom<T>(first: number, last: number, read: (frame: number) => T): T[] {
  return Array.from({ length: last - first + 1 }, (_, i) => read(first + i));
}

const MOST_KEPT = 32;

/**
 * A correction at any time, from windows that are solved when first needed and fade into each other.
 * So a long take needs little memory, and the result does not depend on the order of asking.
 */
export class WindowedCorrection {
  private readonly windows = new Map<number, { first: number; frames: ReturnType<WindowSolver> }>();

  constructor(
    private readonly plan: WindowPlan,
    private readonly solve: WindowSolver,
  ) {}

  /** Writes the correction at a fractional frame, on a Catmull-Rom curve. Returns whether it has one. */
  at(out: Correction, position: number): boolean {
    const frame = Math.floor(position);
    const t = position - frame;
    out.fill(0);
    if (t === 0) return this.add(out, frame, 1);
    const u = 1 - t;
    const before = this.add(out, frame - 1, (-t * u * u) / 2);
    const from = this.add(out, frame, u * (1 + t - 1.5 * t * t));
    const to = this.add(out, frame + 1, t * (1 + u - 1.5 * u * u));
    return this.add(out, frame + 2, (-u * t * t) / 2) || before || from || to;
  }

  /** Frees the windows that lie wholly before a frame. They are solved again if they are asked for. */
  forgetBefore(frame: number): void {
    const { length, overlap } = this.plan;
    for (const [index, { first }] of this.windows)
      if (first + length + 2 * overlap < frame) this.windows.delete(index);
  }

  private add(out: Correction, wanted: number, weight: number): boolean {
    const { first, last, length, overlap } = this.plan;
    const frame = clamp(wanted, first, last);
    const count = Math.max(1, Math.round((last - first) / length));
    const later = clamp(Math.round((frame - first) / length), 0, count);
    const past = (frame - first - later * length) / overlap + 0.5;
    const share = later === 0 ? 1 : later === count ? 0 : smoothstep(clamp(past, 0, 1));
    const leaving = share < 1 && this.addWindow(out, later - 1, count, frame, weight * (1 - share));
    return (share > 0 && this.addWindow(out, later, count, frame, weight * share)) || leaving;
  }

  private addWindow(
    out: Correction,
    index: number,
    count: number,
    frame: number,
    weight: number,
  ): boolean {
    const { windows, plan } = this;
    let window = windows.get(index);
    if (!window) {
      const start = plan.first + index * plan.length;
      const first = Math.max(plan.first, start - plan.overlap);
      const last = index === count - 1 ? plan.last : start + plan.length + plan.overlap;
      window = { first, frames: this.solve(first, last) };
      if (windows.size >= MOST_KEPT) windows.delete([...windows.keys()][0]);
      windows.set(index, window);
      stoppingPoint();
    }
    const values = window.frames?.[frame - window.first];
    if (!values) return false;
    for (let k = 0; k < out.length; k++) out[k] += weight * values[k];
    return true;
  }
}
