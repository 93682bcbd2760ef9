import type { ChangeEvent, JSX } from 'react';
import { importFiles } from '../actions/import/import-files';
import { useEditor } from '../state/editor';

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
