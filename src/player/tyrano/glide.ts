import { MathUtils } from 'three';

/** Numbers that ease to a goal: a place, an opacity, a camera. */
export class Glide {
  goal: readonly number[];
  private from: readonly number[];
  private seconds = 0;
  private elapsed = 0;

  constructor(value: readonly number[]) {
    this.goal = this.from = value;
  }

  get value(): number[] {
    const share = this.isMoving ? MathUtils.smoothstep(this.elapsed, 0, this.seconds) : 1;
    return this.goal.map((to, i) => MathUtils.lerp(this.from[i], to, share));
  }

  get isMoving(): boolean {
    return this.elapsed < this.seconds;
  }

  moveTo(goal: readonly number[], seconds: number): void {
    this.from = this.value;
    this.goal = goal;
    this.seconds = seconds;
    this.elapsed = 0;
  }

  advance(elapsedSeconds: number): void {
    this.elapsed += elapsedSeconds;
  }
}
