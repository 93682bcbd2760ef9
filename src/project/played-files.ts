import { playedBy } from './cues/played';
import { lendersOf } from './lenders';
import type { Project } from './schema';

/** A character's model, then the file of each motion that it plays, borrowed or its own. */
export function playedFiles(project: Project, index: number): string[] {
  const motions = lendersOf(project, index).flatMap(({ model, layers }) =>
    playedBy(layers).map(({ file }) => file ?? model),
  );
  return [...new Set([project.characters[index].model, ...motions])];
}
