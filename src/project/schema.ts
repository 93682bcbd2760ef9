import { z } from 'zod';
import { FRAME_PIXELS, LIMITS, MOST_FPS } from '../base/limits';
import { EPSILON_SECONDS } from '../base/time';
import { MODIFIER_SCHEMAS } from '../bind/modifiers/table';
import { DAYLIGHT_ANGLES } from '../media/light/light';
import { LIMB_ENDS } from '../rig/limbs';
import type { Vec3 } from '../rig/math';
import type { Place } from '../rig/place';
import { ROLES } from '../rig/roles';
import type { FileSettings } from '../rig/settings';
import { GIRTHS, THICKEST, THINNEST } from '../rig/thickness';
import { rule } from './expectation';

/** The project file. docs/project-file.md says what each key means. Times are seconds. */

export const FORMAT_VERSION = 2;

export const BLENDS = ['linear', 'step', 'ease', 'inertial'] as const;
export const ROOT_MODES = ['follow', 'offset', 'authored', 'inPlace'] as const;

const seconds = z.number().min(0);
const share = z.number().min(0).max(1);
const path = z.string().min(1);
const boneEntries = z.array(z.union([z.string(), z.int().min(-1)]));

/** Far past any real use, and small enough that products of several stay finite. */
const HUGE = 1e9;
const amount = z.number().min(-HUGE).max(HUGE);
const factor = z
  .number()
  .positive()
  .min(1 / HUGE)
  .max(HUGE);

const point = z.tuple([amount, amount, amount]);
const turn = z.union([point, z.tuple([amount, amount, amount, amount])]);

export const propSchema = z.strictObject({
  model: path,
  bone: z.union([z.string(), z.int().min(1)]),
  position: point.default([0, 0, 0]),
  rotation: turn.default([0, 0, 0]),
  scale: factor.default(1),
});

export const maskSchema = z.strictObject({
  list: boneEntries.optional(),
  notlist: boneEntries.optional(),
  weights: z.record(z.string(), share).optional(),
  face: z.union([z.boolean(), z.array(z.string())]).optional(),
});

/** Strips, sounds, cameras and markers that have the same number move together. */
const link = z.int().min(1).optional();

const morphKeys = z
  .array(z.tuple([seconds.max(LIMITS.seconds), share]))
  .min(1)
  .overwrite((keys) => keys.toSorted(([a], [b]) => a - b));

export const morphsSchema = z.record(
  z.string(),
  z.union([share, morphKeys], { error: rule('morph') }),
);

/** Seconds since the strip's start, seconds of its clip, and optionally the speed there. */
const warpKey = z.tuple([seconds.max(LIMITS.seconds), amount, seconds.max(HUGE).optional()], {
  error: rule('warp'),
});
export type WarpPin = z.output<typeof warpKey>;

const warpSchema = z
  .array(warpKey)
  .min(2, rule('warp'))
  .superRefine((keys, context) => {
    const fall = keys.findIndex(
      ([time, source], i) =>
        i > 0 && (time <= keys[i - 1][0] + EPSILON_SECONDS || source <= keys[i - 1][1]),
    );
    if (fall > 0) context.addIssue({ code: 'custom', path: [fall], message: rule('warp') });
  });

const placeSchema = z.strictObject({
  position: point.default([0, 0, 0]),
  heading: amount.default(0),
}) satisfies z.ZodType<Place>;

export const stripSchema = z.strictObject({
  link,
  file: path.optional(),
  clip: z.string().optional(),
  pose: z.record(z.string(), turn).optional(),
  morphs: morphsSchema.optional(),
  start: seconds.default(0),
  // A file may have keys before its own time 0.
  in: z.number().optional(),
  out: z.number().optional(),
  speed: factor.default(1),
  warp: warpSchema.optional(),
  reverse: z.boolean().default(false),
  loop: z
    .number()
    .refine((times) => times > 0 || times === -1, rule('loop'))
    .default(1),
  clamp: z.boolean().default(false),
  fadeIn: seconds.default(0),
  fadeOut: seconds.default(0),
  weight: share.default(1),
  blend: z.enum(BLENDS).default('linear'),
  root: z.enum(ROOT_MODES).default('follow'),
  matchHeading: z.boolean().default(false),
  place: placeSchema.optional(),
  ik: z.boolean().default(true),
  physics: z.boolean().default(true),
  ...MODIFIER_SCHEMAS,
  contacts: MODIFIER_SCHEMAS.contacts.refine(
    (feet = {}) =>
      Object.values(feet).every((marks = []) => marks.every(([from, to]) => to >= from)),
    rule('fromTo'),
  ),
  plantFeet: z.boolean().default(false),
  pace: z.number().min(0.25).max(4).default(1),
});

const cueSchema = stripSchema.omit({ start: true }).extend({
  event: z.int().min(1),
  key: z.string().min(1).optional(),
  next: z.int().min(0).optional(),
});

const eventSchema = z.strictObject({ time: seconds, event: z.int().min(0) });

export const layerSchema = z.strictObject({
  name: z.string().default(''),
  mode: z.enum(['override', 'additive']).default('override'),
  weight: z.union([share, z.array(z.tuple([seconds, share])).min(1)]).default(1),
  mute: z.boolean().default(false),
  solo: z.boolean().default(false),
  space: z.enum(['local', 'model']).default('local'),
  sync: z.boolean().default(false),
  mask: maskSchema.optional(),
  strips: z.array(stripSchema).default([]),
  cues: z.array(cueSchema).default([]),
  events: z.array(eventSchema).default([]),
});

export const springSchema = z.strictObject({
  bone: z.union([z.string(), z.int().min(1)]),
  stiffness: z.number().min(0).max(100).default(1),
  drag: share.default(0.4),
  gravity: z.number().min(0).max(100).default(0.2),
  collide: z.boolean().default(true),
});

/** A bone or a prop. It is the character's own unless `character` names another. */
const targetSchema = z
  .strictObject(
    {
      character: z.string().min(1).optional(),
      bone: z.union([z.string(), z.int().min(1)]).optional(),
      prop: z.union([path, z.int().min(1)]).optional(),
    },
    { error: (issue) => (issue.code === 'invalid_type' ? rule('target') : undefined) },
  )
  .refine(({ bone, prop }) => (bone === undefined) !== (prop === undefined), rule('target'));
export type WrittenTarget = z.output<typeof targetSchema>;

/** The fades lie outside `start` and `end`. */
const timedKeys = {
  start: seconds.max(LIMITS.seconds).default(0),
  end: seconds.max(LIMITS.seconds).optional(),
  fadeIn: seconds.max(LIMITS.seconds).default(0.2),
  fadeOut: seconds.max(LIMITS.seconds).default(0.2),
};
const endFromStart = z.refine<{ start: number; end?: number }>(
  ({ start, end = start }) => end >= start,
  { path: ['end'], error: rule('afterStart') },
);

export const pinSchema = z
  .strictObject({
    bone: z.enum(LIMB_ENDS),
    ...timedKeys,
    to: targetSchema.optional(),
    position: point.optional(),
    rotation: turn.optional(),
  })
  .check(endFromStart);

export const lookSchema = z
  .strictObject({
    at: z.union([point, z.literal('camera'), targetSchema], { error: rule('lookAt') }),
    ...timedKeys,
    head: share.default(0.5),
  })
  .check(endFromStart);

export const characterSchema = z.strictObject({
  name: z.string().default(''),
  model: path,
  layersFrom: z.string().min(1).optional(),
  props: z.array(propSchema).default([]),
  position: point.default([0, 0, 0]),
  heading: amount.default(0),
  path: z
    .array(z.tuple([amount, amount]))
    .min(2)
    .optional(),
  physics: z.boolean().default(true),
  gravity: z.number().min(0).max(10).default(1),
  springs: z.array(springSchema).default([]),
  pins: z.array(pinSchema).default([]),
  looks: z.array(lookSchema).default([]),
  blink: z.boolean().default(false),
  layers: z.array(layerSchema).default([]),
});

export const fileSchema = z.strictObject({
  metresPerUnit: factor.optional(),
  up: z.enum(['x', 'y', 'z']).optional(),
  rest: z.enum(['file', 'firstFrame']).optional(),
  bones: z.partialRecord(z.enum(ROLES), z.union([z.string(), z.int().min(1), z.null()])).optional(),
  armSpacing: z.number().min(-45).max(45).optional(),
  thickness: z.partialRecord(z.enum(GIRTHS), z.number().min(THINNEST).max(THICKEST)).optional(),
  faces: z.record(z.string(), z.string().nullable()).optional(),
  clipNames: z.record(z.string(), z.string().min(1)).optional(),
}) satisfies z.ZodType<FileSettings>;

/** Where an export keeps the character's travel. */
export const EXPORT_ROOTS = ['hips', 'node', 'removed'] as const;

/** Whether turning or height is part of the root motion, and goes where the travel goes. */
export const ROOT_PARTS = ['root', 'hips'] as const;

/** A part of the timeline that is exported as a clip of its own. */
export const rangeSchema = z
  .strictObject({
    name: z.string().min(1),
    start: seconds.default(0),
    end: seconds,
    loop: z.boolean().default(false),
    root: z.enum(EXPORT_ROOTS).default('hips'),
    turning: z.enum(ROOT_PARTS).optional(),
    height: z.enum(ROOT_PARTS).default('hips'),
    keepHeading: z.boolean().default(false),
  })
  .refine(({ start, end }) => end > start, {
    path: ['end'],
    error: rule('afterStart'),
  });
export type NamedRange = z.output<typeof rangeSchema>;

/** Written into exports in place of the credits that the source files state. */
const creditsSchema = z.strictObject({
  title: z.string().optional(),
  authors: z.array(z.string()).default([]),
  terms: z.string().optional(),
});

const mediaKeys = {
  file: path,
  start: seconds.max(LIMITS.seconds).default(0),
  in: seconds.default(0),
  out: seconds.optional(),
  speed: factor.optional(),
  link,
};
const outAfterIn = z.refine<{ in: number; out?: number }>(
  (strip) => strip.out === undefined || strip.out > strip.in,
  { path: ['out'], error: rule('afterIn') },
);

export const cameraSchema = z
  .strictObject({ ...mediaKeys, place: placeSchema.optional() })
  .check(outAfterIn);
export type CameraStrip = z.output<typeof cameraSchema>;

export const soundSchema = z
  .strictObject({
    ...mediaKeys,
    gain: z.number().min(0).max(4).default(1),
    fadeIn: seconds.default(0),
    fadeOut: seconds.default(0),
    mute: z.boolean().default(false),
  })
  .check(outAfterIn);
export type SoundStrip = z.output<typeof soundSchema>;

/** With `bpm`, it is the first beat of a grid that lasts until the next such marker. */
export const markerSchema = z.strictObject({
  time: seconds,
  name: z.string().default(''),
  bpm: z.number().min(10).max(1000).optional(),
  beatsPerBar: z.int().min(1).max(32).default(4),
  link,
});
export type Marker = z.output<typeof markerSchema>;

const COLOR = /^#[\da-f]{6}$/i;
const color = z.string().regex(COLOR, rule('color'));
const side = z.int().min(FRAME_PIXELS.min).max(FRAME_PIXELS.max);

/** A model that stands still, and receives shadows. */
export const scenerySchema = z.strictObject({
  model: path,
  position: point.default([0, 0, 0]),
  heading: amount.default(0),
  scale: factor.default(1),
  morphs: z.record(z.string(), share).default({}),
});
export type Scenery = z.output<typeof scenerySchema>;

export const lightSchema = z.strictObject({
  azimuth: amount.default(DAYLIGHT_ANGLES.azimuth),
  elevation: z.number().min(-90).max(90).default(DAYLIGHT_ANGLES.elevation),
  color: color.default('#ffffff'),
  strength: z.number().min(0).max(2).default(1),
  ambient: color.default('#ffffff'),
  selfShadow: z.boolean().default(false),
  fromCameras: z.boolean().default(true),
  file: path.optional(),
  start: seconds.max(LIMITS.seconds).default(0),
});
export type LightSettings = z.output<typeof lightSchema>;

const backgroundSchema = z.union(
  [
    z
      .string()
      .refine((name) => COLOR.test(name) || /^(green|none)$/.test(name), rule('background')),
    z.strictObject({ image: path }),
  ],
  { error: rule('background') },
);

export const stageSchema = z.strictObject({
  scenery: z.array(scenerySchema).default([]),
  background: backgroundSchema.optional(),
  floor: z.boolean().optional(),
  shadow: z.boolean().optional(),
  light: lightSchema.prefault({}),
  frame: z.tuple([side, side]).optional(),
  audience: z
    .strictObject({ azimuth: amount.default(0), elevation: z.number().min(-90).max(90).default(0) })
    .optional(),
});
export type StageSettings = z.output<typeof stageSchema>;

export const projectSchema = z.strictObject({
  kasane: z.literal(FORMAT_VERSION),
  name: z.string().default(''),
  fps: z.number().positive().max(MOST_FPS).default(30),
  duration: seconds.optional(),
  files: z.record(path, fileSchema).default({}),
  characters: z.array(characterSchema).min(1),
  ranges: z.array(rangeSchema).default([]),
  sounds: z.array(soundSchema).default([]),
  cameras: z.array(cameraSchema).default([]),
  markers: z.array(markerSchema).default([]),
  stage: stageSchema.prefault({}),
  credits: creditsSchema.optional(),
});

/** Identifies a strip, cue, event or layer while a project is open. It is never saved. */
export type Id = number;

/** A project in memory has every default filled in. It is never changed in place. */
export type Project = Omit<z.output<typeof projectSchema>, 'characters'> & {
  characters: Character[];
};
export type Character = Omit<z.output<typeof characterSchema>, 'layers' | 'pins' | 'looks'> & {
  layers: Layer[];
  pins: Pin[];
  looks: Look[];
};
export type Layer = Omit<z.output<typeof layerSchema>, 'strips' | 'cues' | 'events'> & {
  id: Id;
  strips: Strip[];
  cues: Cue[];
  events: CueEvent[];
};
/** A strip that an event starts. Its own `start` stays 0. */
export type Cue = Strip & z.output<typeof cueSchema>;
export type CueEvent = z.output<typeof eventSchema> & { id: Id };
export type Strip = z.output<typeof stripSchema> & { id: Id };
export type Mask = z.output<typeof maskSchema>;
export type Prop = z.output<typeof propSchema>;
export type Pin = Omit<z.output<typeof pinSchema>, 'to'> & { to?: TargetRef };
export type Look = Omit<z.output<typeof lookSchema>, 'at'> & { at: Vec3 | 'camera' | TargetRef };
/** In memory, a prop goes by its number, from 1. */
export type TargetRef = Omit<WrittenTarget, 'prop'> & { prop?: number };

/** A project as it is written, where most keys are optional. */
export type ProjectFile = z.input<typeof projectSchema>;
