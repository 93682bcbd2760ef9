import { warning } from '../base/problem';
import { releaseArrays } from '../base/release';
import { text } from '../base/text';
import type { BoundClip } from '../rig/bound-clip';
import type { Clip } from '../rig/clip';
import { fitClip } from './fit/fit';
import { solvedGoals } from './fit/unbake';
import { mirrorClip } from './modifiers/mirror';
import { smoothClip } from './modifiers/smooth';
import { whyNoTravel, withPlacedHips, withTravel } from './modifiers/travel';
import type { BindOptions, ConfiguredRig, FitReport } from './options';
import { packClip } from './pack/pack';
import { bindRest } from './rest';

/** Puts a clip from one file on the character of another, ready to play. */
export function bindClip(
  clip: Clip,
  source: ConfiguredRig,
  target: ConfiguredRig,
  options: BindOptions & { matchHeading: boolean },
): { clip: BoundClip; report: FitReport } {
  const { clip: fitted, report } = fitClip(clip, source, target, options);
  const mirrored = options.mirror ? mirrorClip(target.rig, fitted) : fitted;
  const smoothed = options.smooth > 0 ? smoothClip(mirrored, options.smooth) : mirrored;
  const isFinished = target.rig.mmd && report.route === 'bones' && source.rig.kind !== 'mmdNames';
  const pack = (placed: Clip): BoundClip => ({
    ...packClip(target.rig, placed, options.matchHeading),
    ...(isFinished && { solvedGoals: solvedGoals(placed, target.rig) }),
  });
  if (options.travel) {
    const inPlace = pack(withPlacedHips(target.rig, smoothed));
    const why = whyNoTravel(target.rig, inPlace);
    if (!why) return { clip: withTravel(target.rig, inPlace), report };
    report.warnings.push(warning('no-travel', text`"travel" has no effect. ${why}`));
  }
  const packed = pack(smoothed);
  if (packed.isPose && report.route === 'roles') {
    packed.rest = bindRest(clip, source, target, options);
  }
  releaseArrays([fitted, mirrored, smoothed].flatMap(keysOf), keysOf(clip));
  return { clip: packed, report };
}

function keysOf({ tracks }: Clip): Float32Array[] {
  return tracks.map(({ values }) => values);
}
