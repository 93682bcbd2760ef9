import { Quaternion } from 'three';
import { type Clip, movesNode, sampleTrack, type Track } from '../clip';
import { sampleWorlds } from '../humanoid/body';
import { ownName } from '../humanoid/names';
import { stanceOf } from '../humanoid/stance';
import { nodesOf } from '../humanoid/tree';
import { type Quat, quantile } from '../math';
import { type BoneAxes, templateRig } from '../retarget/template';
import type { Rig } from '../rig';
import { isRole, ROLES, type Role, roleEntries } from '../roles';
import { createWorld, worldPosition } from '../world';
import { mangle, matchNodes } from './match-names';

/** AnimationClip JSON has no rest pose. These are the cases in which it can be worked out. */

/** A bare clip put on a skeleton of the kind that it was made for. */
export interface Embodied {
  rig: Rig;
  clip: Clip;
  /** For each node of `rig`, the node of the bare rig that it stands for, or -1. */
  origins: number[];
}

/** three-vrm animates a copy of the humanoid whose nodes have this prefix. */
const NORMALISED = 'Normalized_';
const HALF_TURN: Quat = [0, 1, 0, 0];

/** Nothing if the clip should play by name, or was made for a skeleton that is not known. */
export function embody(clip: Clip, bare: Rig, target: Rig): Embodied | undefined {
  if (target.roles.hips === undefined) return undefined;
  const isNormalised = bare.bones.some((node) => bare.nodes[node].name.startsWith(NORMALISED));
  const nodes = bare.nodes.map((node) => ({ ...node, name: node.name.replace(NORMALISED, '') }));
  const pairs = matchNodes({ ...bare, nodes }, target);
  const bareRoles = new Set(Object.values(bare.roles));
  // A role's name needs no guessing where the target has a bone of that very name.
  const origins = ROLES.map((role) => {
    const named = isNormalised ? pairs.indexOf(target.roles[role] ?? -2) : -1;
    const isExact =
      named >= 0 && mangle(target.nodes[pairs[named]].name) === mangle(ownName(nodes[named].name));
    return isExact ? named : (bare.roles[role] ?? (bareRoles.has(named) ? -1 : named));
  });
  const tracks = clip.tracks
    .filter((track) => movesNode(track) && origins.includes(track.target))
    .map((track) => ({ ...track, target: origins.indexOf(track.target) }))
    .filter((t) => t.channel === 'rotation' || (t.channel === 'position' && t.target === 0));
  if (tracks.length === 0) return undefined;
  const axes = isNormalised ? 'normalised' : axesOf(bare, tracks);
  if (!axes || (!isNormalised && isMadeFor(bare, pairs, axes, tracks, target))) return undefined;
  const isBackward =
    axes === 'normalised' && facesBackward(tracks, target.vrm?.version === 0 && isNormalised);
  const facing = isBackward ? HALF_TURN : undefined;
  const moved = { ...clip, tracks };
  const rig = templateRig(axes, hipsHeight(moved, templateRig(axes, 1, facing), target), facing);
  return { rig, clip: moved, origins };
}

function keysOf(tracks: Track[], role: Role): Quaternion[] {
  const track = tracks.find((t) => t.channel === 'rotation' && t.target === ROLES.indexOf(role));
  const value = [0, 0, 0, 1];
  const every = Math.ceil((track?.times.length ?? 0) / 100);
  return [...(track?.times.filter((_, key) => key % every === 0) ?? [])].map((time) => {
    if (track) sampleTrack(value, 0, track, time);
    return new Quaternion(...value);
  });
}

const mean = (values: number[]): number => values.reduce((a, b) => a + b, 0) / (values.length || 1);

/** Mixamo's thighs and collarbones are turned far from their parents. Its older rigs' are not. */
function looksLikeMixamo(rotationsOf: (role: Role) => Quaternion[]): boolean | undefined {
  const template = templateRig('mixamo', 1);
  const telling = ['leftUpperLeg', 'rightUpperLeg', 'leftShoulder', 'rightShoulder'] as const;
  const votes = telling.flatMap((role) => {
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
  const isTurned = looksLikeMixamo((role) =>
    nodesOf(target.roles, [role]).map((node) => new Quaternion(...target.nodes[node].rotation)),
  );
  const isKnown = looksLikeMixamo((role) => keysOf(tracks, role)) !== undefined;
  return !isKnown || isTurned === (axes === 'mixamo');
}

/**
 * A VRM 0.x faces -Z, which negates x and z of its normalised rotations. Knees show that, since they
 * bend one way only, and so do arms, which mostly hang. `otherwise` holds if they show nothing.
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
  // The template's build is only typical, so a near miss means that the clip is the target's own.
  const isOwn = hasLegs ? Math.abs(seen / usual - 1) < 0.04 : seen < 10 * usual;
  return isOwn ? usual : seen;
}
