import { baseName } from '../../../base/paths';
import { type Text, text } from '../../../base/text';
import { fitCurves } from '../../../bind/face/curves';
import type { ConfiguredRig } from '../../../bind/options';
import { NO_VOICE, sliceSound } from '../../../media/sound/sound';
import { addLipSync } from '../../../project/edits/face-strips';
import { t } from '../../locale/language';
import type { Editor } from '../editor';
import { notify } from '../notices';
import { contextOf, selectStrips } from '../selection';
import { commitAdvised } from './join';

const NO_MOUTH = text`The character has no morph that opens its mouth. Choose one as "aa" in its face table.`;

/** Has the worker listen to the sound at `index`, and gives the selected character its vowels. */
export async function commitLipSync(
  editor: Editor,
  label: Text,
  index: number,
  face: ConfiguredRig | undefined,
): Promise<void> {
  const { project, characterIndex: character } = contextOf(editor);
  const { file, in: from, out, speed } = project.sounds[index];
  const refuse = (why: Text): void => void notify(editor, why, { tone: 'warning' });
  const sound = editor.content.getState().sounds[file];
  if (!sound) return refuse(text`${baseName(file)} has not been loaded.`);
  if (!face || fitCurves({ aa: 1 }, face).tracks.length === 0) return refuse(NO_MOUTH);
  await commitAdvised(
    editor,
    label,
    (engine) => engine.lipSync(sliceSound(sound, from, out), { fps: project.fps, speed }),
    (morphs) => {
      if (!morphs) {
        notify(editor, NO_VOICE, { tone: 'warning', file: baseName(file) });
        return project;
      }
      const added = addLipSync(project, { character, layerName: t`Lip-sync` }, index, morphs);
      selectStrips(editor, [added.id]);
      return added.project;
    },
    text`Listening to ${baseName(file)}…`,
  );
}
