import { type Bytes, counted, field, floats, int, join } from './mmd-bytes';

/** A VMD file, in the file's own left-handed terms. */
export interface VmdFixture {
  model?: string;
  /** The first version, whose model name has 10 bytes. */
  old?: boolean;
  bones?: VmdBoneKey[];
  morphs?: [name: string, frame: number, weight: number][];
  cameraKeys?: number;
  ik?: [frame: number, switches: Record<string, boolean>][];
  /** How many of the six sections to write. */
  sections?: number;
}

interface VmdBoneKey {
  name: string;
  frame?: number;
  position?: number[];
  rotation?: number[];
  /** x1, y1, x2 and y2 for X, Y, Z and rotation. */
  curves?: number[][];
  /** Bytes 2 and 3 of the curves. */
  physics?: [number, number];
}

export const LINEAR_CURVE = [20, 20, 107, 107];

export function buildVmd(motion: VmdFixture): Uint8Array {
  const { model = '', old, bones = [], morphs = [], cameraKeys = 0, ik = [] } = motion;
  const sections = [
    counted(bones, boneKeyBytes),
    counted(morphs, ([name, frame, weight]) => [field(name, 15), int(4, frame), floats(weight)]),
    [int(4, cameraKeys), new Uint8Array(61 * cameraKeys)],
    int(4, 0),
    int(4, 0),
    counted(ik, ([frame, switches]) => [
      [int(4, frame), 1],
      counted(Object.entries(switches), ([name, isOn]) => [field(name, 20), Number(isOn)]),
    ]),
  ];
  return join(
    field(`Vocaloid Motion Data ${old ? 'file' : '0002'}`, 30),
    field(model, old ? 10 : 20),
    sections.slice(0, motion.sections),
  );
}

function boneKeyBytes(key: VmdBoneKey): Bytes {
  const { name, frame = 0, position = [0, 0, 0], rotation = [0, 0, 0, 1] } = key;
  const { curves = [], physics = [0, 0] } = key;
  const row = [0, 1, 2, 3].flatMap((k) => [0, 1, 2, 3].map((c) => (curves[c] ?? LINEAR_CURVE)[k]));
  const rows = join([0, 1, 2, 3].map((shift) => [row.slice(shift), new Uint8Array(shift)]));
  rows.set(physics, 2);
  return [field(name, 15), int(4, frame), floats(...position, ...rotation), rows];
}
