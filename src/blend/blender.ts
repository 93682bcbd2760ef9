import { EPSILON_SECONDS } from '../base/time';
import { copyPose, createPose, type Pose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { difference, jumpBetween, PROBE_SECONDS } from './inertia';
import { LayerMixer } from './mixer';
import type { PlannedLayer, PlannedStrip } from './plan';
import { RootMotion } from './root';
import { type PathPoints, Route } from './route';
import type { ScheduledLayer } from './schedule';
import { SyncClock } from './sync';

/**
 * Plays a plan. The pose at a time does not depend on which times were asked for before it:
 * whatever has a history is worked out in time order, once, when it is first needed.
 */
export class Blender {
  readonly root: RootMotion;
  readonly layers: readonly ScheduledLayer[];
  private readonly clock: SyncClock;
  private readonly mixer: LayerMixer;
  /** The inertial switches whose jumps are still to be measured, last first. */
  private readonly switches: { strip: PlannedStrip; layer: number }[];

  constructor(
    private readonly rig: Rig,
    plan: readonly PlannedLayer[],
    path?: PathPoints,
  ) {
    this.clock = new SyncClock(rig, plan);
    this.layers = this.clock.layers;
    this.root = new RootMotion(rig, this.layers, path && new Route(path));
    this.mixer = new LayerMixer(rig, this.root);
    this.switches = this.layers
      .flatMap(({ layer: { strips } }, layer) => strips.map((strip) => ({ strip, layer })))
      .filter(({ strip }) => strip.blend === 'inertial' && strip.windowEnd > strip.start)
      .sort((a, b) => a.strip.start - b.strip.start)
      .reverse();
  }

  poseAt(out: Pose, time: number): void {
    this.measureJumps(time);
    this.stack(out, time, this.layers.length);
    this.root.carry(out, time);
  }

  /** The strip that has this `source`, if it takes part in `sync`. */
  retimed(source: string): PlannedStrip | undefined {
    return this.clock.stripOf(source);
  }

  /**
   * Goes on from a blender whose plan played the same up to `time`, taking over its ground path, its
   * pace and its inertial jumps. This plan can then lack strips that had ended by then. Call it before any
   * pose, and ask for none before `time`. It keeps no reference to `earlier`.
   */
  resume(earlier: Blender, time: number): void {
    earlier.measureJumps(time);
    this.clock.resume(earlier.clock, this.root.path.resume(earlier.root.path, time), time);
    const jumps = new Map([...earlier.mixer.jumps].map(([{ source }, jump]) => [source, jump]));
    for (let next = this.switches.at(-1); next; next = this.switches.at(-1)) {
      if (next.strip.start >= time - EPSILON_SECONDS) break;
      const jump = jumps.get(next.strip.source);
      if (jump) this.mixer.jumps.set(next.strip, jump);
      this.switches.pop();
    }
  }

  /** Applies the first `count` layers to the rest pose, on the spot. */
  private stack(out: Pose, time: number, count: number): void {
    this.root.path.at(time);
    copyPose(out, this.mixer.rest);
    for (let i = 0; i < count; i++) {
      const { layer, schedule } = this.layers[i];
      this.mixer.apply(out, layer, schedule.at(time), time);
    }
  }

  private measureJumps(time: number): void {
    for (let next = this.switches.at(-1); next; next = this.switches.at(-1)) {
      const { strip, layer } = next;
      if (strip.start > time + EPSILON_SECONDS) return;
      const offset = this.differenceAt(layer, strip, strip.start);
      const later = this.differenceAt(layer, strip, strip.start + PROBE_SECONDS);
      this.mixer.jumps.set(strip, jumpBetween(offset, later, 4 * this.rig.nodes.length));
      this.switches.pop();
    }
  }

  /** The difference between a layer without `strip` and the layer switched to it. */
  private differenceAt(index: number, strip: PlannedStrip, time: number): Float64Array {
    const { layer, schedule } = this.layers[index];
    const showing = schedule.following(strip.start);
    const [without, switched] = [0, 1].map((more) => {
      const pose = createPose(this.rig);
      this.stack(pose, time, index);
      this.mixer.apply(pose, layer, showing.slice(0, showing.indexOf(strip) + more), time);
      return pose;
    });
    return difference(without, switched);
  }
}
