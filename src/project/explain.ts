import { z } from 'zod';
import { InputError } from '../base/problem';
import { nearestWord, text } from '../base/text';
import { expectation } from './expectation';
import {
  cameraSchema,
  characterSchema,
  creditsSchema,
  cueSchema,
  eventSchema,
  fileSchema,
  layerSchema,
  markerSchema,
  maskSchema,
  projectSchema,
  propSchema,
  rangeSchema,
  soundSchema,
  springSchema,
  stripSchema,
} from './schema';

/** The keys that each kind of object accepts, by the key that holds such objects. */
const KEYS: Record<string, object> = {
  characters: characterSchema.shape,
  layers: layerSchema.shape,
  strips: stripSchema.shape,
  cues: cueSchema.shape,
  events: eventSchema.shape,
  mask: maskSchema.shape,
  springs: springSchema.shape,
  props: propSchema.shape,
  files: fileSchema.shape,
  ranges: rangeSchema.shape,
  sounds: soundSchema.shape,
  cameras: cameraSchema.shape,
  markers: markerSchema.shape,
  credits: creditsSchema.shape,
};

/** Says what is wrong with a project, and where. */
export function explainIssue(issue: z.core.$ZodIssue): InputError {
  const place = z.core.toDotPath(issue.path) || text`the project`;
  if (issue.code === 'unrecognized_keys') {
    const [key] = issue.keys;
    const holder = String(
      issue.path[0] === 'files' ? 'files' : issue.path.findLast((p) => typeof p === 'string'),
    );
    const nearest = nearestWord(key, Object.keys(KEYS[holder] ?? projectSchema.shape));
    return new InputError(
      'unknown-key',
      text`Unknown key "${key}" in ${place}. Did you mean "${nearest}"?`,
    );
  }
  if (issue.input === undefined) return new InputError('bad-value', text`${place} is missing.`);
  const found = JSON.stringify(issue.input).slice(0, 60);
  return new InputError('bad-value', text`${place} cannot be ${found}. ${expectation(issue)}`);
}
