import { text } from '../../base/text';
import { snapshot } from '../session/autosave';
import { download, downloadArchive } from '../session/download';
import { fetchDownload } from '../session/fetch-download';
import { openBlank } from '../session/open';
import { pickFiles } from '../session/pick-files';
import type { Editor } from '../state/editor';
import { reportFailure } from '../state/notices';
import type { SessionState } from '../state/session';
import type { Action } from './action';

function attempt(work: (editor: Editor) => Promise<void>): Action['run'] {
  return (editor) => {
    work(editor).catch((error) => reportFailure(editor, error));
  };
}

function show(dialog: SessionState['dialog']): Action['run'] {
  return ({ session }) => session.setState({ dialog });
}

export const newProject: Action = {
  id: 'project.new',
  label: text`New project`,
  run: attempt(openBlank),
};

export const pickProject: Action = {
  id: 'project.open',
  label: text`Open project…`,
  keys: ['Mod+O'],
  run: () => pickFiles('files'),
};

export const recentProjects: Action = {
  id: 'project.recent',
  label: text`Recent projects…`,
  run: show('recent'),
};

export const downloadProject: Action = {
  id: 'project.save',
  label: text`Save as .kasane`,
  keys: ['Mod+S'],
  run: attempt((editor) => downloadArchive(editor, snapshot(editor))),
};

export const pickAndAddFiles: Action = {
  id: 'import.files',
  label: text`Add files…`,
  keys: ['Mod+I'],
  run: () => pickFiles('files'),
};

export const pickAndAddFolder: Action = {
  id: 'import.folder',
  label: text`Add a folder…`,
  run: () => pickFiles('folder'),
};

export const exportClip: Action = {
  id: 'project.export',
  label: text`Export…`,
  keys: ['Mod+E'],
  run: show('export'),
};

export const showPalette: Action = {
  id: 'help.palette',
  label: text`Command palette…`,
  keys: ['Mod+K', 'F3'],
  run: show('palette'),
};

export const showShortcuts: Action = {
  id: 'help.shortcuts',
  label: text`Keyboard shortcuts`,
  keys: ['?'],
  run: show('shortcuts'),
};

export const downloadPlugin: Action = {
  id: 'help.tyranoscript',
  label: text`Download the TyranoScript plugin`,
  run: attempt(async () =>
    download('kasane-tyranoscript.zip', new Blob([await fetchDownload('tyranoscript')])),
  ),
};
