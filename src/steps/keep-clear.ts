import type { PlannedStrip } from '../blend/plan';
import type { ScheduledLayer } from '../blend/schedule';
import { StripWeights } from '../blend/weights';
import type { Legs } from '../rig/legs';
import { clamp, smoothstep } from '../rig/math';
import { createPose, type Pose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { type Body, createBody } from '../solve/fit/body';
import { type Correction, Corrector, PER_JOINT } from '../solve/fit/corrections';
import { fitStretch } from '../solve/fit/fit';
import { createRecorder } from '../solve/fit/recorder';
import { framesFrom, WindowedCorrection, type WindowSolver } from '../solve/fit/windows';
import type { KeyedChannels, PoseAt, PoseStep } from './step';

const RATE = 20;
/** In frames. Short, so that a seek or an edit solves little. */
const WINDOW = { length: 30, overlap: 12 };
/** After an event in live play, what the earlier plan had foreseen eases away in this long. */
const HANDOVER_SECONDS = 0.4;

/** None unless a fitted clip is mixed with another, or with the rest pose. `blendAt` is the pose before it. */
export function clearingSteps(
  rig: Rig,
  layers: readonly ScheduledLayer[],
  legs: Legs | undefined,
  blendAt: PoseAt,
): KeepClear[] {
  const strips = layers.flatMap(({ layer }) => layer.strips);
  const isMixed =
    strips.length > 1 ||
    strips.some(({ weight, fadeIn, fadeOut }) => weight < 1 || fadeIn > 0 || fadeOut > 0) ||
    layers.some(({ layer }) => layer.weight !== 1);
  const isWanted = isMixed && strips.some(({ clip }) => clip.isFitted);
  const body = isWanted ? createBody(rig, legs) : undefined;
  return body ? [new KeepClear(body, layers, blendAt)] : [];
}

/**
 * Each fitted clip is clear of the body and the floor by itself, but a mix of them need not be.
 * Where a window, a fade or a layer mixes them, this fits the blend again, on a grid of its own.
 */
export class KeepClear implements PoseStep {
  readonly phase = 'body';
  private readonly weights: StripWeights;
  private readonly corrector: Corrector;
  private readonly correction: Correction;
  private readonly windows: WindowedCorrection;
  /** The same without the arms, which are solved last and take longest. */
  private readonly legWindows: WindowedCorrection;
  /** The blend is not asked about anything before this time. */
  private earliest = 0;
  /** What an earlier plan showed at an event, and how that differs from this one once it is solved. */
  private handover?: { time: number; shown: Correction; difference?: Correction };

  constructor(body: Body, layers: readonly ScheduledLayer[], blendAt: PoseAt) {
    this.weights = new StripWeights(layers);
    this.corrector = new Corrector(body);
    this.correction = new Float32Array(PER_JOINT * this.corrector.joints.length);
    const nodesOf = (...bones: number[]): number[] => bones.map((bone) => body.bones[bone].node);
    const [arms, legs] = [body.arms, body.legs].map((limbs) =>
      nodesOf(...limbs.flatMap(({ upper, lower }) => [upper, lower])),
    );
    const trunk = [...nodesOf(body.chest, body.head), ...legs];
    const { record } = createRecorder(body);
    const pose = createPose(body.rig);
    const plan = { ...WINDOW, first: 0, last: Infinity };
    const solve = (first: number, last: number, hasArms: boolean): ReturnType<WindowSolver> => {
      const times = framesFrom(first, last, (frame) => Math.max(frame / RATE, this.earliest));
      const strengths = {
        body: times.map((time) => this.strengthAt(time, legs, trunk)),
        arms: times.map((time) => (hasArms ? this.strengthAt(time, arms, [...arms, ...trunk]) : 0)),
      };
      if (Math.max(...strengths.body, ...strengths.arms) === 0) return undefined;
      const frames = times.map((time) => {
        blendAt(pose, time);
        return record(pose);
      });
      const fitted = fitStretch({ body, frames, rate: RATE }, { hasFloor: true, strengths });
      return fitted?.map((frame, i) =>
        frame === frames[i] ? undefined : this.corrector.between(frames[i], frame),
      );
    };
    this.windows = new WindowedCorrection(plan, (first, last) => solve(first, last, true));
    this.legWindows = new WindowedCorrection(plan, (first, last) => solve(first, last, false));
  }

  apply(pose: Pose, time: number): void {
    if (this.correctionAt(time)) this.corrector.apply(pose, this.correction);
  }

  applyToLegs(pose: Pose, time: number): void {
    if (this.correctionAt(time, this.legWindows)) this.corrector.apply(pose, this.correction);
  }

  markKeyed(keyed: KeyedChannels): void {
    for (const { node, isMoved } of this.corrector.joints) {
      keyed.rotation[node] = 1;
      if (isMoved) keyed.position[node] = 1;
    }
  }

  resume(steps: readonly PoseStep[], since: number, time: number): void {
    this.earliest = since;
    const earlier = steps.find((step) => step instanceof KeepClear);
    this.handover = { time, shown: earlier?.shownAt(time) ?? this.correction.map(() => 0) };
  }

  workAhead(time: number, until: number): void {
    for (const windows of [this.windows, this.legWindows]) windows.forgetBefore(time * RATE);
    this.windows.at(this.correction, until * RATE);
  }

  /** Several events may come at one time, and only the last of their plans has to be solved. */
  private shownAt(time: number): Correction {
    if (this.handover?.time === time) return this.handover.shown;
    this.correctionAt(time);
    return this.correction.slice();
  }

  /** Writes `correction`, and returns whether there is any. */
  private correctionAt(time: number, windows = this.windows): boolean {
    const { correction, handover } = this;
    if (!handover || time >= handover.time + HANDOVER_SECONDS)
      return windows.at(correction, time * RATE);
    if (!handover.difference) {
      this.windows.at(correction, handover.time * RATE);
      handover.difference = handover.shown.map((value, k) => value - correction[k]);
    }
    windows.at(correction, time * RATE);
    const left = 1 - smoothstep(clamp((time - handover.time) / HANDOVER_SECONDS, 0, 1));
    for (let k = 0; k < correction.length; k++) correction[k] += left * handover.difference[k];
    return true;
  }

  /**
   * How much the `moved` nodes are corrected: as far as `nodes` do not all play one strip, one of
   * their strips is fitted, and `moved` play none that has fitting off.
   */
  private strengthAt(time: number, moved: number[], nodes: number[]): number {
    const { weights } = this;
    const lead: PlannedStrip | undefined = weights
      .at(time, moved[0])
      .toSorted((a, b) => b.weight - a.weight)[0]?.strip;
    const most = { led: 0, others: 0, fitted: 0, refused: 0 };
    for (const node of nodes) {
      const sum = { led: 0, others: 0, fitted: 0, refused: 0 };
      for (const { strip, weight } of weights.at(time, node)) {
        if (strip === lead) sum.led += weight;
        else sum.others += weight;
        if (strip.clip.isFitted) sum.fitted += weight;
        if (!strip.fitBody) sum.refused += weight;
      }
      most.led = Math.max(most.led, sum.led);
      most.others = Math.max(most.others, sum.others);
      most.fitted = Math.max(most.fitted, sum.fitted);
      if (moved.includes(node)) most.refused = Math.max(most.refused, sum.refused);
    }
    const mixed = Math.max(most.others, lead ? 1 - most.led : 0);
    return Math.min(1, 5 * mixed, 5 * most.fitted, Math.max(0, 1 - most.refused)) ** 2;
  }
}
