import type { z } from 'zod';
import { render, type Text, text } from '../base/text';

/** The messages of the schema's own refinements. zod keeps only their English text, from `rule`. */
const RULES = {
  loop: text`It must be a number above 0, or -1 for endless.`,
  afterStart: text`It must be a time after "start".`,
  fromTo: text`Each mark must be [from, to] in the clip's seconds, and must not end before it starts.`,
  afterIn: text`It must be a time after "in".`,
  lookAt: text`It must be a point [x, y, z], "camera", or a bone: { "character": "Friend", "bone": "head" }.`,
  warp: text`It must be two or more [seconds since "start", clip seconds] keys, in which both numbers rise.`,
  morph: text`It must be a weight from 0 to 1, or a list of [seconds, weight] keys.`,
  color: text`It must be a colour, such as "#ff8800".`,
  background: text`It must be a colour such as "#ff8800", "green", "none" or { "image": "sky.png" }.`,
  target: text`It must have either "bone" or "prop", and "character" if that is another's: { "character": "Friend", "bone": "rightHand" }. Leave it out for the stage.`,
};

const TYPES: Record<string, Text> = {
  number: text`It must be a number.`,
  int: text`It must be a whole number.`,
  string: text`It must be text in quotes.`,
  boolean: text`It must be true or false.`,
  array: text`It must be a list.`,
  tuple: text`It must be a list.`,
  object: text`It must be an object.`,
  record: text`It must be an object.`,
};

/** The error for a refinement in the schema. */
export function rule(name: keyof typeof RULES): string {
  return render(RULES[name]);
}

/** What a refused value should have been. Unlike zod's own message, it can be translated. */
export function expectation(issue: z.core.$ZodIssue): Text {
  const otherwise = text`It is not a value that this key takes.`;
  const own = Object.values(RULES).find((each) => render(each) === issue.message);
  if (own) return own;
  switch (issue.code) {
    case 'invalid_type':
      return TYPES[issue.expected] ?? otherwise;
    case 'invalid_value':
      return text`It must be one of: ${issue.values.map((each) => JSON.stringify(each)).join(', ')}.`;
    case 'too_small': {
      const least = String(issue.minimum);
      if (hasLength(issue.origin)) return text`Its length must be at least ${least}.`;
      return issue.inclusive
        ? text`It must be at least ${least}.`
        : text`It must be above ${least}.`;
    }
    case 'too_big': {
      const most = String(issue.maximum);
      if (hasLength(issue.origin)) return text`Its length must be at most ${most}.`;
      return issue.inclusive ? text`It must be at most ${most}.` : text`It must be below ${most}.`;
    }
    case 'unrecognized_keys':
    case 'invalid_key':
      return text`It has a key that does not belong there.`;
    default:
      return otherwise;
  }
}

function hasLength(origin: string): boolean {
  return origin === 'array' || origin === 'string';
}
