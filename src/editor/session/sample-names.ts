import { produce } from 'immer';
import { type Text, text } from '../../base/text';
import type { Project } from '../../project/schema';
import { say } from '../locale/language';

/** Each clip's file is named after it, in lower case. */
const CLIPS = [text`Idle`, text`Walk`, text`Run`, text`Wave`, text`Aim`, text`Bow`];

const NAMES: readonly Text[] = [
  ...[text`Sample`, text`Crossfade`, text`Masked layer`, text`Live cues`],
  ...[text`Mannequin`, text`Base`, text`Moves`, text`Gestures`],
  ...CLIPS,
];

/** Translates the names of a sample project and of its character, layers and clips. */
export function translateSample(project: Project): Project {
  return produce(project, (draft) => {
    for (const part of [draft, ...draft.characters, ...draft.characters.flatMap((c) => c.layers)]) {
      const name = NAMES.find(({ key }) => key === part.name);
      if (name) part.name = say(name);
    }
    for (const clip of CLIPS.filter((each) => say(each) !== each.key)) {
      const settings = draft.files[`${clip.key.toLowerCase()}.vrma`];
      if (settings) settings.clipNames = { [clip.key]: say(clip) };
    }
  });
}
