import { PackageOpen } from 'lucide-react';
import { type JSX, useEffect, useState } from 'react';
import { importFiles } from '../actions/import/import-files';
import { t } from '../locale/language';
import { useEditor } from '../state/editor';
import styles from './DropZone.module.css';
import { droppedFiles } from './dropped';

/** Takes files that are dropped anywhere on the page, and shows that it will. */
export function DropZone(): JSX.Element | null {
  const editor = useEditor();
  // Entering one element and leaving the last come in pairs, so the count is 0 only off the page.
  const [depth, setDepth] = useState(0);

  useEffect(() => {
    const listening = new AbortController();
    const on = (
      type: 'dragenter' | 'dragover' | 'dragleave' | 'drop',
      handle: (transfer: DataTransfer) => void,
    ): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        event.stopPropagation();
        handle(event.dataTransfer);
      };
      window.addEventListener(type, listener, { signal: listening.signal, capture: true });
    };
    on('dragenter', () => setDepth((count) => count + 1));
    on('dragleave', () => setDepth((count) => Math.max(0, count - 1)));
    on('dragover', (transfer) => {
      transfer.dropEffect = 'copy';
    });
    on('drop', (transfer) => {
      setDepth(0);
      importFiles(editor, droppedFiles(transfer));
    });
    // No pointer event comes during a drag, so one means that it ended unseen.
    window.addEventListener('pointerdown', () => setDepth(0), { signal: listening.signal });
    return () => listening.abort();
  }, [editor]);

  if (depth === 0) return null;
  return (
    <div className={styles.zone}>
      <PackageOpen size={32} aria-hidden />
      <strong>{t`Drop characters, motions, folders or zips`}</strong>
      <span>VRM · PMX · PMD · FBX · glTF · DAE · VRMA · VMD · VPD · BVH · JSON</span>
      <span>{t`Your files stay on this machine.`}</span>
    </div>
  );
}
