import { z } from 'zod';
import { InputError } from '../base/problem';
import { nearestWord, type Text, text } from '../base/text';
import { expectation } from './expectation';
import { projectSchema } from './schema';

/** Says what is wrong with a project, and where. */
export function explainIssue(issue: z.core.$ZodIssue): InputError {
  const place = placeOf(issue.path);
  if (issue.code === 'unrecognized_keys') {
    const [key] = issue.keys;
    const nearest = nearestWord(key, keysAt(projectSchema, issue.path));
    return new InputError(
      'unknown-key',
      text`Unknown key "${key}" in ${place}. Did you mean "${nearest}"?`,
    );
  }
  if (issue.input === undefined) return new InputError('bad-value', text`${place} is missing.`);
  // A rule that compares two keys is given their whole object, and names one of them.
  const input = issue.code === 'custom' ? Object(issue.input)[issue.path.at(-1) ?? ''] : undefined;
  const found = JSON.stringify(input ?? issue.input).slice(0, 60);
  return new InputError('bad-value', text`${place} cannot be ${found}. ${expectation(issue)}`);
}

export function placeOf(path: readonly PropertyKey[]): string | Text {
  return z.core.toDotPath(path) || text`the project`;
}

/** The keys that `schema` accepts in the object at `path`. */
function keysAt(schema: z.core.$ZodType, path: readonly PropertyKey[]): string[] {
  if (
    schema instanceof z.ZodDefault ||
    schema instanceof z.ZodPrefault ||
    schema instanceof z.ZodOptional
  )
    return keysAt(schema.unwrap(), path);
  const [step, ...rest] = path;
  if (schema instanceof z.ZodArray) return keysAt(schema.element, rest);
  if (schema instanceof z.ZodUnion) return schema.options.flatMap((each) => keysAt(each, path));
  if (schema instanceof z.ZodRecord) {
    if (step !== undefined) return keysAt(schema.valueType, rest);
    return schema.keyType instanceof z.ZodEnum ? schema.keyType.options.map(String) : [];
  }
  if (!(schema instanceof z.ZodObject)) return [];
  return step === undefined ? Object.keys(schema.shape) : keysAt(schema.shape[String(step)], rest);
}
