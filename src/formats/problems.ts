import { InputError, type Warning, warning } from '../base/problem';
import { listNames, text } from '../base/text';

/** Warnings and errors that several readers share. */

export function missingTexture(name: string): Warning {
  return warning('missing-texture', text`The texture "${name}" was not found.`);
}

export function emptyClip(name: string): Warning {
  return warning('empty-clip', text`The clip "${name}" has no keys and was left out.`);
}

export function emptyTakes(names: string[]): Warning {
  const what = text`These takes move nothing and are left out: ${listNames(names)}.`;
  return warning('empty-take', what);
}

export function emptyScene(): InputError {
  return new InputError('empty-scene', text`The file has no skeleton and no mesh.`);
}

/** `path` leads to the value from the top of a JSON file, or from the extension it starts with. */
export function badValue(path: PropertyKey[]): InputError {
  const key = path.join('.');
  return new InputError('damaged', text`The value of "${key}" is missing or not valid.`);
}
