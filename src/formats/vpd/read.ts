import { decodeText } from '../../base/decode-text';
import { checkLimit, LIMITS } from '../../base/limits';
import { InputError, type Warning, warning } from '../../base/problem';
import { text } from '../../base/text';
import { stillTrack } from '../../rig/clip';
import { normalizeQuat } from '../../rig/math';
import { type ModelName, modelNameIn } from '../../rig/mmd/names';
import { MMD_FPS } from '../../rig/mmd/types';
import type { Asset } from '../asset';
import { ambiguousCommas, readDecimalCommas } from '../decimal-commas';
import { readComment } from '../export-note';
import { assembleMotion } from '../mmd/motion';
import { MODEL_NAME_BYTES } from '../vmd/layout';

const SIGNATURE = /^\s*Vocaloid\s+Pose\s+Data/i;
const BLOCK_START = /^(Bone|Morph)\s*\d*\s*\{(.*)$/i;
/** How many numbers each statement of a block has. */
const NUMBER_COUNTS = { Bone: [3, 4], Morph: [1] };
const LARGEST_NUMBER = 1e9;

interface VpdBlock {
  kind: 'Bone' | 'Morph';
  name: string;
  /** The 1-based line on which it starts. */
  line: number;
  /** Its numbers as written, split at each semicolon and line end. */
  statements: string[];
}

/** Reads a VPD pose, in Shift_JIS or Unicode, as a clip with no duration. */
export function readVpd(bytes: Uint8Array): Asset {
  const source = decodeText(bytes);
  if (!SIGNATURE.test(source)) {
    throw new InputError('wrong-format', text`This is not a VPD pose.`);
  }
  const whole = source.split(/\r\n?|\n/, LIMITS.elements + 1);
  checkLimit('elements', whole.length);
  const lines = whole.map((line) => line.split('//', 1)[0].trim());
  const blocks = readBlocks(lines);
  const [bones, morphs] = (['Bone', 'Morph'] as const).map((kind) => [
    // A repeated name keeps its last values, as a repeated VMD key does.
    ...new Map(blocks.filter((b) => b.kind === kind).map((b) => [b.name, readNumbers(b)])),
  ]);
  const tracks = [
    ...bones.flatMap(([, [x, y, z, qx, qy, qz, qw]], node) => {
      const rotation = [0 - qx, 0 - qy, qz, qw];
      normalizeQuat(rotation, 0);
      return [stillTrack('rotation', node, rotation), stillTrack('position', node, [x, y, 0 - z])];
    }),
    ...morphs.map(([, weight], morph) => stillTrack('morph', morph, weight)),
  ];
  if (tracks.length === 0)
    throw new InputError('no-motion', text`The pose has no bones or morphs.`);
  const modelName = readModelName(lines.slice(0, blocks[0].line - 1));
  return assembleMotion('vpd', {
    bones: bones.map(([name]) => ({ name })),
    morphs: morphs.map(([name]) => ({ name })),
    clips: [
      { name: '', durationSeconds: 0, fps: MMD_FPS, tracks, modelName, ...readComment(source) },
    ],
    warnings: checkBoneCount(lines, blocks),
  });
}

/** MMD writes the model's name as that of a file, cut as in a VMD. */
function readModelName(header: string[]): ModelName | undefined {
  const line = header.find((each) => /\.osm;$/i.test(each));
  return line ? modelNameIn(MODEL_NAME_BYTES, line.slice(0, -'.osm;'.length)) : undefined;
}

function readBlocks(lines: string[]): VpdBlock[] {
  const blocks: VpdBlock[] = [];
  let open: VpdBlock | undefined;
  for (const [i, line] of lines.entries()) {
    const start = BLOCK_START.exec(line);
    if (start && open) break;
    if (start) {
      const kind = start[1].toLowerCase() === 'bone' ? 'Bone' : 'Morph';
      open = { kind, name: start[2].trim(), line: i + 1, statements: [] };
    } else if (open) {
      for (const statement of line.match(/[^\s;}][^;}]*/g) ?? []) open.statements.push(statement);
      if (!line.includes('}')) continue;
      blocks.push(open);
      open = undefined;
    }
  }
  if (open) {
    const what = text`The block for "${open.name}" on line ${open.line} is never closed.`;
    throw new InputError('truncated', what);
  }
  return blocks;
}

function readNumbers({ kind, name, line, statements }: VpdBlock): number[] {
  const counts = NUMBER_COUNTS[kind];
  const count = counts.reduce((sum, each) => sum + each);
  const numbers = statements.flatMap((statement, i) => {
    const plain = (statement.match(/[^\s,]+/g) ?? []).map(Number);
    if (statements.length !== counts.length || plain.length <= counts[i]) return plain;
    const joined = readDecimalCommas(statement, counts[i]);
    if (joined !== 'ambiguous') return joined ?? plain;
    throw new InputError('bad-number', ambiguousCommas(name, line));
  });
  if (numbers.length === count && numbers.every((n) => Math.abs(n) <= LARGEST_NUMBER))
    return numbers;
  const what =
    kind === 'Bone'
      ? text`The bone "${name}" on line ${line} needs three numbers for its position and four for its rotation.`
      : text`The morph "${name}" on line ${line} needs one number for its weight.`;
  throw new InputError('bad-number', what);
}

function checkBoneCount(lines: string[], blocks: VpdBlock[]): Warning[] {
  const header = lines.slice(0, blocks[0].line - 1);
  const found = blocks.filter(({ kind }) => kind === 'Bone').length;
  const stated = Number.parseInt(header.findLast((line) => /^\d+\s*;$/.test(line)) ?? '', 10);
  if (Number.isNaN(stated) || stated === found) return [];
  return [warning('bone-count', text`The pose lists ${stated} bones but holds ${found}.`)];
}
