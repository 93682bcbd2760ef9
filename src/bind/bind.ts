import { releaseArrays } from '../base/release';
import type { BoundClip } from '../rig/bound-clip';
import { type Clip, stillTrack, type Track } from '../rig/clip';
import type { Rig } from '../rig/rig';
import { type FittedClip, fitClip } from './fit/fit';
import { solvedGoals } from './fit/unbake';
import { modify } from './modifiers/table';
import type { Binding, BindOptions, ConfiguredRig } from './options';
import { packClip } from './pack/pack';

/** Puts a clip from one file on the character of another, ready to play. */
export function bindClip(
  clip: Clip,
  source: ConfiguredRig,
  target: ConfiguredRig,
  options: BindOptions,
): Binding {
  const fit = fitClip(clip, source, target, options);
  const spent = [fit.clip];
  const binding = bindFitted(fit, target.rig, options, spent, clip.startSeconds);
  if (binding.clip.isPose && fit.report.route === 'roles') {
    binding.clip.rest = bindRest(clip, source, target, options);
  }
  releaseArrays(spent.flatMap(keysOf), keysOf(clip));
  return binding;
}

/** Modifies and packs a clip that addresses `rig`. The clips made on the way are added to `spent`. */
export function bindFitted(
  { clip, report, isBaked, origin, isSpaced }: FittedClip,
  rig: Rig,
  options: BindOptions,
  spent?: Clip[],
  startSeconds = 0,
): Binding {
  const pack = (keyed: Clip): BoundClip => ({
    ...packClip(rig, keyed, options.matchHeading),
    ...(origin && options.fitBody && { isFitted: true }),
    ...(isBaked && { solvedGoals: solvedGoals(keyed, rig) }),
  });
  const fitted = modify('fitted', clip, options, { rig, origin, isSpaced }, spent);
  const { warnings } = report;
  const context = {
    rig,
    fitted,
    pack,
    warnings,
    startSeconds,
    isMirrored: options.mirror === true,
  };
  return { clip: modify('packed', pack(fitted), options, context), report };
}

/**
 * The source's rest pose on the target, for the bones that `pose` turns. An additive layer measures
 * the pose from it, so that an arm which the pose leaves at rest adds nothing, whether it rests in
 * an A or a T. Undefined for bare names, which have no rest, and for a pose that turns nothing.
 */
function bindRest(
  pose: Clip,
  source: ConfiguredRig,
  target: ConfiguredRig,
  options: BindOptions,
): BoundClip | undefined {
  const turns = ({ channel }: Track): boolean => channel === 'rotation';
  const tracks = pose.tracks
    .filter(turns)
    .map(({ target: node }) => stillTrack('rotation', node, source.rig.nodes[node].rotation));
  if (source.rig.kind === 'names' || tracks.length === 0) return undefined;
  const { clip } = fitClip({ ...pose, tracks }, source, target, { ik: options.ik });
  const fitted = modify('fitted', clip, options, { rig: target.rig });
  return packClip(target.rig, { ...fitted, tracks: fitted.tracks.filter(turns) });
}

function keysOf({ tracks }: Clip): Float32Array[] {
  return tracks.map(({ values }) => values);
}
