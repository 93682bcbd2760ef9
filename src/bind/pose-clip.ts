import { Quaternion } from 'three';
import { warning } from '../base/problem';
import { listNames, text } from '../base/text';
import { bodyAxes, quaternionOf, type Turn } from '../rig/body-axes';
import { stillTrack, type Track } from '../rig/clip';
import { findBone } from '../rig/mask';
import { halfTurnOf } from '../rig/reflection';
import type { Rig } from '../rig/rig';
import { bindFitted } from './bind';
import type { Binding, BindOptions, FitReport } from './options';

/** Turns from rest, in body axes, by a bone's role, name or number. */
export type PoseTurns = Record<string, Turn>;

/** A single pose that the project itself holds, ready to play. It is quick enough for every edit. */
export function bindPose(rig: Rig, turns: PoseTurns, options: BindOptions): Binding {
  const axesOf = bodyAxes(rig);
  const tracks = new Map<number, Track>();
  const unmatchedBones: string[] = [];
  for (const [bone, turn] of Object.entries(turns)) {
    const node = findBone(rig, bone);
    if (node === undefined) {
      unmatchedBones.push(bone);
      continue;
    }
    const axes = axesOf(node).multiply(halfTurnOf(rig.nodes[node]));
    const local = new Quaternion(...rig.nodes[node].rotation)
      .multiply(axes.clone().invert())
      .multiply(quaternionOf(turn))
      .multiply(axes);
    tracks.set(node, stillTrack('rotation', node, local.normalize()));
  }
  const clip = { name: '', durationSeconds: 0, fps: 30, tracks: [...tracks.values()] };
  const lost = text`A pose strip turns bones that the character lacks: ${listNames(unmatchedBones)}.`;
  const warnings = unmatchedBones.length > 0 ? [warning('pose-unmatched', lost)] : [];
  const report: FitReport = { route: 'bones', unmatchedBones, unmatchedMorphs: [], warnings };
  return bindFitted({ clip, report }, rig, { ...options, matchHeading: false });
}
