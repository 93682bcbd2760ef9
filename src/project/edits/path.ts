import type { Character, Project } from '../schema';
import { updateCharacter } from './settings';

/** Edits of a character's `path`. Points are rounded to millimetres. */

export type PathPoint = NonNullable<Character['path']>[number];

/** Adds a point before the one at `index`, or else at the end. A new path starts at the character. */
export function addPathPoint(
  project: Project,
  character: number,
  point: PathPoint,
  index = Infinity,
): Project {
  return editPath(project, character, (path = [[0, 0]]) =>
    path.toSpliced(index, 0, rounded(point)),
  );
}

export function movePathPoint(
  project: Project,
  character: number,
  index: number,
  point: PathPoint,
): Project {
  return editPath(project, character, (path) =>
    path?.map((each, i) => (i === index ? rounded(point) : each)),
  );
}

/** One point is no path, so removing the last but one clears it. */
export function removePathPoint(project: Project, character: number, index: number): Project {
  return editPath(project, character, (path) => {
    const left = path?.filter((_, i) => i !== index);
    return left && left.length > 1 ? left : undefined;
  });
}

function editPath(
  project: Project,
  character: number,
  edit: (path: Character['path']) => Character['path'],
): Project {
  return updateCharacter(project, character, { path: edit(project.characters[character]?.path) });
}

function rounded([x, z]: PathPoint): PathPoint {
  return [Math.round(1000 * x) / 1000 + 0, Math.round(1000 * z) / 1000 + 0];
}
