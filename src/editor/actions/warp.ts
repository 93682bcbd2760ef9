import { type Text, text } from '../../base/text';
import { findStrips } from '../../project/edits/find';
import type { Editor } from '../state/editor';
import { contextOf, needsStrips, selectedMedia } from '../state/selection';
import type { Action } from './action';

const pinEdits = () => import('../state/edits/time-pins');
const beatEdits = () => import('../state/edits/beat');

function needsOwnPace(editor: Editor): Text | null {
  const { project, ids } = contextOf(editor);
  return findStrips(project, ids).some(({ layer }) => layer.sync)
    ? text`Its layer keeps in step with the one beneath. Time that one instead.`
    : needsStrips(editor);
}

export const pinFrame: Action = {
  id: 'strip.pinFrame',
  label: text`Pin this frame`,
  keys: ['Shift+T'],
  whyDisabled: needsOwnPace,
  run: async (editor) => (await pinEdits()).pinFrameAtPlayhead(editor, pinFrame.label),
};

export const fitToBeatAction: Action = {
  id: 'strip.fitToBeat',
  label: text`Fit to the beat`,
  whyDisabled: needsOwnPace,
  run: async (editor) => (await beatEdits()).fitSelectionToBeat(editor),
};

export const removeTimePins: Action = {
  id: 'strip.removeTimePins',
  label: text`Remove time pins`,
  whyDisabled(editor) {
    const { project, ids } = contextOf(editor);
    const isWarped = findStrips(project, ids).some(({ strip }) => strip.warp);
    return isWarped ? null : text`Select a strip that has time pins.`;
  },
  run: async (editor) => (await pinEdits()).removeSelectedWarps(editor, removeTimePins.label),
};

/** Of the selected sound, or else the only one. */
export const findTempoAction: Action = {
  id: 'sound.findTempo',
  label: text`Find the tempo`,
  whyDisabled: (editor) => (chosenSound(editor) === undefined ? text`Select a sound first.` : null),
  async run(editor) {
    const index = chosenSound(editor);
    if (index !== undefined) await (await beatEdits()).offerTempo(editor, index);
  },
};

function chosenSound(editor: Editor): number | undefined {
  const media = selectedMedia(editor);
  if (media?.lane === 'sounds') return media.index;
  return contextOf(editor).project.sounds.length === 1 ? 0 : undefined;
}

export const warpActions: Action[] = [pinFrame, fitToBeatAction, removeTimePins];
