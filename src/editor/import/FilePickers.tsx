import type { ChangeEvent, JSX } from 'react';
import type { DroppedFile } from '../../workers/unpack';
import { useEditor } from '../state/editor';
import { importFiles } from './import-files';

/** Opens the browser's picker. Call it from a click or a key press. */
export function pickFiles(kind: 'files' | 'folder'): void {
  document.getElementById(`pick-${kind}`)?.click();
}

/** Opens the browser's picker for a use other than adding. Call it from a click or a key press. */
export function chooseFiles(use: (files: DroppedFile[]) => void): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  input.onchange = () => use(Array.from(input.files ?? [], (blob) => ({ path: blob.name, blob })));
  input.click();
}

/** The inputs behind `pickFiles`. They filter nothing, since content decides what a file is. */
export function FilePickers(): JSX.Element {
  const editor = useEditor();
  const onChange = ({ target }: ChangeEvent<HTMLInputElement>): void => {
    const files = Array.from(target.files ?? [], (file) => ({
      path: file.webkitRelativePath || file.name,
      blob: file,
    }));
    // Otherwise picking the same file again would raise no event.
    target.value = '';
    if (files.length > 0) importFiles(editor, files);
  };
  return (
    <>
      <input id="pick-files" type="file" multiple hidden onChange={onChange} />
      <input id="pick-folder" type="file" hidden onChange={onChange} {...{ webkitdirectory: '' }} />
    </>
  );
}
