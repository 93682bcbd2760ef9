import { baseName } from '../../base/paths';
import { type Text, text } from '../../base/text';
import type { Strip } from '../../project/schema';
import { clipLabel } from '../../runtime/labels';
import { clipOfStrip } from '../../runtime/summary';
import { boneName } from '../mapping/bone-name';
import type { CastMember } from '../state/content';
import type { Files } from './clips';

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
  files: Files,
  fits: CastMember['fits'] | undefined,
): StripStatus {
  if (strip.pose) return { name: Object.keys(strip.pose).map(boneName).join(', '), measured: true };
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
