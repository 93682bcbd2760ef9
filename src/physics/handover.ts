import { invertQuat, multiplyQuat, slerp, smoothstep } from '../rig/math';
import { FRAME_STRIDE, type PhysicsFrame, POSITION, WEIGHT } from './frame';

const SECONDS = 0.35;
const IDENTITY = Float32Array.of(0, 0, 0, 1);
const turn = new Float32Array(4);

/** Hides a change from one run to another, by letting the gap between them die away. */
export class Handover {
  private readonly gap: PhysicsFrame;
  private secondsLeft = 0;

  constructor(like: PhysicsFrame) {
    this.gap = like.slice();
  }

  get isOver(): boolean {
    return this.secondsLeft <= 0;
  }

  begin(from: PhysicsFrame, to: PhysicsFrame): void {
    const { gap } = this;
    for (let o = 0; o < gap.length; o += FRAME_STRIDE) {
      invertQuat(gap, o, to, o);
      multiplyQuat(gap, o, from, o, gap, o);
      for (let k = o + POSITION; k <= o + WEIGHT; k++) gap[k] = from[k] - to[k];
      // A bone that was not simulated has nowhere to come from. Its weight eases in.
      if (from[o + WEIGHT] <= 0) gap.fill(0, o, o + WEIGHT).set(IDENTITY, o);
    }
    this.secondsLeft = SECONDS;
  }

  /** Lets time pass, and adds what is left of the gap to a frame of the new run. */
  apply(frame: PhysicsFrame, elapsedSeconds: number): void {
    const { gap } = this;
    this.secondsLeft -= elapsedSeconds;
    if (this.isOver) return;
    const share = smoothstep(this.secondsLeft / SECONDS);
    for (let o = 0; o < gap.length; o += FRAME_STRIDE) {
      slerp(turn, 0, IDENTITY, 0, gap, o, share);
      multiplyQuat(frame, o, turn, 0, frame, o);
      for (let k = o + POSITION; k <= o + WEIGHT; k++) frame[k] += share * gap[k];
    }
  }
}
