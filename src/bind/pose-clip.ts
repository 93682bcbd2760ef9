import { Quaternion } from 'three';
import { warning } from '../base/problem';
import { listNames, text } from '../base/text';
import { bodyAxes, quaternionOf, type Turn } from '../rig/body-axes';
import type { BoundClip } from '../rig/bound-clip';
import { stillTrack, type Track } from '../rig/clip';
import { findBone } from '../rig/mask';
import { halfTurnOf } from '../rig/reflection';
import type { Rig } from '../rig/rig';
import { mirrorClip } from './modifiers/mirror';
import type { BindOptions, FitReport } from './options';
import { packClip } from './pack/pack';

/** Turns from rest, in body axes, by a bone's role, name or number. */
export type PoseTurns = Record<string, Turn>;

/** A single pose that the project itself holds, ready to play. It is quick enough for every edit. */
export function bindPose(
  rig: Rig,
  turns: PoseTurns,
  { mirror }: Pick<BindOptions, 'mirror'>,
): { clip: BoundClip; report: FitReport } {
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
  return {
    clip: packClip(rig, mirror ? mirrorClip(rig, clip) : clip),
    report: {
      route: 'bones',
      unmatchedBones,
      unmatchedMorphs: [],
      warnings: unmatchedBones.length > 0 ? [warning('pose-unmatched', lost)] : [],
    },
  };
}
