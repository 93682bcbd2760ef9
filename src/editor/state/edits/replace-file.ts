import { produce } from 'immer';
import { EPSILON_SECONDS } from '../../../base/time';
import { replaceMediaFile } from '../../../project/edits/media';
import { patch } from '../../../project/edits/patch';
import { replaceStageFile } from '../../../project/edits/stage';
import { portBones, portTargets } from '../../../project/port';
import type { Project, Strip } from '../../../project/schema';
import type { Rig } from '../../../rig/rig';
import { fileRequest } from '../../../runtime/request';
import { type ClipSummary, defaultIn, type FileSummary, findClip } from '../../../runtime/summary';
import { stripsOfFile } from './files';

export interface Replaced {
  project: Project;
  /** The clips that strips play and the new file lacks. Those strips stay as they were. */
  lost: string[];
}

/**
 * Puts `next` wherever the file at `path` was. Strips keep their place and settings, and play the
 * clip of the same name, or else the only one. `old` is undefined if the file was missing.
 */
export function replaceFile(
  before: Project,
  path: string,
  old: FileSummary | undefined,
  next: FileSummary,
): Replaced {
  const lost = new Set<string>();
  const { clipNames = {}, ...corrections } = fileRequest(before, path).settings;
  const isNew = !Object.hasOwn(before.files, next.path);
  // A file that was missing is taken to be this one under another name.
  const settings = !old || isSameSkeleton(old.rig, next.rig) ? corrections : {};
  const givenNames = new Map(Object.entries(clipNames).map(([own, given]) => [given, own]));

  const ported = before.characters.reduce(
    (now, { model }, index) => (model === path ? portTargets(now, index, old?.rig, next.rig) : now),
    before,
  );
  const characters = ported.characters.map((character) =>
    character.model === path ? portBones(character, old?.rig, next.rig) : character,
  );
  const staged = replaceStageFile({ ...before, characters }, path, next.path);
  const project = produce(replaceMediaFile(staged, path, next.path), (draft) => {
    for (const strip of stripsOfFile(draft, path)) {
      const played = old && findClip(old, strip.clip);
      const name = played?.name ?? strip.clip;
      const own = name === undefined ? undefined : (givenNames.get(name) ?? name);
      const clip = findClip(next, own) ?? (next.clips.length === 1 ? next.clips[0] : undefined);
      if (strip.file !== undefined) strip.file = next.path;
      if (clip) playInstead(strip, played, clip);
      else lost.add(name ?? path);
    }
    for (const character of draft.characters) {
      for (const user of [character, ...character.props]) {
        if (user.model === path) user.model = next.path;
      }
    }
    const entries = Object.entries({ ...draft.files, [path]: settings });
    draft.files = Object.fromEntries(
      entries
        .filter(([key]) => isNew || key !== path)
        .map(([key, value]) => [key === path ? next.path : key, value]),
    );
  });
  return { project, lost: [...lost] };
}

function playInstead(strip: Strip, old: ClipSummary | undefined, clip: ClipSummary): void {
  const isInClip = (seconds: number): boolean =>
    seconds >= Math.min(0, clip.startSeconds) &&
    seconds < clip.startSeconds + clip.durationSeconds - EPSILON_SECONDS;
  const warp = strip.warp && isInClip(strip.warp[0][1]) ? strip.warp : undefined;
  const { in: from, out } = strip;
  const keepsIn = from !== undefined && from !== (old && (defaultIn(old) ?? old.startSeconds));
  const first = keepsIn && isInClip(from) ? from : defaultIn(clip);
  const keepsOut = out !== undefined && isInClip(out) && out > (first ?? clip.startSeconds);
  patch(strip, {
    clip: clip.name,
    in: warp ? undefined : first,
    out: keepsOut ? out : undefined,
    warp,
  });
}

function isSameSkeleton(a: Rig, b: Rig): boolean {
  const names = ({ bones, nodes }: Rig): string => bones.map((node) => nodes[node].name).join('\n');
  return names(a) === names(b);
}
