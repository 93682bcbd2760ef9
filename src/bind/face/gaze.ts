import { Euler, Quaternion, Vector3 } from 'three';
import { sampleTrack, type Track } from '../../rig/clip';
import type { AimedEye, Eyes } from '../../rig/face/eyes';
import { clamp, DEGREE } from '../../rig/math';
import type { Rig } from '../../rig/rig';
import type { Role } from '../../rig/roles';
import type { LookAt } from '../../rig/vrm/types';
import { createWorld, unscaledRotation, worldRotation } from '../../rig/world';
import { stanceOf } from '../humanoid/stance';

const EYES: Role[] = ['leftEye', 'rightEye'];

/** How far an eye bone may turn. MMD's eyes pivot deep in the head, so they soon leave their sockets. */
const MOST_RADIANS = 40 * DEGREE;
const MOST_MMD_RADIANS = 20 * DEGREE;

interface EyeBone {
  node: number;
  rest: Quaternion;
  /** From the eye's space at rest to that of a head that faces +Z. */
  frame: Quaternion;
}

/** The nodes that aim the eyes. On an MMD model, 両目 turns both. */
export function eyeNodes(rig: Rig): number[] {
  const both = rig.bones.filter((node) => rig.nodes[node].name === '両目');
  return [...both, ...EYES.flatMap((role) => rig.roles[role] ?? [])];
}

function eyeOf(rig: Rig, node: number): EyeBone {
  const world = createWorld(rig);
  const frame = unscaledRotation(rig, world, node);
  const { head } = rig.roles;
  const level = head === undefined ? undefined : stanceOf(rig).rotations.head;
  if (head !== undefined && level) {
    frame.premultiply(worldRotation(world, head).invert()).premultiply(new Quaternion(...level));
  }
  return { node, rest: new Quaternion(...rig.nodes[node].rotation), frame };
}

/** Where `tracks` look: their gaze track, or else one made from the eye bone that moves most. */
export function readGaze(tracks: readonly Track[], rig: Rig): Track | undefined {
  const stated = tracks.find(({ channel }) => channel === 'gaze');
  if (stated) return stated;
  const nodes = eyeNodes(rig);
  const size = ({ values }: Track): number =>
    values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return tracks
    .filter(({ channel, target }) => channel === 'rotation' && nodes.includes(target))
    .map((track) => gazeOfEye(track, eyeOf(rig, track.target)))
    .sort((a, b) => size(b) - size(a))[0];
}

function gazeOfEye(track: Track, { rest, frame }: EyeBone): Track {
  const { times } = track;
  const values = new Float32Array(2 * times.length);
  const ahead = new Vector3(0, 0, 1).applyQuaternion(frame.clone().invert());
  const toHead = frame.clone().multiply(rest.clone().invert());
  const [key, turn, look] = [[0, 0, 0, 1], new Quaternion(), new Vector3()];
  for (let i = 0; i < times.length; i++) {
    sampleTrack(key, 0, track, times[i]);
    look.copy(ahead).applyQuaternion(turn.fromArray(key).premultiply(toHead));
    values[2 * i] = Math.atan2(look.x, look.z);
    values[2 * i + 1] = Math.asin(clamp(-look.y, -1, 1));
  }
  return { channel: 'gaze', target: 0, times, values, interpolation: plain(track) };
}

const plain = ({ interpolation }: Track): 'step' | 'linear' =>
  interpolation === 'step' ? 'step' : 'linear';

/** A VRM takes gaze as it is, and maps it to its own eyes. Any other rig turns its eye bones. */
export function writeGaze(gaze: Track, rig: Rig): Track[] {
  if (rig.vrm) return [gaze];
  const { times } = gaze;
  const most = mostRadiansOf(rig);
  return aimedNodes(rig).map((node) => {
    const aim = createAimer(rig, node);
    const values = new Float32Array(4 * times.length);
    const key = [0, 0];
    for (let i = 0; i < times.length; i++) {
      sampleTrack(key, 0, gaze, times[i]);
      aim(clamp(key[0], -most, most), clamp(key[1], -most, most)).toArray(values, 4 * i);
    }
    return { channel: 'rotation', target: node, times, values, interpolation: plain(gaze) };
  });
}

/** How a rig's eyes are aimed, by the same rules as `writeGaze`. */
export function eyesOf(rig: Rig): Eyes {
  if (rig.vrm) return { mostRadians: vrmRadians(rig, rig.vrm.lookAt), bones: [] };
  const aimed = aimedNodes(rig);
  const passed = passedOn(rig, aimed[0]);
  const bones = eyeNodes(rig).map((node): AimedEye => {
    const aim = createAimer(rig, node);
    // Under 両目, what a clip adds to each eye has to go.
    const gain = aimed.includes(node) ? 1 / passed : 0;
    return { node, rotationFor: (yaw, pitch) => aim(gain * yaw, gain * pitch) };
  });
  return { mostRadians: aimed.length > 0 ? passed * mostRadiansOf(rig) : 0, bones };
}

/**
 * The share of 両目's turn that reaches an eye. One under a half is not counted: it belongs to a
 * flat iris far from its pivot, which seems to turn as far as 両目 does.
 */
function passedOn({ mmd, roles: { leftEye = -1 } }: Rig, both: number | undefined): number {
  const append = mmd?.bones[leftEye]?.append;
  return append && append.source === both && append.ratio >= 0.5 ? append.ratio : 1;
}

/** A VRM's eyes follow its gaze as far as its range maps take input, if it has eyes to move. */
function vrmRadians({ roles, morphs }: Rig, { type, outer, down, up }: LookAt): number {
  const hasEyes =
    type === 'bone'
      ? EYES.some((role) => roles[role] !== undefined)
      : morphs.some(
          ({ name, members, expression }) =>
            name === 'lookLeft' && (members?.length || expression?.changesMaterials),
        );
  const inputs = [outer, down, up].map(({ inputDegrees, output }) =>
    output > 0 ? inputDegrees : 0,
  );
  return hasEyes ? clamp(Math.min(...inputs) * DEGREE, 0, MOST_RADIANS) : 0;
}

function mostRadiansOf({ mmd }: Rig): number {
  return mmd ? MOST_MMD_RADIANS : MOST_RADIANS;
}

function aimedNodes(rig: Rig): number[] {
  const nodes = eyeNodes(rig);
  return rig.mmd && rig.nodes[nodes[0]]?.name === '両目'
    ? nodes.slice(0, 1)
    : EYES.flatMap((role) => rig.roles[role] ?? []);
}

function createAimer(rig: Rig, node: number): AimedEye['rotationFor'] {
  const { rest, frame } = eyeOf(rig, node);
  const fromHead = rest.multiply(frame.clone().invert());
  const [euler, turn] = [new Euler(), new Quaternion()];
  return (yaw, pitch) =>
    turn
      .setFromEuler(euler.set(pitch, yaw, 0, 'YXZ'))
      .premultiply(fromHead)
      .multiply(frame);
}
