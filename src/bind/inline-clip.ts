import { Quaternion } from 'three';
import { type Warning, warning } from '../base/problem';
import { listNames, text } from '../base/text';
import { bodyAxes, quaternionOf, type Turn } from '../rig/body-axes';
import { stillTrack, type Track } from '../rig/clip';
import { lastKeySeconds, type MorphCurves } from '../rig/face/curves';
import { findBone } from '../rig/mask';
import { halfTurnOf } from '../rig/reflection';
import type { Rig } from '../rig/rig';
import { bindFitted } from './bind';
import { fitCurves } from './face/curves';
import type { Binding, BindOptions, ConfiguredRig, FitReport } from './options';

/** Turns from rest, in body axes, by a bone's role, name or number. */
export type PoseTurns = Record<string, Turn>;

/** What a strip can hold itself, and play in place of a file. */
export interface InlineClip {
  pose?: PoseTurns;
  morphs?: MorphCurves;
}

export function isInline({ pose, morphs }: InlineClip): boolean {
  return pose !== undefined || morphs !== undefined;
}

/** Makes an inline clip ready to play. It is quick enough for every edit. */
export function bindInline(
  { pose = {}, morphs = {} }: InlineClip,
  target: ConfiguredRig,
  options: BindOptions,
): Binding {
  const body = fitTurns(pose, target.rig);
  const face = fitCurves(morphs, target);
  const tracks = [...body.tracks, ...face.tracks];
  const clip = { name: '', durationSeconds: lastKeySeconds(morphs), fps: 30, tracks };
  const report: FitReport = {
    route: 'bones',
    unmatchedBones: body.unmatched,
    unmatchedMorphs: face.unmatched,
    warnings: warnOfUnmatched(body.unmatched, face.unmatched),
  };
  const bound = bindFitted({ clip, report }, target.rig, { ...options, matchHeading: false });
  return { ...bound, clip: { ...bound.clip, isPose: true } };
}

function fitTurns(turns: PoseTurns, rig: Rig): { tracks: Track[]; unmatched: string[] } {
  const axesOf = bodyAxes(rig);
  const tracks = new Map<number, Track>();
  const unmatched: string[] = [];
  for (const [bone, turn] of Object.entries(turns)) {
    const node = findBone(rig, bone);
    if (node === undefined) {
      unmatched.push(bone);
      continue;
    }
    const axes = axesOf(node).multiply(halfTurnOf(rig.nodes[node]));
    const local = new Quaternion(...rig.nodes[node].rotation)
      .multiply(axes.clone().invert())
      .multiply(quaternionOf(turn))
      .multiply(axes);
    tracks.set(node, stillTrack('rotation', node, local.normalize()));
  }
  return { tracks: [...tracks.values()], unmatched };
}

function warnOfUnmatched(bones: string[], morphs: string[]): Warning[] {
  const warnings: Warning[] = [];
  if (bones.length > 0) {
    const what = text`A pose strip turns bones that the character lacks: ${listNames(bones)}.`;
    warnings.push(warning('pose-unmatched', what));
  }
  if (morphs.length > 0) {
    const what = text`A face strip sets morphs that the character lacks: ${listNames(morphs)}.`;
    warnings.push(warning('morphs-unmatched', what));
  }
  return warnings;
}
