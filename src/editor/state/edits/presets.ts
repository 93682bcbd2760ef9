import { baseName } from '../../../base/paths';
import { text } from '../../../base/text';
import { type Preset, presetFits, presetSettings } from '../../../project/preset';
import type { Project } from '../../../project/schema';
import { fileRequest } from '../../../runtime/request';
import type { FileSummary } from '../../../runtime/summary';
import { listPresets, storePreset } from '../../../storage/presets';
import type { Editor } from '../editor';
import { notify, reportFailure } from '../notices';
import { updateFile } from './file-settings';

/** Gives files the preset's map, as one undo step. */
export function applyPreset(editor: Editor, preset: Preset, files: readonly FileSummary[]): void {
  const { committed, commit } = editor.document.getState();
  const next = files.reduce((project, file) => withPreset(project, file, preset), committed);
  commit(text`Apply bone map`, next);
}

export function withPreset(project: Project, file: FileSummary, preset: Preset): Project {
  const { path, rig, hasMesh } = file;
  const { armSpacing, ...maps } = presetSettings(preset, rig, fileRequest(project, path).settings);
  const changes = hasMesh && armSpacing !== undefined ? { ...maps, armSpacing } : maps;
  return Object.keys(changes).length > 0 ? updateFile(project, path, changes) : project;
}

/** Offers each file the latest preset of its skeleton, if that would change anything. */
export function offerPresets(
  editor: Editor,
  files: readonly FileSummary[],
  presets: readonly Preset[] = listPresets(),
): void {
  const { committed } = editor.document.getState();
  const best = files.map(({ rig }) => presets.find((preset) => presetFits(preset, rig)));
  for (const preset of presets) {
    const matching = files.filter(
      (file, i) => best[i] === preset && withPreset(committed, file, preset) !== committed,
    );
    if (matching.length === 0) continue;
    const run = (): void => {
      const now = editor.content.getState().files;
      const remaining = matching.flatMap(({ path }) => now[path] ?? []);
      applyPreset(editor, preset, remaining);
    };
    const offer = { label: text`Apply`, run };
    if (matching.length === 1) {
      const what = text`Your bone map "${preset.name}" fits this skeleton.`;
      notify(editor, what, { file: baseName(matching[0].path), offer });
    } else {
      notify(editor, text`Your bone map "${preset.name}" fits ${matching.length} files.`, {
        offer,
      });
    }
  }
}

/** Stores a preset in the browser, and posts the outcome. */
export function keepPreset(editor: Editor, preset: Preset): void {
  try {
    storePreset(preset);
    notify(editor, text`The bone map "${preset.name}" is now among your presets.`);
  } catch (error) {
    reportFailure(editor, error);
  }
}
