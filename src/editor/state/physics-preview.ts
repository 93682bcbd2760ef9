import { EPSILON_SECONDS } from '../../base/time';
import { STEPS_PER_SECOND } from '../../physics/character';
import { createFrame, FRAME_STRIDE, type PhysicsFrame, WEIGHT } from '../../physics/frame';
import { Handover } from '../../physics/handover';
import type { Inventory } from '../../physics/inventory';
import { FROM_THE_START } from '../../physics/recording';
import { sampleRun, stepAfter } from '../../physics/run';
import { BRIEF_WARM_UP } from '../../physics/simulation';
import { physicsStep } from '../../physics/step';
import type { Pose } from '../../rig/pose';
import { type CompiledCharacter, type Evaluator, posingWith } from '../../runtime/evaluator';
import type { RemoteCharacter, RemoteRun } from '../../workers/physics-client';
import type { TimeRange } from './transport';

/** A side run starts this long before it is shown, so that hair and cloth are already moving. */
const RUN_IN_SECONDS = 0.5;
/** How far a side run keeps ahead of the playhead, and how far it may fall behind. */
const LEAD_SECONDS = 1.5;
/** Steps are requested in batches of this size, to send fewer messages. */
const BATCH_STEPS = 15;
/** After playback wraps, the motion carried over from the end takes this long to die down. */
const AFTER_JOIN_SECONDS = 2;

/** A frame's source: a run, the last frame held while no run is ready, or no physics. */
type Source = RemoteRun | 'held' | 'off';

/**
 * One character's hair and cloth in the viewport. The exact run starts at time 0 and is cached. A
 * side run, which keeps no history, approximates times that the exact run has not reached, and
 * keeps the motion continuous when playback wraps.
 */
export class PhysicsPreview {
  /** Whether the frame shown is an approximation, because the exact run has not reached it. */
  isProvisional = false;
  /** Changes whenever the pose does for any reason but the playhead. */
  version = 0;
  exact?: RemoteRun;
  private remote?: RemoteCharacter;
  private side?: { run: RemoteRun; laps: number };
  private source: Source = 'off';
  private readonly shown: PhysicsFrame;
  private readonly next: PhysicsFrame;
  private readonly handover: Handover;
  private readonly poseShown: ReturnType<typeof posingWith>;

  constructor(
    public evaluator: Evaluator,
    readonly inventory: Inventory,
  ) {
    this.shown = createFrame(inventory.bones);
    this.next = this.shown.slice();
    this.handover = new Handover(this.shown);
    this.poseShown = posingWith(physicsStep(inventory.bones, () => this.shown));
  }

  get isOpen(): boolean {
    return this.remote !== undefined;
  }

  /** How far the exact run has got. */
  get exactSeconds(): number {
    return Math.max(0, (this.exact?.count ?? 0) - 1) / STEPS_PER_SECOND;
  }

  open(send: (compiled: CompiledCharacter) => RemoteCharacter): void {
    this.remote = send(this.evaluator.compiled);
    if (this.exact) this.remote.resume(this.exact);
    else this.exact = this.remote.start(FROM_THE_START, false);
  }

  /** For an edit. The last frame stays visible, and `open` resumes the exact run. */
  suspend(): void {
    this.stopSide();
    this.exact?.suspend();
    this.remote?.close();
    this.remote = undefined;
  }

  /** Also frees the exact run. */
  close(): void {
    this.exact?.stop();
    this.exact = undefined;
    this.suspend();
  }

  /** A pose, with the hair and cloth of the playhead that `follow` was last given. */
  poseAt(out: Pose, evaluator: Evaluator, time: number): void {
    this.poseShown(out, evaluator, time);
  }

  /** `cacheBytes` is its share of the memory, and 0 switches it off. */
  follow(playhead: PlayheadMotion, cacheBytes: number): void {
    const { next, shown, handover } = this;
    const source = cacheBytes > 0 ? this.read(playhead, cacheBytes) : this.switchOff();
    if (!playhead.isPlaying) handover.apply(next, Infinity);
    else if (source !== this.source) handover.begin(shown, next);
    if (source === 'held') next.set(shown);
    else handover.apply(next, source === this.source ? playhead.elapsedSeconds : 0);
    if (next.some((value, i) => value !== shown[i])) this.version++;
    shown.set(next);
    this.source = source;
  }

  private switchOff(): Source {
    this.stopSide();
    this.exact?.want(0);
    this.isProvisional = false;
    for (let o = WEIGHT; o < this.next.length; o += FRAME_STRIDE) this.next[o] = 0;
    return 'off';
  }

  /** Keeps the runs going, and puts the best frame that they have in `next`. */
  private read(playhead: PlayheadMotion, cacheBytes: number): Source {
    const { exact, next } = this;
    const { time, loop, laps, isPlaying, speed, durationSeconds } = playhead;
    const wanted = stepAfter(Math.max(durationSeconds, time)) + 1;
    if (this.isOpen) exact?.want(Math.min(wanted, Math.floor(cacheBytes / next.byteLength)));
    const isExact = exact !== undefined && stepAfter(time) < exact.count;
    const isAfterJoin = loop !== undefined && laps > 0 && time < loop.start + AFTER_JOIN_SECONDS;
    const nearsJoin = loop !== undefined && isPlaying && time > loop.end - LEAD_SECONDS * speed;
    this.isProvisional = !isExact;

    if (isExact && !isAfterJoin && !nearsJoin) this.stopSide();
    else {
      const seconds = this.steerSide(playhead);
      const run = this.side?.run;
      if (run && run.count > 0 && (!isExact || isAfterJoin)) {
        sampleRun(next, run.frameAt, seconds);
        return run;
      }
    }
    if (!isExact) return 'held';
    sampleRun(next, exact.frameAt, time);
    return exact;
  }

  /** Keeps a side run just ahead of the playhead, and returns the playhead's time in it. */
  private steerSide({ time, loop, hasWrapped, isPlaying, speed }: PlayheadMotion): number {
    let seconds = Number.NaN;
    if (this.side) {
      const { run } = this.side;
      const { fromSeconds, loop: own } = run.options;
      this.side.laps += Number(hasWrapped);
      seconds = time - fromSeconds + (own ? this.side.laps * (own.end - own.start) : 0);
      const serves =
        own?.start === loop?.start &&
        own?.end === loop?.end &&
        seconds >= run.first / STEPS_PER_SECOND - EPSILON_SECONDS &&
        seconds <= run.count / STEPS_PER_SECOND + RUN_IN_SECONDS + LEAD_SECONDS * speed;
      if (!serves) this.stopSide();
    }
    if (!this.side && this.remote) {
      const fromSeconds = Math.max(loop?.start ?? 0, time - RUN_IN_SECONDS);
      const run = this.remote.start({ fromSeconds, loop, warmUp: BRIEF_WARM_UP }, true);
      this.side = { run, laps: 0 };
      seconds = time - fromSeconds;
    }
    const steps = stepAfter(seconds + (isPlaying ? LEAD_SECONDS * speed : 0)) + 1;
    this.side?.run.want(BATCH_STEPS * Math.ceil(steps / BATCH_STEPS));
    this.side?.run.forgetBefore(stepAfter(seconds - LEAD_SECONDS));
    return seconds;
  }

  private stopSide(): void {
    this.side?.run.stop();
    this.side = undefined;
  }
}

/** The playhead, and how it got there since it was last read. */
export interface PlayheadMotion {
  time: number;
  isPlaying: boolean;
  /** At least 1. */
  speed: number;
  durationSeconds: number;
  /** The range that playback loops over, if the playhead is inside it. */
  loop: TimeRange | undefined;
  /** Playback time since the last read. A seek counts as 0. */
  elapsedSeconds: number;
  hasWrapped: boolean;
  /** How many times playback has wrapped since the last seek or pause. */
  laps: number;
}
