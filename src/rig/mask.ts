import { type Warning, warning } from '../base/problem';
import { text } from '../base/text';
import { faceGroupOf } from './face/groups';
import { withFollowersAttached } from './followers';
import { legGoals } from './mmd/goals';
import { ancestors, type Rig } from './rig';
import { isRole, isWithinRole, ROLES, type Role, roleEntries } from './roles';

/** A humanoid role, else a bone name, or a bone number counted from 1. */
export type MaskEntry = string | number;

/** Which part of a character a layer reaches. */
export interface MaskSettings {
  /** The tops of the subtrees to include. Absent means all bones, and empty means none. */
  list?: MaskEntry[];
  /** The tops of the subtrees to exclude. They win at any depth. */
  notlist?: MaskEntry[];
  /** Softens subtrees. The deepest entry wins. */
  weights?: Record<string, number>;
  /** Whether morphs and gaze pass, or which. By default they go with the head. */
  face?: boolean | string[];
}

/** How much of a layer gets through, from 0 to 1. */
export interface MaskWeights {
  nodes: Float64Array;
  morphs: Float64Array;
  gaze: number;
  warnings: Warning[];
}

const ALL_BONES = -1;
const END_OF_LIST = 0;

export function maskWeights(rig: Rig, mask: MaskSettings = {}): MaskWeights {
  const warnings: Warning[] = [];
  const cover = (entry: MaskEntry): number[] => {
    const nodes = coveredNodes(rig, entry);
    if (nodes.length === 0) {
      warnings.push(warning('mask-unmatched', text`The mask entry "${entry}" matches no bone.`));
    }
    return nodes;
  };

  const all = !mask.list || mask.list[0] === ALL_BONES;
  const nodes = new Float64Array(rig.nodes.length).fill(Number(all));
  const listed = untilEnd(mask.list).slice(all ? 1 : 0);
  for (const node of listed.flatMap(cover)) nodes[node] = 1;
  for (const node of untilEnd(mask.notlist).flatMap(cover)) nodes[node] = 0;

  const widestFirst = Object.entries(mask.weights ?? {})
    .map(([entry, weight]) => ({ covered: cover(entry), depth: depthOf(rig, entry), weight }))
    .sort((a, b) => b.covered.length - a.covered.length || a.depth - b.depth);
  const included = nodes.slice();
  for (const { covered, weight } of widestFirst) {
    for (const node of covered) nodes[node] = included[node] * weight;
  }

  const head = rig.roles.head === undefined ? 1 : nodes[rig.roles.head];
  return { nodes, ...faceWeights(rig, mask.face ?? head, warnings), warnings };
}

/** The node that an entry names, or the first if it names several. */
export function findBone(rig: Rig, entry: MaskEntry): number | undefined {
  return (
    (typeof entry === 'string' && isRole(entry) ? rig.roles[entry] : undefined) ??
    named(rig, entry)[0]
  );
}

/** Orders entries that cover the same bones. A role that the rig lacks lies above all of them. */
function depthOf(rig: Rig, entry: string): number {
  const node = findBone(rig, entry);
  if (node !== undefined) return ancestors(rig, node).length;
  return isRole(entry) ? ROLES.indexOf(entry) - ROLES.length : 0;
}

function untilEnd(entries: MaskEntry[] = []): MaskEntry[] {
  const end = entries.indexOf(END_OF_LIST);
  return end < 0 ? entries : entries.slice(0, end);
}

/** Bones by name or number. A number may come as a string, since the keys of `weights` must. */
function named(rig: Rig, entry: MaskEntry): number[] {
  const byName = rig.bones.filter((node) => rig.nodes[node].name === entry);
  const byNumber: number | undefined = rig.bones[Number(entry) - 1];
  return byName.length > 0 || byNumber === undefined ? byName : [byNumber];
}

function coveredNodes(rig: Rig, entry: MaskEntry): number[] {
  if (typeof entry !== 'string' || !isRole(entry)) return subtrees(rig, named(rig, entry));
  // Where no bone has the role, the word may still be a bone's name.
  const namesakes = rig.roles[entry] === undefined ? subtrees(rig, named(rig, entry)) : [];
  return [...new Set([...bodyPart(rig, entry), ...namesakes])];
}

/**
 * The same part of the body on every rig, whatever its hierarchy: the role and the roles below it,
 * with the bones that serve them. The hips take the bones above them, which hold the travel.
 */
function bodyPart(rig: Rig, top: Role): number[] {
  const tops = roleEntries(rig.roles).flatMap(([role, node]) =>
    isWithinRole(role, top) ? [node] : [],
  );
  const part = subtrees(withFollowersAttached(rig), [...tops, ...mmdHelpers(rig, tops)]);
  const { hips } = rig.roles;
  return top === 'hips' && hips !== undefined ? [...part, ...ancestors(rig, hips)] : part;
}

/** The D bones that copy `nodes`, and the IK goals that steer them, with their handles. */
function mmdHelpers(rig: Rig, nodes: number[]): number[] {
  const helpers = (rig.mmd?.bones ?? []).flatMap(({ append, ik }, node) => {
    const copies = append && append.ratio === 1 && nodes.includes(append.source);
    const steers = ik?.links.length && ik.links.every((link) => nodes.includes(link.node));
    return copies || steers ? [node] : [];
  });
  const handles = legGoals(rig).flatMap((goal) =>
    helpers.includes(goal.node) ? goal.handles : [],
  );
  return [...helpers, ...handles];
}

function subtrees(rig: Rig, tops: number[]): number[] {
  const inside = new Set(tops);
  for (const node of rig.order) if (inside.has(rig.nodes[node].parent)) inside.add(node);
  return [...inside];
}

function faceWeights(
  rig: Rig,
  face: number | boolean | string[],
  warnings: Warning[],
): Pick<MaskWeights, 'morphs' | 'gaze'> {
  const morphs = new Float64Array(rig.morphs.length);
  if (!Array.isArray(face)) return { morphs: morphs.fill(Number(face)), gaze: Number(face) };
  for (const entry of face) {
    const isGroup = entry === 'mouth' || entry === 'eyes' || entry === 'brows';
    let matched = isGroup;
    for (const [i, morph] of rig.morphs.entries()) {
      if (morph.name !== entry && !(isGroup && faceGroupOf(morph) === entry)) continue;
      morphs[i] = 1;
      matched = true;
    }
    if (!matched) {
      warnings.push(warning('mask-unmatched', text`The face entry "${entry}" matches no morph.`));
    }
  }
  return { morphs, gaze: Number(face.includes('eyes')) };
}
