import { InputError } from '../base/problem';
import { listNames, text } from '../base/text';
import type { Rig } from '../rig/rig';
import { portLayers } from './port';
import type { Character, Project } from './schema';

/**
 * The characters whose layers one character plays, in the order in which they apply: its chain of
 * `layersFrom` lenders, then itself. An unknown name or a cycle throws an `InputError`.
 */
export function lendersOf({ characters }: Project, index: number): Character[] {
  const label = (character: Character): string =>
    `"${character.name || characters.indexOf(character) + 1}"`;
  const chain = [characters[index]];
  for (let [last] = chain; last.layersFrom !== undefined; [last] = chain) {
    const wanted = last.layersFrom;
    const lender = characters.find(({ name }) => name === wanted);
    if (!lender) {
      throw new InputError(
        'no-such-character',
        text`Character ${label(last)} has "layersFrom" "${wanted}", and there is no character of that name. The project has ${listNames(characters.map(label))}.`,
      );
    }
    if (chain.includes(lender)) {
      const circle = [lender, ...chain.slice(0, chain.indexOf(lender) + 1)].reverse();
      throw new InputError(
        'layers-cycle',
        text`"layersFrom" makes a cycle: ${circle.map(label).join(' → ')}. One of these characters must play only its own layers.`,
      );
    }
    chain.unshift(lender);
  }
  return chain;
}

/** Throws for the first `layersFrom` that names no character or makes a cycle. */
export function checkLenders(project: Project): void {
  for (const index of project.characters.keys()) lendersOf(project, index);
}

/**
 * A character with all the layers that it plays: the borrowed ones, rewritten for its own model,
 * and its own above them. `rigOf` is called with the models of `lendersOf`.
 */
export function withBorrowedLayers(
  project: Project,
  index: number,
  rigOf: (model: string) => Rig | undefined,
): Character {
  const character = project.characters[index];
  if (character.layersFrom === undefined) return character;
  const own = { path: character.model, rig: rigOf(character.model) };
  const layers = lendersOf(project, index).flatMap(({ model, layers }) =>
    portLayers(layers, { path: model, rig: rigOf(model) }, own),
  );
  return { ...character, layers };
}
