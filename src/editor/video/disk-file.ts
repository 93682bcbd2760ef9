import { Cancelled } from '../../workers/client';
import type { Sink } from './encoder';

/** A file that the user has chosen, which is written as it is made. */
export interface DiskFile {
  name: string;
  /** Closing it does not end the file: `keep` or `discard` does. */
  sink: Sink;
  /** Gives its size in bytes. */
  keep(): Promise<number>;
  discard(): Promise<void>;
}

type Handle = FileSystemFileHandle & { remove?(): Promise<void> };
type Picker = (options: { suggestedName: string }) => Promise<Handle>;

/**
 * Asks where to save. Call it from a click. Undefined where the browser has no such dialog, or
 * will not show it, as in a frame of another site. It throws `Cancelled` if the user closes it.
 */
export async function chooseDiskFile(suggestedName: string): Promise<DiskFile | undefined> {
  const pick: Picker | undefined = Reflect.get(window, 'showSaveFilePicker');
  const handle = await pick?.({ suggestedName }).catch((error: DOMException) => {
    if (error.name === 'AbortError') throw new Cancelled();
    return undefined;
  });
  if (!handle) return undefined;
  const stream = await handle.createWritable();
  return {
    name: handle.name,
    sink: new WritableStream({ write: (chunk) => stream.write(chunk) }),
    async keep() {
      await stream.close();
      return (await handle.getFile()).size;
    },
    async discard() {
      // The failure that led here is the one to report.
      await stream.abort().catch(() => {});
      await handle.remove?.().catch(() => {});
    },
  };
}
