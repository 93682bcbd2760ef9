import { type Channel, type Track, WIDTH } from '../../rig/clip';
import { column } from '../keys';
import { eulerToQuaternions, type JsonCurve, joinAxes, readCurve, resampleCurved } from './curves';
import type { ClipJson, TrackJson } from './schema';
import { parseTrackName, type Targets, type TrackPath } from './targets';

const CHANNELS = new Map<string, Channel>([
  ['quaternion', 'rotation'],
  ['rotation', 'rotation'],
  ['position', 'position'],
  ['scale', 'scale'],
]);

const AXES = ['x', 'y', 'z'];
const MATRIX = /\.matrix(AutoUpdate)?$/;

/** three-vrm has an object for each expression, named with this prefix. */
export const EXPRESSION_PREFIX = 'VRMExpression_';

/** The node through which three-vrm animates gaze. */
const GAZE_NODE = 'VRMLookAtQuaternionProxy';

interface ReadTracks {
  tracks: Track[];
  /** The rotation of the gaze node. */
  gaze?: Track;
  /** The names of the tracks that could not be used. */
  skipped: string[];
}

/** Curves for the separate axes of one property, such as `Arm.rotation[x]`. */
interface AxisGroup {
  path: TrackPath;
  channel: Channel;
  names: string[];
  axes: (JsonCurve | undefined)[];
}

export function readTracks(clip: ClipJson, targets: Targets): ReadTracks {
  const rate = clip.fps || 1;
  const tracks = new Map<string, Track>();
  const groups = new Map<string, AxisGroup>();
  const result: ReadTracks = { tracks: [], skipped: [] };

  /** False if the target already has different keys. A mesh's primitives repeat the same ones. */
  function add(channel: Channel, target: number, curve: JsonCurve): boolean {
    const key = `${channel} ${target}`;
    const first = tracks.get(key) ?? { ...curve, channel, target };
    tracks.set(key, first);
    return first.values === curve.values || first.values.every((v, i) => v === curve.values[i]);
  }

  function addMorphs(json: TrackJson, { node, index }: TrackPath): boolean {
    const width = index === undefined ? json.values.length / json.times.length : 1;
    const curve = readCurve(json, width, rate);
    if (!curve) return false;
    return Array.from({ length: width }, (_, i) => {
      const values = column(curve.values, width, i);
      return add('morph', targets.morph(node, index ?? String(i)), { ...curve, values });
    }).every(Boolean);
  }

  function addAxes(json: TrackJson, path: TrackPath, channel: Channel): boolean {
    const axes = path.index === undefined ? [0, 1, 2] : [AXES.indexOf(path.index)];
    const curve = readCurve(json, axes.length, rate);
    if (!curve || axes[0] < 0 || path.property === 'quaternion') return false;
    const key = `${channel} ${path.node}`;
    const group = groups.get(key) ?? { path, channel, names: [], axes: AXES.map(() => undefined) };
    groups.set(key, group);
    group.names.push(json.name);
    for (const [i, axis] of axes.entries()) {
      group.axes[axis] = { ...curve, values: column(curve.values, axes.length, i) };
    }
    return true;
  }

  function addTrack(written: TrackJson): boolean {
    const path = parseTrackName(written.name);
    if (!path) return false;
    const { node, property, index } = path;
    // three.js plays every quaternion track that is not stepped as a slerp.
    const json = property === 'quaternion' ? written : resampleCurved(written, rate);
    if (property === 'morphTargetInfluences') return addMorphs(json, path);
    if (property === 'weight' && node.startsWith(EXPRESSION_PREFIX)) {
      const curve = readCurve(json, 1, rate);
      const name = node.slice(EXPRESSION_PREFIX.length);
      return curve !== undefined && add('morph', targets.expression(name), curve);
    }
    const channel = CHANNELS.get(property);
    if (!channel) return false;
    if (index !== undefined || property === 'rotation') return addAxes(json, path, channel);
    const curve = readCurve(json, WIDTH[channel], rate);
    if (!curve) return false;
    if (node !== GAZE_NODE || channel !== 'rotation')
      return add(channel, targets.bone(node, json.role), curve);
    result.gaze = { ...curve, channel, target: -1 };
    return true;
  }

  function addGroup({ path, channel, axes }: AxisGroup): boolean {
    if (channel === 'rotation') {
      return add(channel, targets.bone(path.node), eulerToQuaternions(joinAxes(axes)));
    }
    // The file has no rest pose to take the other axes from.
    return axes.every(Boolean) && add(channel, targets.bone(path.node), joinAxes(axes));
  }

  const names = new Set(clip.tracks.map(({ name }) => name));
  /** A matrix track is redundant if the bone also has a rotation or position track. */
  const isRepeat = ({ name }: TrackJson): boolean =>
    MATRIX.test(name) &&
    ['.quaternion', '.position'].some((to) => names.has(name.replace(MATRIX, to)));
  for (const json of clip.tracks)
    if (!isRepeat(json) && !addTrack(json)) result.skipped.push(json.name);
  for (const group of groups.values()) if (!addGroup(group)) result.skipped.push(...group.names);
  return { ...result, tracks: [...tracks.values()] };
}
