import { AdditiveAnimationBlendMode } from 'three';
import { decodeText } from '../../base/decode-text';
import { checkLimit } from '../../base/limits';
import { InputError, type Warning, warning } from '../../base/problem';
import { listNames, text } from '../../base/text';
import type { Clip } from '../../rig/clip';
import { toGazeTrack } from '../../solve/vrm/gaze';
import type { Asset, AssetReader } from '../asset';
import { readNote } from '../export-note';
import { assembleClip, snapTime } from '../keys';
import { emptyClip } from '../problems';
import { parseLiterals } from './literals';
import { parseLongLists } from './long-lists';
import { type ClipJson, findClips } from './schema';
import { Targets } from './targets';
import { readTracks } from './tracks';

/** Reads three.js AnimationClip JSON, bare or wrapped in a script. The script is never run. */
export const readClipJson: AssetReader = (bytes): Asset => {
  const long = parseLongLists(bytes);
  const found = (long ? [long] : parseLiterals(decodeText(bytes))).flatMap((value) =>
    findClips(value),
  );
  if (found.length === 0) {
    throw new InputError(
      'no-clips',
      text`It holds no three.js AnimationClip: nothing has "tracks".`,
    );
  }
  const warnings: Warning[] = [];
  const targets = new Targets();
  const clips = found.flatMap((json) => readClip(json, targets, warnings) ?? []);
  if (clips.length === 0) {
    throw new InputError(
      'no-clips',
      text`None of its tracks has usable keys for a bone or a morph.`,
    );
  }
  const rig = targets.toRig();
  const stated = { unit: false, up: true, roles: Object.keys(rig.roles).length > 0 };
  return { format: 'json', rig, clips, stated, warnings };
};

function readClip(json: ClipJson, targets: Targets, warnings: Warning[]): Clip | undefined {
  const name = json.name ?? '';
  const { tracks, gaze, skipped } = readTracks(json, targets);
  const clip = assembleClip(name, gaze ? [...tracks, gaze] : tracks, warnings);
  if (clip.tracks.length === 0) {
    warnings.push(emptyClip(name));
    return undefined;
  }
  if (skipped.length > 0) {
    warnings.push(
      warning(
        'tracks-skipped',
        text`In the clip "${name}", these tracks were left out because they are repeated, are damaged, or move no bone or morph: ${listNames(skipped)}.`,
      ),
    );
  }
  if (json.blendMode === AdditiveAnimationBlendMode) {
    warnings.push(
      warning(
        'additive-clip',
        text`The clip "${name}" holds changes rather than poses. Put it on an additive layer.`,
      ),
    );
  }
  const fps = json.fps && json.fps > 1 && json.fps <= 1000 ? json.fps : clip.fps;
  return {
    name,
    durationSeconds: durationOf(json, clip, warnings),
    fps,
    tracks: clip.tracks.map((track) => (track.target < 0 ? toGazeTrack(track, fps) : track)),
    ...readNote(json),
  };
}

/** `fps` turns key times from frames into seconds, but `duration` is in seconds already. */
function durationOf({ duration, fps }: ClipJson, keys: Clip, warnings: Warning[]): number {
  if (!duration || duration < 0) return keys.durationSeconds;
  if (fps && fps > 1 && Math.abs(duration / fps - keys.durationSeconds) < 0.5 / fps) {
    warnings.push(
      warning(
        'duration-in-frames',
        text`The duration of the clip "${keys.name}" was read as frames.`,
      ),
    );
    return keys.durationSeconds;
  }
  checkLimit('seconds', duration);
  return snapTime(duration, keys.fps);
}
