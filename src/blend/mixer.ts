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

/** Applies one layer's strips to a pose. It owns the working poses, so that a frame allocates none. */
export class LayerMixer {
  /** The jumps that inertial strips are absorbing. Without its jump, such a strip just switches. */
  readonly jumps = new Map<PlannedStrip, Jump>();
  readonly rest: Pose;
  private readonly sample: Pose;
  private readonly reference: Pose;
  private readonly beneath: Pose;
  private readonly outer: Pose;
  private readonly incoming: Pose;
  private readonly alone: Pose;
  private readonly hardMasks = new Map<PlannedLayer, MaskWeights>();
  private readonly modelSpaces = new Map<PlannedLayer, Map<BoundClip, ModelSpace>>();

  constructor(
    private readonly rig: Rig,
    private readonly root: RootMotion,
  ) {
    this.rest = createPose(rig);
    this.sample = createPose(rig);
    this.reference = createPose(rig);
    this.beneath = createPose(rig);
    this.outer = createPose(rig);
    this.incoming = createPose(rig);
    this.alone = createPose(rig);
  }

  /** Lays `strips`, which are those of `layer` that show at `time`, over `out`. */
  apply(out: Pose, layer: PlannedLayer, strips: readonly PlannedStrip[], time: number): void {
    const weight = layerWeight(layer, time);
    if (strips.length === 0 || weight <= 0) return;
    const { beneath, outer, incoming } = this;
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
      const jump = strip.blend === 'inertial' ? this.jumps.get(strip) : undefined;
      if (jump) addJump(out, jump, strip, time, weight / layerWeight(layer, strip.start));
    }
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
    copyPose(this.alone, this.beneath);
    this.lay(this.alone, layer, strip, weight, time);
    layOver(out, this.alone, strip.clip.channels, this.hardMask(layer), fade);
  }

  private lay(
    out: Pose,
    layer: PlannedLayer,
    strip: PlannedStrip,
    weight: number,
    time: number,
  ): void {
    if (weight <= 0) return;
    const { sample, root } = this;
    const { clip } = strip;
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
    const { reference } = this;
    copyPose(reference, this.rest);
    if (strip.clip.rest) sampleBound(reference, strip.clip.rest, 0);
    if (strip.clip.isPose) return reference;
    sampleBound(reference, strip.clip, strip.in);
    this.root.placeReference(reference, strip);
    return reference;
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
