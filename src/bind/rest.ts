import type { BoundClip } from '../rig/bound-clip';
import { type Clip, stillTrack, type Track } from '../rig/clip';
import { fitClip } from './fit/fit';
import { mirrorClip } from './modifiers/mirror';
import type { BindOptions, ConfiguredRig } from './options';
import { packClip } from './pack/pack';

const turns = ({ channel }: Track): boolean => channel === 'rotation';

/**
 * The source's rest pose on the target, for the bones that `pose` turns. An additive layer measures
 * the pose from it, so that an arm which the pose leaves at rest adds nothing, whether it rests in
 * an A or a T. Undefined for bare names, which have no rest, and for a pose that turns nothing.
 */
export function bindRest(
  pose: Clip,
  source: ConfiguredRig,
  target: ConfiguredRig,
  options: BindOptions,
): BoundClip | undefined {
  if (source.rig.kind === 'names') return undefined;
  const resting = pose.tracks
    .filter(turns)
    .map(({ target: node }) => stillTrack('rotation', node, source.rig.nodes[node].rotation));
  if (resting.length === 0) return undefined;
  const whole = { ...options, skipRest: false };
  const { clip } = fitClip({ ...pose, tracks: resting }, source, target, whole);
  const mirrored = options.mirror ? mirrorClip(target.rig, clip) : clip;
  return packClip(target.rig, { ...mirrored, tracks: mirrored.tracks.filter(turns) });
}
