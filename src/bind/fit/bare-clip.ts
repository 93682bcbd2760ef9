import { Quaternion } from 'three';
import { type Clip, movesNode, sampleTrack, type Track } from '../../rig/clip';
import { type Quat, quantile } from '../../rig/math';
import { ancestors, type Rig } from '../../rig/rig';
import { isRole, ROLES, type Role, roleEntries } from '../../rig/roles';
import { createWorld, worldPosition } from '../../rig/world';
import { sampleWorlds } from '../humanoid/body';
import { ownName } from '../humanoid/names';
import { stanceOf } from '../humanoid/stance';
import { nodesOf } from '../humanoid/tree';
import { type BoneAxes, templateRig } from '../retarget/template';
import { renumber } from './by-bone';
import { mangle, matchNodes } from './match-names';
import { carriedBy, IDENTITY, mixerRootTracks } from './mixer-root';
import { isExportOf } from './own-body';

/** AnimationClip JSON has no rest pose. These are the cases in which it can be worked out. */

/** A bare clip (names, with no skeleton) on a template of the skeleton that it was made for. */
export interface TemplateClip {
  rig: Rig;
  clip: Clip;
  /** For each node of `rig`, the nodes of the bare rig that it stands for. */
  origins: number[][];
}

/** three-vrm animates a copy of the humanoid whose nodes have this prefix. */
export const NORMALISED = 'Normalized_';
const HALF_TURN: Quat = [0, 1, 0, 0];

/** Undefined if the clip should play by name, or was made for a skeleton that is not known. */
export function putOnTemplate(clip: Clip, bare: Rig, target: Rig): TemplateClip | undefined {
  if (target.roles.hips === undefined || isExportOf(clip, target)) return undefined;
  const isNormalised = bare.bones.some((node) => bare.nodes[node].name.startsWith(NORMALISED));
  const copies = normalisedCopies(bare);
  const nodes = bare.nodes.map((node) => ({ ...node, name: node.name.replace(NORMALISED, '') }));
  const pairs = matchNodes({ ...bare, nodes }, target);
  const bareRoles = new Set(Object.values(bare.roles));
  // A role's name needs no guessing where the target has a bone of that very name.
  const origins = ROLES.map((role) => {
    const named = isNormalised ? pairs.indexOf(target.roles[role] ?? -2) : -1;
    const isExact =
      named >= 0 && mangle(target.nodes[pairs[named]].name) === mangle(ownName(nodes[named].name));
    const node = isExact ? named : (bare.roles[role] ?? (bareRoles.has(named) ? -1 : named));
    return copies[node] ?? -1;
  });
  const own = clip.tracks
    .filter((track) => movesNode(track) && origins.includes(track.target))
    .map((track) => ({ ...track, target: origins.indexOf(track.target) }))
    .filter((t) => t.channel === 'rotation' || (t.channel === 'position' && t.target === 0));
  if (own.length === 0) return undefined;
  const isPlaced = own.some(({ channel }) => channel === 'position');
  const root = isPlaced ? mixerRootTracks(clip, bare) : [];
  const tracks = carriedBy(root, { ...clip, tracks: own }, new Map([[0, IDENTITY]]));
  const axes = isNormalised ? 'normalised' : axesOf(bare, tracks);
  if (!axes || (!isNormalised && isMadeFor(bare, pairs, axes, tracks, target))) return undefined;
  const isBackward =
    axes === 'normalised' && facesBackward(tracks, target.vrm?.version === 0 && isNormalised);
  const facing = isBackward ? HALF_TURN : undefined;
  const moved = { ...clip, tracks };
  // A clip that also keys the VRM's own bones plays by those, unless it names another skeleton.
  const raw = [...copies.keys()].filter((node) => copies[node] !== node);
  const hasAllRaw = raw.length > 0 && raw.every((node) => pairs[node] >= 0);
  if (hasAllRaw && clip.madeFor === undefined && isBackward === (target.vrm?.version === 0))
    return undefined;
  const rig = templateRig(axes, hipsHeight(moved, templateRig(axes, 1, facing), target), facing);
  const sources = origins.map((node) =>
    [...copies.keys()].filter((other) => copies[other] === node),
  );
  sources[0].push(...new Set(root.map(({ target }) => target)));
  return { rig, clip: moved, origins: sources };
}

/** The clip's transform tracks on the target's nodes of the same names, and which nodes gave any. */
export function copyByName(
  clip: Clip,
  bare: Rig,
  target: Rig,
): { tracks: Track[]; isUsed(node: number): boolean } {
  const copies = normalisedCopies(bare);
  const repeats = new Set(copies.filter((copy, node) => copy !== node));
  const pairs = matchNodes(bare, target).map((other, node) => (repeats.has(node) ? -1 : other));
  const tracks = renumber(clip, pairs);
  const root = mixerRootTracks(clip, bare);
  const tops = target.bones.map((bone) => ancestors(target, bone).at(-1) ?? bone);
  const rests = new Map(tops.map((top) => [top, target.nodes[top]]));
  return {
    tracks: carriedBy(root, { ...clip, tracks }, rests),
    isUsed: (node) => pairs[node] >= 0 || repeats.has(node) || root.some((t) => t.target === node),
  };
}

/** For each node, its normalised copy if it is a VRM's own bone and the clip has both, or itself. */
function normalisedCopies({ nodes }: Rig): number[] {
  const named = new Map(nodes.map(({ name }, node) => [name, node]));
  return nodes.map(({ name }, node) => named.get(NORMALISED + name) ?? node);
}

function keysOf(tracks: Track[], role: Role): Quaternion[] {
  const track = tracks.find((t) => t.channel === 'rotation' && t.target === ROLES.indexOf(role));
  if (!track) return [];
  const value = [0, 0, 0, 1];
  const every = Math.ceil(track.times.length / 100);
  return [...track.times.filter((_, key) => key % every === 0)].map((time) => {
    sampleTrack(value, 0, track, time);
    return new Quaternion(...value);
  });
}

const mean = (values: number[]): number => values.reduce((a, b) => a + b, 0) / (values.length || 1);

/** Mixamo's thighs and collarbones are turned far from their parents. Its older rigs' are not. */
function looksLikeMixamo(rotationsOf: (role: Role) => Quaternion[]): boolean | undefined {
  const template = templateRig('mixamo', 1);
  const distinctive = ['leftUpperLeg', 'rightUpperLeg', 'leftShoulder', 'rightShoulder'] as const;
  const votes = distinctive.flatMap((role) => {
    const rest = new Quaternion(...template.nodes[ROLES.indexOf(role)].rotation);
    return rotationsOf(role).map((q) => Math.abs(q.dot(rest)) - Math.abs(q.w));
  });
  return votes.length > 0 ? mean(votes) > 0 : undefined;
}

function axesOf(bare: Rig, tracks: Track[]): BoneAxes | undefined {
  const names = roleEntries(bare.roles).map(([, node]) => bare.nodes[node].name);
  const isMixamo = names.some((name) => /^mixamorig|(Left|Right)(UpLeg|ForeArm)$/.test(name));
  const isTurned = looksLikeMixamo((role) => keysOf(tracks, role));
  if (isMixamo) return isTurned === false ? 'normalised' : 'mixamo';
  const isVrm = names.every((name) => name.startsWith('J_') || isRole(ownName(name)));
  return isVrm && !isTurned ? 'normalised' : undefined;
}

/** Whether the target has the clip's bones, with their axes the same way round. */
function isMadeFor(
  bare: Rig,
  pairs: number[],
  axes: BoneAxes,
  tracks: Track[],
  target: Rig,
): boolean {
  const named = roleEntries(bare.roles).map(([, node]) => pairs[node]);
  if (named.filter((node) => node >= 0).length < 0.8 * named.length) return false;
  if (restsNearer(target, templateRig(axes, 1), tracks)) return true;
  const isTurned = looksLikeMixamo((role) =>
    nodesOf(target.roles, [role]).map((node) => new Quaternion(...target.nodes[node].rotation)),
  );
  const isKnown = looksLikeMixamo((role) => keysOf(tracks, role)) !== undefined;
  return !isKnown || isTurned === (axes === 'mixamo');
}

/** Whether the keys of `tracks` lie nearer to the rest pose of `rig` than to that of `other`. */
function restsNearer(rig: Rig, other: Rig, tracks: Track[]): boolean {
  const meanAngle = ({ roles, nodes }: Rig): number =>
    mean(
      roleEntries(rig.roles).flatMap(([role]) => {
        const rest = new Quaternion(...nodes[roles[role] ?? 0].rotation);
        return keysOf(tracks, role).map((key) => key.angleTo(rest));
      }),
    );
  return meanAngle(rig) < meanAngle(other);
}

/**
 * A VRM 0.x faces -Z, which negates x and z of its normalised rotations. Knees show that, since they
 * bend one way only, and so do arms, which mostly hang. If neither tells, it is `otherwise`.
 */
function facesBackward(tracks: Track[], otherwise: boolean): boolean {
  const lean = (role: Role, axis: 'x' | 'z'): number =>
    mean(keysOf(tracks, role).map((q) => q[axis] * Math.sign(q.w)));
  const knees = lean('leftLowerLeg', 'x') + lean('rightLowerLeg', 'x');
  if (Math.abs(knees) > 0.05) return knees < 0;
  const [left, right] = [-lean('leftUpperArm', 'z'), lean('rightUpperArm', 'z')];
  return left * right > 0.1 ? left < 0 : otherwise;
}

/** The standing height of the hips that the clip was made for, in its own units. */
function hipsHeight(clip: Clip, unit: Rig, target: Rig): number {
  const own = worldPosition(createWorld(target), target.roles.hips ?? 0).y;
  const usual = own > 0 ? own : stanceOf(target).legMetres;
  if (!clip.tracks.some(({ channel }) => channel === 'position')) return usual;
  const feet = nodesOf(unit.roles, ['leftFoot', 'rightFoot']);
  const ankle = worldPosition(createWorld(unit), feet[0]).y;
  const ratios = sampleWorlds(unit, [clip]).map((world) => {
    const hips = worldPosition(world, 0).y;
    return hips / (hips - Math.min(...feet.map((node) => worldPosition(world, node).y)) + ankle);
  });
  const hasLegs = keysOf(clip.tracks, 'leftLowerLeg').length > 0;
  const seen = ratios.length > 0 ? quantile(ratios, 0.25) : usual;
  if (!(seen > 0) || !Number.isFinite(seen)) return usual;
  // The template's build is only typical, so a height close to the target's is taken to be its own.
  const isOwn = hasLegs ? Math.abs(seen / usual - 1) < 0.04 : seen < 10 * usual;
  return isOwn ? usual : seen;
}
