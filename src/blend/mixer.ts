import type { BoundClip } from '../rig/bound-clip';
import type { MaskWeights } from '../rig/mask';
import { copyPose, createPose, type Pose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { sampleBound } from '../rig/sample';
import { cueWeight, isCue } from './cue';
import { addJump, type Jump } from './inertia';
import { addOver, layOver, mixPoses } from './mix';
import { ModelSpace } from './model-space';
import type { PlannedLayer, PlannedStrip } from './plan';
import type { RootMotion } from './root';
import { clipTime, inWindow, layerWeight, stripWeight, takeover } from './timing';

type WorkingPoses = Record<
  'rest' | 'sample' | 'reference' | 'beneath' | 'outer' | 'incoming' | 'alone',
  Pose
>;

/** Nothing in them outlasts a call, so a crowd of one rig has one set, which stays in the processor's cache. */
const workingPoses = new WeakMap<Rig, WorkingPoses>();

function workingPosesOf(rig: Rig): WorkingPoses {
  const poses = workingPoses.get(rig) ?? {
    rest: createPose(rig),
    sample: createPose(rig),
    reference: createPose(rig),
    beneath: createPose(rig),
    outer: createPose(rig),
    incoming: createPose(rig),
    alone: createPose(rig),
  };
  workingPoses.set(rig, poses);
  return poses;
}

/** Applies one layer's strips to a pose. A frame allocates nothing. */
export class LayerMixer {
  /** The jumps that inertial strips are absorbing. Without its jump, such a strip just switches. */
  readonly jumps = new Map<PlannedStrip, Jump>();
  readonly rest: Pose;
  private readonly poses: WorkingPoses;
  private readonly plainLayers = new Map<PlannedLayer, boolean>();
  private readonly hardMasks = new Map<PlannedLayer, MaskWeights>();
  private readonly modelSpaces = new Map<PlannedLayer, Map<BoundClip, ModelSpace>>();

  constructor(
    private readonly rig: Rig,
    private readonly root: RootMotion,
  ) {
    this.poses = workingPosesOf(rig);
    this.rest = this.poses.rest;
  }

  /** Lays `strips`, which are those of `layer` that show at `time`, over `out`. */
  apply(out: Pose, layer: PlannedLayer, strips: readonly PlannedStrip[], time: number): void {
    const weight = layerWeight(layer, time);
    if (strips.length === 0 || weight <= 0) return;
    if (strips.length === 1 && isWholeCue(strips[0], time)) {
      this.lay(out, layer, strips[0], weight, time);
      this.absorbJump(out, layer, strips[0], weight, time);
      return;
    }
    const { beneath, outer, incoming } = this.poses;
    if (strips.length > 1 || isCue(strips[0])) copyPose(beneath, out);

    for (let i = 0; i < strips.length; i++) {
      const strip = strips[i];
      if (isCue(strip)) {
        if (i === 0 || !isCue(strips[i - 1])) copyPose(outer, out);
        copyPose(incoming, outer);
        this.layInside(incoming, layer, strip, weight, cueWeight(strip, time), time);
      } else if (i === 0) {
        this.lay(out, layer, strip, weight * stripWeight(strip, time), time);
        continue;
      } else if (strip.inside) {
        if (!inWindow(strip, time)) copyPose(outer, out);
        copyPose(incoming, outer);
        this.layInside(incoming, layer, strip, weight, stripWeight(strip, time), time);
      } else {
        copyPose(incoming, beneath);
        this.lay(incoming, layer, strip, weight * stripWeight(strip, time), time);
      }
      mixPoses(out, incoming, strip.blend === 'inertial' ? 1 : takeover(strip, time));
      this.absorbJump(out, layer, strip, weight, time);
    }
  }

  private absorbJump(
    out: Pose,
    layer: PlannedLayer,
    strip: PlannedStrip,
    weight: number,
    time: number,
  ): void {
    const jump = strip.blend === 'inertial' ? this.jumps.get(strip) : undefined;
    if (jump) addJump(out, jump, strip, time, weight / layerWeight(layer, strip.start));
  }

  /** Fades from the outer strip's result to this strip's, in what this strip keys. */
  private layInside(
    out: Pose,
    layer: PlannedLayer,
    strip: PlannedStrip,
    weight: number,
    fade: number,
    time: number,
  ): void {
    const { alone, beneath } = this.poses;
    copyPose(alone, beneath);
    this.lay(alone, layer, strip, weight, time);
    layOver(out, alone, strip.clip.channels, this.hardMask(layer), fade);
  }

  private lay(
    out: Pose,
    layer: PlannedLayer,
    strip: PlannedStrip,
    weight: number,
    time: number,
  ): void {
    if (weight <= 0) return;
    const { root } = this;
    const { sample } = this.poses;
    const { clip } = strip;
    if (weight >= 1 && this.isPlain(layer) && !root.moves(strip)) {
      sampleBound(out, clip, clipTime(strip, time));
      return;
    }
    const modelSpace = layer.space === 'model' ? this.modelSpace(layer, clip) : undefined;
    if (modelSpace) copyPose(sample, this.rest);
    sampleBound(sample, clip, clipTime(strip, time));
    root.place(sample, strip, time);

    const reference = layer.mode === 'additive' ? this.referenceOf(strip) : undefined;
    modelSpace?.save(out);
    if (reference) addOver(out, sample, reference, clip.channels, layer.mask, weight);
    else layOver(out, sample, clip.channels, layer.mask, weight);
    modelSpace?.relay(out, sample, reference, root.turnLeftFor(strip), weight);
  }

  /** What an additive strip's change is measured from: its `in` point, or rest for a single pose. */
  private referenceOf(strip: PlannedStrip): Pose {
    const { reference } = this.poses;
    copyPose(reference, this.rest);
    if (strip.clip.rest) sampleBound(reference, strip.clip.rest, 0);
    if (strip.clip.isPose) return reference;
    sampleBound(reference, strip.clip, strip.in);
    this.root.placeReference(reference, strip);
    return reference;
  }

  /** Whether a layer at full weight simply replaces all that its clips key. */
  private isPlain(layer: PlannedLayer): boolean {
    let isPlain = this.plainLayers.get(layer);
    if (isPlain === undefined) {
      const { nodes, morphs, gaze } = layer.mask;
      const isUnmasked = [nodes, morphs, [gaze]].every((weights) => weights.every((w) => w === 1));
      isPlain = isUnmasked && layer.mode === 'override' && layer.space !== 'model';
      this.plainLayers.set(layer, isPlain);
    }
    return isPlain;
  }

  /** The layer's mask with every weight above 0 raised to 1. */
  private hardMask(layer: PlannedLayer): MaskWeights {
    let hard = this.hardMasks.get(layer);
    if (!hard) {
      const { nodes, morphs, gaze } = layer.mask;
      hard = {
        ...layer.mask,
        nodes: nodes.map(Math.ceil),
        morphs: morphs.map(Math.ceil),
        gaze: Math.ceil(gaze),
      };
      this.hardMasks.set(layer, hard);
    }
    return hard;
  }

  private modelSpace(layer: PlannedLayer, clip: BoundClip): ModelSpace {
    const byClip = this.modelSpaces.get(layer) ?? new Map<BoundClip, ModelSpace>();
    const found = byClip.get(clip) ?? new ModelSpace(this.rig, clip, layer.mask);
    this.modelSpaces.set(layer, byClip.set(clip, found));
    return found;
  }
}

/** Whether a strip is a cue between its fades, and at its full weight. */
function isWholeCue(strip: PlannedStrip, time: number): boolean {
  return isCue(strip) && takeover(strip, time) === 1 && cueWeight(strip, time) === 1;
}
