import { type Text, text } from '../base/text';
import type { FormatOptions, Writer } from './writer';

/** One export format. The dialog, the command line and `runExport` all read this table. */
interface ExportFormatInfo {
  mimeType: string;
  label: Text;
  description: Text;
  /** Writers load on demand, so that reading the table loads none of them. */
  writer(): Promise<Writer>;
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
  /** Whether its clips' events, speed and turn rate go in a JSON file beside it. */
  eventsBeside?: boolean;
  /** Whether it can store morphs, props and credits. */
  face?: boolean;
  props?: boolean;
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

/** Keyed by file extension, without the dot. */
const TABLE = {
  glb: {
    ...KEYFRAMES,
    mimeType: 'model/gltf-binary',
    label: text`GLB`,
    description: text`One binary file, for game engines, Blender and the web.`,
    writer: async () => (await import('./gltf')).gltfWriter('glb'),
    options: ['animationOnly', 'compress'],
  },
  gltf: {
    ...KEYFRAMES,
    mimeType: 'model/gltf+json',
    label: text`glTF`,
    description: text`The same as GLB, as one text file with its data embedded.`,
    writer: async () => (await import('./gltf')).gltfWriter('gltf'),
    options: ['animationOnly'],
  },
  fbx: {
    ...KEYFRAMES,
    mimeType: 'application/octet-stream',
    label: text`FBX`,
    description: text`The character and its takes, for Unity, Unreal, Maya and MotionBuilder.`,
    writer: async () => (await import('./fbx/writer')).writeFbx,
    options: ['animationOnly', 'clipFiles'],
    eventsBeside: true,
    props: true,
  },
  json: {
    ...KEYFRAMES,
    mimeType: 'application/json',
    label: text`AnimationClip JSON`,
    description: text`A clip for three.js, to play on the model that you already load.`,
    writer: async () => (await import('./json')).writeJson,
    options: [],
  },
  vrma: {
    mimeType: 'model/gltf-binary',
    label: text`VRMA`,
    description: text`Humanoid motion, expressions and gaze, for any VRM avatar.`,
    writer: async () => (await import('./vrma')).writeVrma,
    options: [],
    reduces: true,
    face: true,
    credits: true,
    physics: 'never',
  },
  vmd: {
    mimeType: 'application/octet-stream',
    label: text`VMD`,
    description: text`A motion for MikuMikuDance, with curves that can still be edited there.`,
    writer: async () => (await import('./vmd')).writeVmd,
    options: ['legs', 'parts'],
    fixedRate: true,
    fps: 30,
    reduces: true,
    face: true,
    physics: 'request',
  },
  vpd: {
    mimeType: 'application/octet-stream',
    label: text`VPD`,
    description: text`One frame, as a pose for MikuMikuDance.`,
    writer: async () => (await import('./vpd')).writeVpd,
    options: ['legs'],
    pose: true,
    face: true,
    physics: 'request',
  },
  bvh: {
    mimeType: 'application/octet-stream',
    label: text`BVH`,
    description: text`The skeleton and its motion in centimetres, for mocap tools and scripts.`,
    writer: async () => (await import('./bvh')).writeBvh,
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
  return EXPORT_FORMAT_NAMES.find((format) => name.endsWith(`.${format}`));
}

/** Whether an export simulates hair and cloth, given what the user asked for, if anything. */
export function bakesPhysics(format: ExportFormat, asked?: boolean): boolean {
  const { physics } = EXPORT_FORMATS[format];
  return physics !== 'never' && (asked ?? physics === 'baked');
}
