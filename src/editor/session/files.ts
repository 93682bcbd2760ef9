import { playedBy } from '../../project/cues/played';
import type { FileTable } from '../../project/file-table';
import type { Project } from '../../project/schema';
import type { Editor } from '../state/editor';

/** The project's models, motions, cameras and sounds, its characters first. */
export function pathsOf({ characters, files, cameras, sounds }: Project): string[] {
  const strips = characters.flatMap(({ layers }) => playedBy(layers));
  return [
    ...new Set([
      ...characters.map(({ model }) => model),
      ...Object.keys(files),
      ...characters.flatMap(({ props }) => props.map(({ model }) => model)),
      ...[...strips, ...cameras, ...sounds].flatMap(({ file }) => file ?? []),
    ]),
  ];
}

/**
 * The files to keep with the open project: its models and motions, and their textures and buffers.
 * While any of them is unread, nobody knows which those are, so every file is kept.
 */
export function neededFiles({ session, document, content }: Editor): FileTable {
  const all = session.getState().files;
  const { files, sounds, settled } = content.getState();
  const paths = pathsOf(document.getState().committed).filter((path) => all.has(path));
  if (!settled || paths.some((path) => !files[path] && !sounds[path])) return all;
  const needed = new Set(paths.flatMap((path) => [path, ...(files[path]?.uses ?? [])]));
  return new Map([...all].filter(([path]) => needed.has(path)));
}
