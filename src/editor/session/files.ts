import type { FileTable } from '../../project/file-table';
import { imageOf } from '../../project/stage';
import { pathsOf } from '../state/clips';
import type { Editor } from '../state/editor';

/**
 * The files to save with the open project: its models and motions, and their textures and buffers.
 * Until all have been read, their dependencies are unknown, so every file is kept.
 */
export function neededFiles({ session, document, content }: Editor): FileTable {
  const all = session.getState().files;
  const { files, sounds, settled } = content.getState();
  const project = document.getState().committed;
  const paths = pathsOf(project).filter((path) => all.has(path));
  const isUnread = (path: string): boolean =>
    !files[path] && !sounds[path] && path !== imageOf(project.stage);
  if (!settled || paths.some(isUnread)) return all;
  const needed = new Set(paths.flatMap((path) => [path, ...(files[path]?.uses ?? [])]));
  return new Map([...all].filter(([path]) => needed.has(path)));
}
