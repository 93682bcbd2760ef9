import type { Warning } from '../base/problem';
import { text } from '../base/text';
import type { Clip, Track } from '../rig/clip';
import type { Rig } from '../rig/rig';
import { morphTargets, resolveFaces } from './faces';
import { warnOfStillness } from './losses';
import { stepOf, within } from './progress';
import { quantizeTracks } from './quantize';
import { reduceKeys } from './reduce';
import { putOnRootNode } from './root-node';
import { withSameChannels } from './same-channels';
import { constantRotation, samplePoses } from './sample';
import type { Coverage, ExportCount, ExportModel, ExportSegment, WriteRequest } from './writer';

/** Segments as linear keys on the model's own nodes and morph targets, for glTF and three.js. */
interface Keyframes {
  /** The character's rig, with a root node appended if one is needed. */
  rig: Rig;
  clips: Clip[];
  coverage: Coverage[];
  warnings: Warning[];
  counts: ExportCount[];
}

/** The largest share of the tolerance for quantising. Key reduction saves more with the rest. */
const ROUNDING_SHARE = 0.4;

interface KeyframeOptions {
  /** Quantises values to integers, if the tolerance allows. */
  quantize?: boolean;
  /** Keeps a VRM's expressions, beside the morph targets that they drive. */
  expressions?: boolean;
  /** Puts root motion on a new node, even if the skeleton has a root bone. */
  addsRoot?: boolean;
}

export function makeKeyframes(
  request: Pick<WriteRequest, 'model' | 'segments' | 'toleranceMetres' | 'options' | 'onProgress'>,
  { quantize = false, expressions = false, addsRoot }: KeyframeOptions,
): Keyframes {
  const { model, toleranceMetres, onProgress } = request;
  const isForEngine = request.options.preset !== undefined;
  const { rig, segments, rooted } = putOnRootNode(model.rig, request.segments, {
    isForEngine,
    addsRoot,
  });
  const warnings: Warning[] = [];
  const keyed = segments.map((segment, index): Clip => {
    const report = stepOf(onProgress, index, segments.length);
    const sampled = samplePoses(segment, segment.times, within(report, 0, 0.15));
    let tracks = resolveFaces({ ...model, rig }, sampled, warnings, expressions);
    if (tracks.length === 0) {
      warnings.push(warnOfStillness());
      const first = rig.bones[0] ?? 0;
      tracks = [constantRotation(first, rig.nodes[first].rotation, segment.times)];
    }
    let leftMetres = toleranceMetres;
    const rounded =
      quantize && toleranceMetres > 0 ? quantizeTracks(rig, tracks, toleranceMetres) : undefined;
    if (rounded && rounded.metres <= ROUNDING_SHARE * toleranceMetres) {
      tracks = rounded.tracks;
      leftMetres -= rounded.metres;
    }
    if (leftMetres > 0) tracks = reduceKeys(rig, tracks, leftMetres, within(report, 0.15, 1));
    return clipOf(segment, model, tracks);
  });
  const clips = withSameChannels(rig, keyed);
  const keys = clips.flatMap(({ tracks }) => tracks).reduce((n, { times }) => n + times.length, 0);
  return {
    rig,
    clips,
    coverage: segments.map((_, index) => ({
      bones: model.rig.bones,
      rooted: rooted[index],
      morphs: morphTargets(model),
    })),
    warnings,
    counts: [{ label: text`Keys`, value: keys }],
  };
}

/** Wraps a segment's tracks as the clip to write. */
export function clipOf(segment: ExportSegment, { settings }: ExportModel, tracks: Track[]): Clip {
  const { name, durationSeconds, fps } = segment;
  return {
    name,
    durationSeconds,
    fps,
    tracks,
    armSpacing: settings?.armSpacing,
    metadata: segment.metadata(),
  };
}
