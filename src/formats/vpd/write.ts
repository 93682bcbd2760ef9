import { encodeShiftJis } from '../../base/shift-jis';
import { commentOf, type ExportNote } from '../export-note';

/** One pose, right-handed and in MMD units. Positions are offsets from rest. */
interface VpdPose extends ExportNote {
  modelName: string;
  bones: { name: string; position: ArrayLike<number>; rotation: ArrayLike<number> }[];
  morphs: { name: string; weight: number }[];
}

/** Whether a name can be stored in a VPD, where braces and `//` are syntax and ends are trimmed. */
export function fitsVpd(name: string): boolean {
  return name !== '' && name === name.trim() && !/[{}\p{Cc}]|\/\//u.test(name);
}

/** Lays the text out line for line as MMD does, since some readers count on that. */
export function encodeVpd({ modelName, bones, morphs, ...note }: VpdPose): Uint8Array {
  const lines = [
    ['Vocaloid Pose Data file', ''],
    `${modelName.replace(/[;/{}\p{Cc}]/gu, ' ').trim() || 'model'}.osm;\t\t// 親ファイル名`,
    [`${bones.length};\t\t\t\t// 総ポーズボーン数${commentOf(note)}`, ''],
    ...bones.map(({ name, position: p, rotation: q }, i) => [
      `Bone${i}{${name}`,
      `  ${numbers(p[0], p[1], -p[2])};\t\t\t\t// trans x,y,z`,
      `  ${numbers(-q[0], -q[1], q[2], q[3])};\t\t// Quaternion x,y,z,w`,
      '}',
      '',
    ]),
    ...morphs.map(({ name, weight }, i) => [
      `Morph${i}{${name}`,
      `  ${numbers(weight)};\t\t\t\t// weight`,
      '}',
      '',
    ]),
  ];
  return encodeShiftJis(`${lines.flat().join('\r\n')}\r\n`);
}

function numbers(...values: number[]): string {
  return values.map((value) => value.toFixed(6).replace(/^-(?=[0.]+$)/, '')).join(',');
}
