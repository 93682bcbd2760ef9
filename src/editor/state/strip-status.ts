import { baseName } from '../../base/paths';
import { type Warning, warning } from '../../base/problem';
import { type Text, text } from '../../base/text';
import { isInline } from '../../bind/inline-clip';
import { type MediaStrip, type StripLane, sourceSeconds } from '../../project/media';
import type { Prop, Strip } from '../../project/schema';
import { findGrip } from '../../rig/grip';
import type { Rig } from '../../rig/rig';
import { clipLabel } from '../../runtime/labels';
import { NO_MESH } from '../../runtime/props';
import { clipOfStrip } from '../../runtime/summary';
import { boneName } from '../locale/bone-names';
import type { FileSummaries } from './clips';
import type { CastMember, ContentState } from './content';

export interface StripStatus {
  name: string;
  /** Why it plays nothing. */
  problem?: Text;
  /** Whether its clip's length is known. Without that it cannot be trimmed. */
  measured: boolean;
}

export function stripStatus(
  strip: Strip,
  model: string,
  files: FileSummaries,
  fits?: CastMember['fits'],
): StripStatus {
  if (isInline(strip)) {
    const { pose = {}, morphs = {} } = strip;
    const names = [...Object.keys(pose).map(boneName), ...Object.keys(morphs)];
    return { name: names.join(', '), measured: true };
  }
  const path = strip.file ?? model;
  const clip = clipOfStrip(files, model, strip);
  const fit = fits?.get(strip.id);
  const name = clip ? clipLabel(files, clip) : (strip.clip ?? baseName(path));
  const status = { name, measured: clip !== undefined };
  if (fit && 'problem' in fit) return { ...status, problem: fit.problem.text };
  if (clip) return status;
  if (!files[path]) return { ...status, problem: text`${baseName(path)} has not been loaded.` };
  const problem =
    strip.clip === undefined
      ? text`${baseName(path)} has no clips.`
      : text`${baseName(path)} has no clip named "${strip.clip}".`;
  return { ...status, problem };
}

/** Why a sound or a camera strip plays nothing. Undefined too while its file is being read. */
export function problemOfStrip(
  content: Pick<ContentState, 'files' | 'sounds' | 'problems'>,
  lane: StripLane,
  { file, in: from }: MediaStrip,
): Warning | undefined {
  if (content.problems[file]) return { ...content.problems[file], file };
  const seconds = sourceSeconds(content, lane, file);
  if (seconds === undefined) {
    return content.files[file] && warning('no-camera', text`It has no camera keys.`, file);
  }
  const what = text`The strip starts after the end of its file.`;
  return from < seconds ? undefined : warning('bad-range', what, file);
}

/** Why a prop is not shown on a character with `rig`, if it is not. */
export function propProblem(
  prop: Prop,
  rig: Rig | undefined,
  { files, problems }: Pick<ContentState, 'files' | 'problems'>,
): Text | undefined {
  if (problems[prop.model]) return problems[prop.model].text;
  if (files[prop.model]?.hasMesh === false) return NO_MESH;
  const grip = rig && findGrip(rig, prop);
  return grip && 'code' in grip ? grip.text : undefined;
}
