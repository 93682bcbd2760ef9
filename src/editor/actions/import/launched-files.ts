import type { Editor } from '../../state/editor';
import { importFiles } from './import-files';

/** Only Chromium has this. */
declare const window: {
  launchQueue?: { setConsumer(use: (launch: { files: FileSystemFileHandle[] }) => void): void };
};

/** Opens the files that the system started the installed app with. */
export function openLaunchedFiles(editor: Editor): void {
  // A reload can be handed the same files again, which would replace the edited project.
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (navigation?.type === 'reload') return;
  window.launchQueue?.setConsumer(({ files }) => {
    const picked = files.map(async (file) => ({ path: file.name, blob: await file.getFile() }));
    if (picked.length > 0) importFiles(editor, Promise.all(picked));
  });
}
