import { EPSILON_SECONDS } from '../../base/time';
import { layerWeight } from '../../blend/timing';
import { clamp } from '../../rig/math';
import type { Id, Layer, Project } from '../schema';
import { findLayer } from './find';
import { updateLayer } from './layers';
import { tidy } from './patch';

export type WeightKey = [time: number, weight: number];

/** A layer's weight at `time`. The first and last keys hold beyond their ends. */
export function weightAt(weight: Layer['weight'], time: number): number {
  return layerWeight({ weight }, time);
}

/** The index of the key at `time`, or -1. */
export function weightKeyAt(weight: Layer['weight'], time: number): number {
  return keysOf(weight).findIndex(([at]) => Math.abs(at - time) <= EPSILON_SECONDS);
}

/** Adds a key, or replaces the one at that time. Without `value`, it lies on the current curve. */
export function withKey(weight: Layer['weight'], time: number, value?: number): WeightKey[] {
  const key = validKey([time, value ?? weightAt(weight, time)]);
  const index = weightKeyAt(weight, key[0]);
  if (index >= 0) return keysOf(weight).with(index, key);
  return [...keysOf(weight), key].sort(([a], [b]) => a - b);
}

/** Moves a key, which stops `gapSeconds` short of its neighbours and so keeps its index. */
export function withKeyMoved(
  weight: Layer['weight'],
  index: number,
  to: WeightKey,
  gapSeconds: number,
): Layer['weight'] {
  const keys = keysOf(weight);
  if (!keys[index]) return weight;
  const [time] = keys[index];
  const earliest = index > 0 ? Math.min(time, keys[index - 1][0] + gapSeconds) : 0;
  const latest = Math.max(time, (keys.at(index + 1)?.[0] ?? Infinity) - gapSeconds);
  return keys.with(index, validKey([clamp(to[0], earliest, latest), to[1]]));
}

/** Removing the only key leaves its value as a constant weight. */
export function withoutKey(weight: Layer['weight'], index: number): Layer['weight'] {
  const keys = keysOf(weight);
  if (!keys[index]) return weight;
  return keys.length === 1 ? keys[0][1] : keys.toSpliced(index, 1);
}

export function setWeightKey(project: Project, id: Id, time: number, value?: number): Project {
  return editWeight(project, id, (weight) => withKey(weight, time, value));
}

export function moveWeightKey(project: Project, id: Id, index: number, to: WeightKey): Project {
  return editWeight(project, id, (weight) => withKeyMoved(weight, index, to, 1 / project.fps));
}

export function removeWeightKey(project: Project, id: Id, index: number): Project {
  return editWeight(project, id, (weight) => withoutKey(weight, index));
}

function editWeight(
  project: Project,
  id: Id,
  change: (weight: Layer['weight']) => Layer['weight'],
): Project {
  const layer = findLayer(project, id)?.layer;
  return layer ? updateLayer(project, id, { weight: change(layer.weight) }) : project;
}

function keysOf(weight: Layer['weight']): WeightKey[] {
  return typeof weight === 'number' ? [] : weight;
}

function validKey([time, weight]: WeightKey): WeightKey {
  return [tidy(Math.max(0, time)), tidy(clamp(weight, 0, 1))];
}
