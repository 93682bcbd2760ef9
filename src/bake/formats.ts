import { type Text, text } from '../base/text';
import type { FormatOptions } from './writer';

/** What can be exported. This module imports no writer, so a dialog or a usage line can read it. */

export interface ExportFormatInfo {
  /** Without the dot. */
  extension: string;
  mimeType: string;
  label: Text;
  description: Text;
  /** The format-specific options that it accepts. */
  options: (keyof FormatOptions)[];
  /** Whether one file holds any number of clips. Otherwise each range gets a file. */
  severalClips?: boolean;
  /** Whether it has whole frames only, so that an end between frames holds until the next one. */
  fixedRate?: boolean;
  /** Its frame rate, if that is fixed. */
  fps?: number;
  /** Whether it holds one pose, and no motion. */
  pose?: boolean;
  /** Whether it supports key reduction by a tolerance. */
  reduces?: boolean;
  /** Whether travel can go on a root node. */
  rootNode?: boolean;
  /** Whether it can store morphs, and credits. */
  face?: boolean;
  credits?: boolean;
  /** When hair and cloth are baked: by default (`baked`), only on `request`, or `never`. */
  physics: 'baked' | 'request' | 'never';
}

const KEYFRAMES = {
  severalClips: true,
  reduces: true,
  rootNode: true,
  face: true,
  credits: true,
  physics: 'baked',
} as const;

const TABLE = {
  glb: {
    ...KEYFRAMES,
    extension: 'glb',
    mimeType: 'model/gltf-binary',
    label: text`GLB`,
    description: text`One binary file, for game engines, Blender and the web.`,
    options: ['animationOnly', 'compress'],
  },
  gltf: {
    ...KEYFRAMES,
    extension: 'gltf',
    mimeType: 'model/gltf+json',
    label: text`glTF`,
    description: text`The same as GLB, as one text file with its data embedded.`,
    options: ['animationOnly'],
  },
  json: {
    ...KEYFRAMES,
    extension: 'json',
    mimeType: 'application/json',
    label: text`AnimationClip JSON`,
    description: text`A clip for three.js, to play on the model that you already load.`,
    options: [],
  },
  vrma: {
    extension: 'vrma',
    mimeType: 'model/gltf-binary',
    label: text`VRMA`,
    description: text`Humanoid motion, expressions and gaze, for any VRM avatar.`,
    options: [],
    reduces: true,
    face: true,
    credits: true,
    physics: 'never',
  },
  vmd: {
    extension: 'vmd',
    mimeType: 'application/octet-stream',
    label: text`VMD`,
    description: text`A motion for MikuMikuDance, with curves that can still be edited there.`,
    options: ['legs', 'parts'],
    fixedRate: true,
    fps: 30,
    reduces: true,
    face: true,
    physics: 'request',
  },
  vpd: {
    extension: 'vpd',
    mimeType: 'application/octet-stream',
    label: text`VPD`,
    description: text`One frame, as a pose for MikuMikuDance.`,
    options: ['legs'],
    pose: true,
    face: true,
    physics: 'request',
  },
  bvh: {
    extension: 'bvh',
    mimeType: 'application/octet-stream',
    label: text`BVH`,
    description: text`The skeleton and its motion in centimetres, for mocap tools and scripts.`,
    options: [],
    fixedRate: true,
    physics: 'baked',
  },
} satisfies Record<string, ExportFormatInfo>;

export type ExportFormat = keyof typeof TABLE;

export const EXPORT_FORMATS: Readonly<Record<ExportFormat, ExportFormatInfo>> = TABLE;

export const EXPORT_FORMAT_NAMES = Object.keys(EXPORT_FORMATS) as ExportFormat[];

/** The format that a file name's extension asks for, in any letter case. */
export function exportFormatOf(fileName: string): ExportFormat | undefined {
  const name = fileName.toLowerCase();
  return EXPORT_FORMAT_NAMES.find((format) =>
    name.endsWith(`.${EXPORT_FORMATS[format].extension}`),
  );
}

/** Whether an export simulates hair and cloth, given what the user asked for, if anything. */
export function bakesPhysics(format: ExportFormat, asked?: boolean): boolean {
  const { physics } = EXPORT_FORMATS[format];
  return physics !== 'never' && (asked ?? physics === 'baked');
}
