import { Quaternion, Vector3 } from 'three';
import { readGaze, writeGaze } from '../../bind/face/gaze';
import { boneVector, hipAxis } from '../../bind/humanoid/body';
import { stanceOf } from '../../bind/humanoid/stance';
import { presentParent } from '../../bind/humanoid/tree';
import { DEGREE, invertQuat, multiplyQuat } from '../../rig/math';
import { MMD_METRES_PER_UNIT } from '../../rig/mmd/types';
import { copyPose, createPose } from '../../rig/pose';
import type { Rig, Stance } from '../../rig/rig';
import { isWithinRole, type Role, roleEntries, SIDES } from '../../rig/roles';
import type { FileSettings } from '../../rig/settings';
import { createWorld, updateWorld, worldPosition, worldRotation } from '../../rig/world';
import { standardMmdRig } from '../../solve/mmd/standard';
import { comparableMorphs, nameFace } from '../face-names';
import { withOverrides } from '../faces';
import {
  type NormalizedHumanoid,
  normalizeHumanoid,
  pelvisOffset,
  requireHumanoid,
} from '../humanoid';
import { readFrame, warnOfLostBones } from '../losses';
import { type OnProgress, within } from '../progress';
import { sampleFace, samplePoses } from '../sample';
import type { ExportSegment } from '../writer';
import { type NameRules, STANDARD_MORPHS } from './names';
import {
  addTrack,
  boneTrackOf,
  type CharacterView,
  type MmdSamples,
  movingPositions,
} from './samples';

/** The two skeletons that a motion is retargeted between, each with its stance. */
interface SkeletonPair {
  humanoid: NormalizedHumanoid;
  standard: Rig;
  own: Stance;
  theirs: Stance;
}

/**
 * Samples a segment of a non-MMD character on the bones that nearly every MMD model has. The twist
 * bones and 上半身3 get no keys, and センター moves without rotating, since its pivot varies.
 */
export function sampleOnStandardRig(
  segment: ExportSegment,
  settings: FileSettings,
  rules: NameRules,
  onProgress: OnProgress,
): MmdSamples {
  const { rig: character, times } = segment;
  const { format, fits } = rules;
  requireHumanoid(character, format);
  const finished = samplePoses(segment, times, within(onProgress, 0, 0.6));
  const humanoid = normalizeHumanoid(character, finished, times, 'stance');
  const keyed = sampleFace(segment, within(onProgress, 0.6, 1));
  const nameSet = { format, names: STANDARD_MORPHS, accepts: fits, clamps: false };
  const face = nameFace({ rig: character, settings }, withOverrides(character, keyed), nameSet);

  // As on import, the standard rig gets the character's leg lengths, so planted feet stay planted.
  const world = createWorld(character);
  const standard = standardMmdRig({
    thigh: boneVector(character, world, 'leftUpperLeg').length(),
    shin: boneVector(character, world, 'leftLowerLeg').length(),
    hipSpacing: hipAxis(character, world).length(),
  });
  standard.morphs = face.names.map((name) => ({ name }));
  const pair = { humanoid, standard, own: stanceOf(character), theirs: stanceOf(standard) };
  const roles = rolesToKey(pair);
  const { jaw } = character.roles;
  const lost = [...humanoid.lost, ...(jaw !== undefined && roles.has('jaw') ? [jaw] : [])];
  const samples: MmdSamples = {
    rig: standard,
    frames: times.length,
    boneTracks: new Map(),
    morphs: face.tracks.map((track) => ({ ...track, times })),
    switches: new Map(),
    view: { ...createView(pair, roles), morphs: comparableMorphs(character, keyed, face) },
    warnings: [...warnOfLostBones(character, lost, format), ...face.warnings],
  };
  keyBody(samples, pair, roles);
  const gaze = readGaze(keyed, character);
  for (const track of gaze ? writeGaze(gaze, standard) : []) addTrack(samples, track);
  return samples;
}

/** The keyed roles, and the others that need keys for those to look the same in MMD. */
function rolesToKey(pair: SkeletonPair): Set<Role> {
  const { rig, tracks } = pair.humanoid;
  const entries = roleEntries(rig.roles);
  const isKeyed = (node: number): boolean => tracks.some(({ target }) => target === node);
  const roles = new Set(entries.filter(([, node]) => isKeyed(node)).map(([role]) => role));
  // A keyed bone inherits its ancestors' rotations, so they must match the character's rest.
  for (const role of rolesWithOtherRest(pair))
    if ([...roles].some((keyed) => isWithinRole(keyed, role))) roles.add(role);
  if (roles.has('hips')) roles.add('spine');
  if (roles.has('upperChest')) {
    roles.add('chest');
    for (const [role] of entries)
      if (presentParent(rig.roles, role) === 'upperChest') roles.add(role);
  }
  for (const side of SIDES) {
    const leg: Role[] = [`${side}UpperLeg`, `${side}LowerLeg`, `${side}Foot`];
    if (!roles.has('hips') && !leg.some((role) => roles.has(role))) continue;
    for (const role of leg) if (role in rig.roles) roles.add(role);
  }
  return roles;
}

/** The roles whose rest rotation differs between the character and the standard skeleton. */
function rolesWithOtherRest({ humanoid: { rig, resting }, theirs }: SkeletonPair): Role[] {
  const world = createWorld(rig, resting);
  const turnOf = (role: Role | undefined): Quaternion =>
    role
      ? worldRotation(world, rig.roles[role] ?? 0).multiply(
          new Quaternion(...(theirs.rotations[role] ?? [])),
        )
      : new Quaternion();
  return roleEntries(rig.roles)
    .map(([role]) => role)
    .filter((role) => turnOf(role).angleTo(turnOf(presentParent(rig.roles, role))) > 0.1 * DEGREE);
}

function keyBody(samples: MmdSamples, pair: SkeletonPair, roles: Set<Role>): void {
  const { humanoid, standard, own, theirs } = pair;
  const { rig } = humanoid;
  const pose = createPose(rig);
  const world = createWorld(rig);
  const joints = roleEntries(standard.roles).map(([role, node]) => ({
    role,
    parent: presentParent(standard.roles, role),
    stance: new Quaternion(...(theirs.rotations[role] ?? [])),
    boneTrack: roles.has(role) && role !== 'upperChest' ? boneTrackOf(samples, node) : undefined,
  }));
  const turns = new Map(joints.map(({ role }) => [role, new Quaternion()]));
  const none = new Quaternion();
  const turnOf = (role: Role | undefined): Quaternion => (role && turns.get(role)) ?? none;
  const centre = roles.has('hips') && movingPositions(boneTrackOf(samples, centreOf(standard)));
  const restingCentre = new Vector3(...standard.nodes[centreOf(standard)].position);
  const [ownPelvis, theirPelvis] = [pelvisOffset(rig), pelvisOffset(standard)];
  const restingHips = worldPosition(createWorld(standard), standard.roles.hips ?? 0);
  const [local, at, offset] = [new Quaternion(), new Vector3(), new Vector3()];

  for (let frame = 0; frame < samples.frames; frame++) {
    copyPose(pose, humanoid.resting);
    readFrame(pose, humanoid.tracks, frame);
    updateWorld(world, rig, pose);
    for (const { role, parent, stance, boneTrack } of joints) {
      const turn = turnOf(role);
      const [node, top] = [rig.roles[role], rig.roles.upperChest];
      if (role === 'chest' && top !== undefined) {
        // 上半身2 stands for both chest bones, so it takes the rotation halfway between them.
        worldRotation(world, node ?? top, turn).slerp(worldRotation(world, top, local), 0.5);
        turn.multiply(stance);
      } else if (node === undefined || role === 'upperChest') turn.copy(turnOf(parent));
      else worldRotation(world, node, turn).multiply(stance);
      // 上半身 is a sibling of 下半身, not its child.
      local.copy(role === 'spine' ? none : turnOf(parent)).invert();
      if (boneTrack) local.multiply(turn).toArray(boneTrack.rotations, 4 * frame);
    }
    if (!centre) continue;
    worldPosition(world, 0, at).add(
      offset.copy(ownPelvis).applyQuaternion(worldRotation(world, 0, local)),
    );
    carryPelvis(at, own, theirs);
    at.sub(offset.copy(theirPelvis).applyQuaternion(turnOf('hips'))).sub(restingHips);
    at.divideScalar(MMD_METRES_PER_UNIT)
      .add(restingCentre)
      .toArray(centre, 3 * frame);
  }
}

function centreOf({ nodes }: Rig): number {
  return nodes.findIndex(({ name }) => name === 'センター');
}

const standing = new Vector3();

/** Retargets a pelvis position: its offset from standing is scaled by the ratio of leg lengths. */
function carryPelvis(at: Vector3, from: Stance, to: Stance): void {
  at.sub(standing.fromArray(from.pelvis)).multiplyScalar(to.legMetres / from.legMetres);
  at.add(standing.fromArray(to.pelvis));
}

/** The inverse mapping: from the standard skeleton's rotations to the normalised skeleton. */
function createView(
  { humanoid, standard, own, theirs }: SkeletonPair,
  roles: Set<Role>,
): Omit<CharacterView, 'morphs'> {
  const { rig, resting } = humanoid;
  const stance = (role: Role | undefined): Quaternion =>
    new Quaternion(...((role && theirs.rotations[role]) ?? []));
  const joints = roleEntries(rig.roles)
    .filter(([role]) => roles.has(role) && role in standard.roles)
    .map(([role, node]) => {
      const parent = presentParent(rig.roles, role);
      const [source, above] = [standard.roles[role] ?? 0, parent && standard.roles[parent]];
      return {
        node,
        source,
        above,
        before: Float64Array.from(stance(parent)),
        after: Float64Array.from(stance(role).invert()),
      };
    });
  const sources: number[] = [];
  for (const { name, parent } of rig.nodes) {
    sources.push(standard.roles[name as Role] ?? sources[parent]);
  }
  const world = createWorld(standard);
  const hips = standard.roles.hips ?? 0;
  const [ownPelvis, theirPelvis] = [pelvisOffset(rig), pelvisOffset(standard)];
  const [turn, at, offset] = [new Quaternion(), new Vector3(), new Vector3()];
  return {
    rig,
    bones: humanoid.bones.filter(([, node]) => node !== rig.roles.jaw),
    restPose: humanoid.tPose,
    sources,
    size: own.legMetres / theirs.legMetres,
    show(out, posed) {
      copyPose(out, resting);
      updateWorld(world, standard, posed);
      for (const { node, source, above, before, after } of joints) {
        const q = out.rotations;
        const o = 4 * node;
        if (above === undefined) multiplyQuat(q, o, before, 0, world.rotations, 4 * source);
        else {
          invertQuat(q, o, world.rotations, 4 * above);
          multiplyQuat(q, o, q, o, world.rotations, 4 * source);
          multiplyQuat(q, o, before, 0, q, o);
        }
        multiplyQuat(q, o, q, o, after, 0);
      }
      if (!roles.has('hips')) return;
      offset.copy(theirPelvis).applyQuaternion(worldRotation(world, hips, turn));
      carryPelvis(worldPosition(world, hips, at).add(offset), theirs, own);
      at.sub(offset.copy(ownPelvis).applyQuaternion(turn.fromArray(out.rotations)));
      at.toArray(out.positions);
    },
  };
}
