import type { Clip, Track } from '../core/clip';
import type { Warning } from '../core/problem';
import type { Rig } from '../core/rig';
import { text } from '../core/text';
import { warnOfStillness } from './carried';
import { resolveFaces } from './faces';
import { type OnProgress, stepOf, within } from './progress';
import { quantizeTracks } from './quantize';
import { reduceKeys } from './reduce';
import { putOnRootNode } from './root-node';
import { heldTurn, samplePoses } from './sample';
import type { Count, ExportModel, Take, WriteRequest } from './writer';

/** Takes as linear keys on the model's own nodes and morph targets, as glTF and three.js have them. */
export interface Keyframes {
  /** The character's, perhaps with a root node added at its end. */
  rig: Rig;
  clips: Clip[];
  /** For each clip, the character's bones that must play as the preview does. */
  faithful: number[][];
  warnings: Warning[];
  counts: Count[];
}

/** The most of the tolerance that rounding to integers may use. Dropping keys saves more. */
const ROUNDING_SHARE = 0.4;

/** With `quantize`, values are rounded to what integers can store if the tolerance has room. */
export function makeKeyframes(request: WriteRequest, quantize: boolean): Keyframes {
  const { model, toleranceMetres, onProgress } = request;
  const { rig, takes, moved } = putOnRootNode(model.rig, request.takes);
  const warnings: Warning[] = [];
  const clips = takes.map((take, index): Clip => {
    const report = stepOf(onProgress, index, takes.length);
    let tracks = sampleTracks({ ...model, rig }, take, warnings, within(report, 0, 0.4));
    let leftMetres = toleranceMetres;
    const rounded =
      quantize && toleranceMetres > 0 ? quantizeTracks(rig, tracks, toleranceMetres) : undefined;
    if (rounded && rounded.metres <= ROUNDING_SHARE * toleranceMetres) {
      tracks = rounded.tracks;
      leftMetres -= rounded.metres;
    }
    if (leftMetres > 0) tracks = reduceKeys(rig, tracks, leftMetres, within(report, 0.4, 1));
    return { name: take.name, durationSeconds: take.durationSeconds, fps: take.fps, tracks };
  });
  const keys = clips.flatMap(({ tracks }) => tracks).reduce((n, { times }) => n + times.length, 0);
  return {
    rig,
    clips,
    faithful: moved.map((nodes) => model.rig.bones.filter((bone) => !nodes.has(bone))),
    warnings,
    counts: [{ label: text`Keys`, value: keys }],
  };
}

function sampleTracks(
  model: ExportModel,
  take: Take,
  warnings: Warning[],
  onProgress: OnProgress,
): Track[] {
  const tracks = resolveFaces(model, samplePoses(take, take.times, onProgress), warnings);
  if (tracks.length > 0) return tracks;
  warnings.push(warnOfStillness());
  const first = model.rig.bones[0] ?? 0;
  return [heldTurn(first, model.rig.nodes[first].rotation, take.times)];
}
