import { shortPath } from '../../base/paths';
import { useContent } from '../state/editor';

/** Gives what to call a file on screen: its name, with its folder if another file has that name. */
export function useFileLabel(): (path: string) => string {
  const files = useContent((content) => content.files);
  const sounds = useContent((content) => content.sounds);
  const problems = useContent((content) => content.problems);
  const paths = [files, sounds, problems].flatMap(Object.keys);
  return (path) => shortPath(path, paths);
}
