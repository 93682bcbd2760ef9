import { text } from '../../base/text';
import { EPSILON_SECONDS, indexAtOrBefore } from '../../base/time';
import { eyeNodes } from '../../bind/face/gaze';
import { fingerprint } from '../../bind/fit/own-body';
import type { ExportNote } from '../../formats/export-note';
import { invertQuat, multiplyQuat, normalizeQuat } from '../../rig/math';
import { isWithin } from '../../rig/rig';
import { twistApproximation } from '../humanoid';
import { gazeApproximation } from '../look-at';
import type { Replay } from '../losses';
import { EXACT_METRES, measureLoss, warnOfStillness } from '../losses';
import { type OnProgress, within } from '../progress';
import type { Approximation, Coverage, ExportModel, ExportSegment } from '../writer';
import { type GoalOptions, resolveGoals } from './goals';
import type { HingedLeg } from './hinge';
import { dropUnaddressable, type NameRules } from './names';
import { createPlayback } from './playback';
import { boneTrackOf, type MmdSamples, sampleMmdModel } from './samples';
import { sampleOnStandardRig } from './standard-rig';

/** Samples that are ready to be written, with their error against the segment. */
export interface PreparedSamples extends MmdSamples {
  /** For each node of the view's rig that the format can place, its error before key reduction. */
  lossMetres: Float64Array;
  coverage: Coverage;
}

/** The foot error allowed under foot IK, which cannot quite straighten a leg. */
const FOOT_METRES = 0.005;

/** The steps that VMD and VPD share, up to the choice of keys. */
export function prepareSamples(
  { settings = {} }: ExportModel,
  segment: ExportSegment,
  rules: NameRules,
  options: GoalOptions,
  onProgress: OnProgress,
): PreparedSamples {
  const sampling = within(onProgress, 0, 0.6);
  const samples = segment.rig.mmd
    ? sampleMmdModel(segment, sampling)
    : sampleOnStandardRig(segment, settings, rules, sampling);
  keepToFixedAxes(samples);
  const hinged = resolveGoals(samples, options);
  dropUnaddressable(samples, rules);
  if (samples.boneTracks.size + samples.morphs.length === 0) {
    samples.warnings.push(warnOfStillness());
    // A file needs a key. On the standard rig's root, one would pose the whole body when imported.
    boneTrackOf(samples, segment.rig.mmd ? 0 : eyeNodes(samples.rig)[0]);
  }
  onProgress(0.75);
  return { ...samples, ...findCoverage(samples, segment, hinged, rules) };
}

/** MMD lets a twist bone rotate only about its axis, so any other rotation goes to its children. */
function keepToFixedAxes(samples: MmdSamples): void {
  const { rig } = samples;
  const rest = new Float64Array(4);
  for (const node of rig.order) {
    const axis = rig.mmd?.bones[node].fixedAxis;
    const q = samples.boneTracks.get(node)?.rotations;
    if (!axis || !q) continue;
    const joints = Object.values(rig.roles).filter((other) => rig.nodes[other].parent === node);
    for (let o = 0; o < q.length; o += 4) {
      const along = q[o] * axis[0] + q[o + 1] * axis[1] + q[o + 2] * axis[2];
      const twist = [along * axis[0], along * axis[1], along * axis[2], q[o + 3]];
      normalizeQuat(twist, 0);
      invertQuat(rest, 0, twist, 0);
      multiplyQuat(rest, 0, rest, 0, q, o);
      if (Math.hypot(rest[0], rest[1], rest[2]) < 1e-6) continue;
      q.set(twist, o);
      for (const joint of joints) {
        const { rotations } = boneTrackOf(samples, joint);
        multiplyQuat(rotations, o, rest, 0, rotations, o);
      }
    }
  }
}

/** Finds which bones the format can place exactly, and the reason for each of the others. */
function findCoverage(
  samples: MmdSamples,
  segment: ExportSegment,
  legs: HingedLeg[],
  { format }: NameRules,
): Pick<PreparedSamples, 'lossMetres' | 'coverage'> {
  const { rig, boneTracks, view } = samples;
  const playback = createPlayback(samples);
  const poseAt: Replay['poseAt'] = (out, time) =>
    playback.play(out, boneTracks.values(), indexAtOrBefore(segment.times, time + EPSILON_SECONDS));
  const loss = measureLoss(segment, { ...view, poseAt });

  const knees: Approximation = {
    bones: [],
    code: 'knees-hinged',
    describe: (names, mm) =>
      text`Foot IK bends a knee one way only, so these bones are up to ${mm} mm from the preview: ${names}. Legs as rotations keep them as they are.`,
  };
  const others: Approximation = {
    bones: [],
    code: 'bones-approximated',
    describe: (names, mm) =>
      segment.rig.mmd
        ? text`A ${format} cannot pose these bones exactly, so they are up to ${mm} mm from the preview: ${names}.`
        : text`MMD's standard skeleton has fewer joints than the character, and none that stretch, so these bones are up to ${mm} mm from the preview: ${names}.`,
  };
  const lossMetres = new Float64Array(view.rig.nodes.length);
  for (const [own, shown] of view.bones) {
    const source = view.sources[shown];
    const inputs = playback.influences(source);
    const isFoot = legs.some(({ ankle }) => isWithin(rig, source, ankle));
    if (loss[own] <= (isFoot ? FOOT_METRES : EXACT_METRES)) lossMetres[shown] = loss[own];
    else (legs.some(({ knee }) => inputs.has(knee)) ? knees : others).bones.push(own);
  }
  const eyes = gazeApproximation(segment.rig, format);
  const ofStandardRig = segment.rig.mmd ? [] : [twistApproximation(segment.rig, format), eyes];
  const coverage = {
    bones: [...view.bones.map(([own]) => own), ...(segment.rig.mmd ? [] : eyes.bones)],
    morphs: view.morphs,
    approximations: [knees, ...ofStandardRig, others],
    allowedMetres: Math.max(1e-4, ...lossMetres.map((metres) => metres + 2e-5)),
  };
  return { lossMetres, coverage };
}

/** An MMD model keeps its own name, since MMD prompts before it loads a file that names another. */
export function headerOf({ rig, settings }: ExportModel): ExportNote & { modelName: string } {
  return {
    modelName: rig.mmd?.name || 'Kasane',
    armSpacing: settings?.armSpacing,
    madeFor: fingerprint(rig),
  };
}
