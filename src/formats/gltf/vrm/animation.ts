import { z } from 'zod';
import { type Warning, warning } from '../../../base/problem';
import { listNames, text } from '../../../base/text';
import type { Clip, Track } from '../../../rig/clip';
import { clamp } from '../../../rig/math';
import type { Morph, Rig } from '../../../rig/rig';
import type { Roles } from '../../../rig/roles';
import { createExpression } from '../../../rig/vrm/expressions';
import { toGazeTrack } from '../../../solve/vrm/gaze';
import { column } from '../../keys';
import { byName, type GltfJson, parsePart } from '../schema';
import { readRoles } from './model';
import { humanoid } from './version1';

const KEY = 'VRMC_vrm_animation';

const control = z.object({ node: z.int().default(-1) });
const named = byName(control);
const extension = z.object({
  humanoid: humanoid.default([]),
  expressions: z.object({ preset: named, custom: named }).prefault({}),
  lookAt: control.prefault({}),
});

/** What a VRMA's nodes stand for. */
interface VrmAnimation {
  roles: Roles;
  expressions: Morph[];
  /** For each of `expressions`, the node whose X is its weight. */
  expressionNodes: number[];
  /** The node whose rotation is the gaze, or -1. */
  gazeNode: number;
}

export function readVrmAnimation(json: GltfJson, warnings: Warning[]): VrmAnimation {
  const root = parsePart(extension, json.extensions?.[KEY], KEY);
  const { preset, custom } = root.expressions;
  const expressions = [...preset, ...custom];
  return {
    roles: readRoles(json, root.humanoid, warnings),
    expressions: expressions.map(([name]) => createExpression(name)),
    expressionNodes: expressions.map(([, { node }]) => node),
    gazeNode: root.lookAt.node,
  };
}

/** Converts the tracks of control nodes to morphs and gaze, and drops what VRMA forbids. */
export function interpretClip(clip: Clip, rig: Rig, vrma: VrmAnimation, warnings: Warning[]): Clip {
  const humanoidNodes = new Set(Object.values(vrma.roles));
  const forbidden = new Set<string>();
  const tracks = clip.tracks.flatMap((track): Track[] => {
    const { channel, target: node } = track;
    if (channel === 'morph') return [track];
    if (node === vrma.gazeNode) return channel === 'rotation' ? [toGazeTrack(track, clip.fps)] : [];
    if (vrma.expressionNodes.includes(node)) {
      const morphs = vrma.expressionNodes.flatMap((from, morph) => (from === node ? [morph] : []));
      return channel === 'position' ? morphs.map((morph) => toWeights(track, morph)) : [];
    }
    if (channel === 'rotation' || channel === 'gaze' || !humanoidNodes.has(node)) return [track];
    if (channel === 'position' && node === vrma.roles.hips) return [track];
    const rest = rig.nodes[node][channel];
    if (track.values.some((value, i) => Math.abs(value - rest[i % 3]) > 1e-3)) {
      forbidden.add(rig.nodes[node].name);
    }
    return [];
  });
  if (forbidden.size > 0) {
    warnings.push(
      warning(
        'channels-skipped',
        text`In VRMA no bone scales and only the hips move, so such keys were ignored on: ${listNames([...forbidden])}.`,
      ),
    );
  }
  return { ...clip, tracks };
}

function toWeights(track: Track, morph: number): Track {
  const keys = { times: track.times, values: column(track.values, 3, 0) };
  const { times, values: x } = track.interpolation === 'linear' ? withCrossings(keys) : keys;
  const isTangent = (i: number): boolean => track.interpolation === 'cubic' && i % 3 !== 1;
  const values = x.map((value, i) => (isTangent(i) ? value : clamp(value, 0, 1)));
  return { ...track, channel: 'morph', target: morph, times, values };
}

type ScalarKeys = Pick<Track, 'times' | 'values'>;

/** Adds a key wherever the curve crosses 0 or 1, so that clamping the keys clamps the curve. */
function withCrossings({ times, values }: ScalarKeys): ScalarKeys {
  if (values.every((value) => value >= 0 && value <= 1)) return { times, values };
  const keys = [{ time: times[0], value: values[0] }];
  for (let i = 1; i < times.length; i++) {
    const [from, to] = [values[i - 1], values[i]];
    for (const value of from < to ? [0, 1] : [1, 0]) {
      const time = times[i - 1] + ((value - from) / (to - from)) * (times[i] - times[i - 1]);
      if (time > keys[keys.length - 1].time && time < times[i]) keys.push({ time, value });
    }
    keys.push({ time: times[i], value: to });
  }
  return {
    times: Float64Array.from(keys, ({ time }) => time),
    values: Float32Array.from(keys, ({ value }) => value),
  };
}
