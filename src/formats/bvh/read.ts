import { decodeText, encodingOf, lineAt } from '../../base/decode-text';
import { checkLimit } from '../../base/limits';
import { type Warning, warning } from '../../base/problem';
import { listNames, text } from '../../base/text';
import type { Clip } from '../../rig/clip';
import { createNode, createRig } from '../../rig/rig';
import type { Asset } from '../asset';
import { parseHeader } from './header';
import { readMotion } from './motion';
import { resolvePositions } from './positions';
import { Rows } from './rows';
import { isOurHeader } from './write';

/** Reads a BVH file. End sites are nodes but not bones. The format states no unit or up axis. */
export function readBvh(file: Uint8Array): Asset {
  // Rows are parsed from the bytes, at one byte a digit.
  const isUtf16 = encodingOf(file.subarray(0, 16)).startsWith('utf-16');
  const bytes = isUtf16 ? new TextEncoder().encode(decodeText(file)) : file;
  const split = headerLength(bytes);
  const source = decodeText(bytes.subarray(0, split));
  const header = parseHeader(source);
  const { joints, frameSeconds, unusedChannels } = header;
  const bones = joints.flatMap(({ isEndSite }, node) => (isEndSite ? [] : [node]));
  checkLimit('bones', bones.length);
  const nodes = joints.map(({ name, parent, offset }) =>
    createNode(name, parent, { position: offset }),
  );
  const rig = createRig(nodes, { bones });

  const warnings: Warning[] = [];
  if (unusedChannels.length > 0) {
    const names = listNames(unusedChannels);
    warnings.push(warning('unused-channels', text`Scale channels are not played: ${names}.`));
  }
  const rows = new Rows(bytes.subarray(split), lineAt(source, source.length));
  const fps = rateOf(frameSeconds);
  const exact = frameSeconds > 0 ? { ...header, frameSeconds: 1 / fps } : header;
  const { times, tracks } = readMotion(rows, exact, warnings);
  const clips: Clip[] = [];
  if (times.length > 0) {
    const clip: Clip = {
      name: '',
      durationSeconds: times[times.length - 1],
      fps,
      tracks,
      ...(isOurHeader(source, frameSeconds) && { isExport: true }),
    };
    resolvePositions(rig, clip, joints);
    clips.push(clip);
  }
  return { format: 'bvh', rig, clips, stated: { unit: false, up: false, roles: false }, warnings };
}

/** The bytes up to the end of the `Frame Time` line, or else the most that a header could have. */
function headerLength(bytes: Uint8Array): number {
  const oneCharPerByte = new TextDecoder('latin1');
  for (let size = 2 ** 14; ; size *= 8) {
    const head = oneCharPerByte.decode(bytes.subarray(0, size));
    const found = /^[ \t]*frame[ \t]+time[^\r\n]*(?=[\r\n])/im.exec(head);
    if (found) return found.index + found[0].length;
    if (size >= bytes.length || size >= 2 ** 23) return head.length;
  }
}

/** Frame times are written to a few digits, so 0.0083333 and 0.00833 mean 120 a second. */
function rateOf(frameSeconds: number): number {
  if (!(frameSeconds > 0)) return 30;
  const whole = Math.round(1 / frameSeconds);
  const isRounded =
    Math.abs(whole * frameSeconds - 1) < 5e-4 ||
    Number((1 / whole).toPrecision(3)) === frameSeconds;
  return isRounded ? whole : 1 / frameSeconds;
}
