import { asciiHead, HEAD_BYTES } from '../base/decode-text';
import type { FormatName } from './asset';

/** Tried in order on the start of a file. VRM and VRMA are GLB until their reader looks inside. */
const SIGNATURES: [FormatName, RegExp][] = [
  ['glb', /^glTF/],
  ['pmx', /^PMX/],
  ['pmd', /^Pmd/],
  ['vmd', /^Vocaloid Motion Data/],
  ['vpd', /^\W*Vocaloid Pose Data/i],
  ['fbx', /^Kaydara FBX Binary|^\W*; FBX \d|^\W*FBXHeaderExtension:/im],
  ['dae', /^\W*<[\s\S]*?\bCOLLADA\b/],
  ['bvh', /^\W*HIERARCHY\s+ROOT\b/im],
];

/** More than a key and the space around its colon. */
const OVERLAP_BYTES = 256;

/** The format of a model or motion, from its content alone. */
export function sniffFormat(bytes: Uint8Array): FormatName | undefined {
  const head = asciiHead(bytes);
  const signed = SIGNATURES.find(([, signature]) => signature.test(head));
  if (signed) return signed[0];
  if (!/^\s*([{[]|\/[/*]|(export|const|let|var|module)\b)/.test(head)) return undefined;

  // The key that identifies a JSON file's format can be anywhere in it, and the file may be huge.
  let hasTracks = false;
  for (let at = 0; at < bytes.length; at += HEAD_BYTES - OVERLAP_BYTES) {
    const piece = asciiHead(bytes.subarray(at));
    if (/"asset"\s*:\s*\{/.test(piece)) return 'gltf';
    hasTracks ||= /\btracks["']?\s*:\s*\[/.test(piece);
  }
  return hasTracks ? 'json' : undefined;
}
