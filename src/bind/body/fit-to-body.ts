import {
  blankTrack,
  type Clip,
  channelValues,
  keyedTargets,
  type Track,
  WIDTH,
} from '../../rig/clip';
import { createCursor } from '../../rig/cursor';
import { alignHemispheres, clamp, smoothstep } from '../../rig/math';
import { createPose } from '../../rig/pose';
import type { Rig } from '../../rig/rig';
import { type Body, createBody } from '../../solve/fit/body';
import { type Correction, Corrector, PER_JOINT } from '../../solve/fit/corrections';
import { fitStretch } from '../../solve/fit/fit';
import { compare } from '../../solve/fit/original';
import { framesFrom, WindowedCorrection } from '../../solve/fit/windows';
import { withoutFollowing } from '../../solve/followers';
import { legsOf } from '../feet/legs';
import { stanceOf } from '../humanoid/stance';
import { hipsLineage } from '../humanoid/tree';
import type { Performance } from '../modifiers/modifier';
import { standardShape } from '../shape/standard';
import { type ClipGrid, frameReader, gridOf, isCycle } from './clip-grid';

/** In frames. The overlap is several times as long as a change takes to die away. */
const WINDOW = { length: 450, overlap: 30 };

/**
 * Changes a retargeted clip so that what touches in `origin` touches on `rig`, and nothing sinks
 * into the body or the floor. Only bones that the clip turns are turned.
 */
export function fitToBody(clip: Clip, rig: Rig, origin: Performance, isSpaced = false): Clip {
  const [body, performer] = [bodyOf(rig), bodyOf(origin.rig)];
  if (!body || !performer) return clip;
  const grid = gridOf(clip);
  const read = frameReader(body, clip, grid);
  const performed = { ...origin.clip, tracks: withoutFollowing(origin.clip, origin.rig) };
  const readOriginal = frameReader(performer, performed, grid);
  const { shape } = origin.rig;
  const known = !shape ? 'nothing' : shape.isStandard ? 'skeleton' : 'mesh';
  const comparison = compare(performer, body, known);
  const turned = keyedTargets(clip.tracks, 'rotation');
  const placed = keyedTargets(clip.tracks, 'position');
  const hasFloor = hipsLineage(rig).some((node) => placed.has(node));
  const corrector = new Corrector(body);
  const cycles = isCycle(body, read, grid);
  const margin = cycles ? WINDOW.overlap : 0;
  const plan = { ...WINDOW, first: -margin, last: grid.last + margin };
  const windows = new WindowedCorrection(plan, (first, last) => {
    const { rate } = grid;
    const frames = framesFrom(first, last, read);
    const original = {
      ...comparison,
      body: performer,
      rate,
      frames: framesFrom(first, last, readOriginal),
    };
    const turns = (node: number): boolean => turned.has(node);
    // A capture's first frame may be rough, and the last may come early. Both would pass for jolts.
    const played = frames.slice(Math.max(0, 1 - first), grid.last - first);
    const options = { original, hasFloor, isSpaced, played, turns };
    const fitted = fitStretch({ body, frames, rate }, options);
    return fitted?.map((frame, i) => corrector.between(frames[i], frame));
  });
  // One block, which goes back to the system whole, as a long take's many small ones would not.
  const width = PER_JOINT * corrector.joints.length;
  const block = new Float32Array(width * grid.keyTimes.length);
  const corrections = Array.from(grid.keyTimes, (_, key) => {
    const correction = block.subarray(width * key, width * (key + 1));
    windows.at(correction, grid.frameOf(key));
    return correction;
  });
  if (cycles) closeCycle(corrections, grid);
  const tracks = correctedTracks(clip, rig, grid, corrector, corrections);
  const isKept = ({ channel, target }: Track): boolean =>
    !tracks.some((track) => track.channel === channel && track.target === target);
  return { ...clip, tracks: [...clip.tracks.filter(isKept), ...tracks] };
}

/** A rig that was made on the way, as a VMD's skeleton is, gets a standard body. */
function bodyOf(rig: Rig): Body | undefined {
  const legs = legsOf(rig);
  if (!legs) return undefined;
  const standing = { ...rig, stance: stanceOf(rig) };
  return createBody({ ...standing, shape: rig.shape ?? standardShape(standing) }, legs);
}

/** Takes what little the two ends differ by out of the last frames. */
function closeCycle(corrections: Correction[], grid: ClipGrid): void {
  const gap = corrections[0].map((value, k) => value - corrections[corrections.length - 1][k]);
  const frames = Math.min(grid.last, WINDOW.overlap);
  for (const [key, correction] of corrections.entries()) {
    const share = smoothstep(clamp(1 - (grid.last - grid.frameOf(key)) / frames, 0, 1));
    for (let k = 0; share > 0 && k < gap.length; k++) correction[k] += share * gap[k];
  }
}

/** A correction under this, in radians or the file's units, is rounding. */
const NEGLIGIBLE = 1e-6;

/** New tracks for the channels that `corrections` change. */
function correctedTracks(
  clip: Clip,
  rig: Rig,
  { keyTimes, rate }: ClipGrid,
  corrector: Corrector,
  corrections: Correction[],
): Track[] {
  const changes = (o: number): boolean =>
    corrections.some((c) => Math.abs(c[o]) + Math.abs(c[o + 1]) + Math.abs(c[o + 2]) > NEGLIGIBLE);
  const tracks = corrector.joints.flatMap(({ node }, i) =>
    (['rotation', 'position'] as const)
      .filter((_, half) => changes(PER_JOINT * i + 3 * half))
      .map((channel) => blankTrack(channel, node, keyTimes, rate > 0 ? 'linear' : 'step')),
  );
  const nodes = new Set(tracks.map(({ target }) => target));
  const pose = createPose(rig);
  const rest = pose.values.slice();
  const show = createCursor(
    pose,
    clip.tracks.filter(({ channel, target }) => channel !== 'morph' && nodes.has(target)),
  );
  for (const [key, time] of keyTimes.entries()) {
    pose.values.set(rest);
    show(time);
    corrector.apply(pose, corrections[key]);
    for (const { channel, target, values } of tracks) {
      const [width, from] = [WIDTH[channel], channelValues(pose, channel)];
      for (let k = 0; k < width; k++) values[width * key + k] = from[width * target + k];
    }
  }
  for (const { channel, values } of tracks) if (channel === 'rotation') alignHemispheres(values);
  return tracks;
}
