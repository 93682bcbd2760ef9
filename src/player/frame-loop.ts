/** After a longer stall, the rest of the time is dropped. */
const LONGEST_FRAME_SECONDS = 1;

/** Draws frames on demand. `step` is given the time since the last, and returns whether it wants another. */
export class FrameLoop {
  private request?: number;
  private lastMilliseconds?: number;
  private isStarting = false;

  constructor(private readonly step: (elapsedSeconds: number) => boolean) {}

  wake(): void {
    this.request ??= requestAnimationFrame((now) => this.run(now));
  }

  /**
   * Counts no time until the next frame has been drawn, which may have shaders to compile. So what
   * was just started shows from its start.
   */
  restart(): void {
    this.isStarting = true;
    this.lastMilliseconds = undefined;
    this.wake();
  }

  stop(): void {
    if (this.request !== undefined) cancelAnimationFrame(this.request);
    this.request = this.lastMilliseconds = undefined;
  }

  private run(now: number): void {
    const elapsed = (now - (this.lastMilliseconds ?? now)) / 1000;
    this.request = undefined;
    this.lastMilliseconds = this.isStarting ? undefined : now;
    this.isStarting = false;
    if (this.step(Math.min(elapsed, LONGEST_FRAME_SECONDS))) this.wake();
    else this.lastMilliseconds = undefined;
  }
}
