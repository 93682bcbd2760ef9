import type { DroppedFile } from '../../workers/unpack';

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
