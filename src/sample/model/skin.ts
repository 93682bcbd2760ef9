import type { Vector3 } from 'three';
import { ramp } from '../curve';
import { type Bone, restOffset, restPosition } from '../skeleton';

/** Skin weights that add up to 1. A bone may be named more than once. */
export type Weights = [bone: Bone, share: number][];
/** Gives the skin weights at a point of the rest pose. */
export type WeightField = (point: Vector3) => Weights;

export function rigid(bone: Bone): WeightField {
  return () => [[bone, 1]];
}

export function mixWeights(a: Weights, b: Weights, t: number): Weights {
  const scaled = (weights: Weights, by: number): Weights =>
    by > 0 ? weights.map(([bone, share]) => [bone, share * by]) : [];
  return [...scaled(a, 1 - t), ...scaled(b, t)];
}

/**
 * Skin weights along a limb. Each bone takes over within `reach` metres either side of its joint,
 * measured along the bone that leads there unless a direction is given.
 */
export function chain(
  first: Bone,
  ...links: [bone: Bone, reach: number, along?: Vector3][]
): WeightField {
  const joints = links.map(([bone, reach, along = restOffset(bone).normalize()]) => {
    return { bone, reach, along, offset: restPosition(bone).dot(along) };
  });
  return (point) => {
    let weights: Weights = [[first, 1]];
    for (const { bone, reach, along, offset } of joints) {
      weights = mixWeights(weights, [[bone, 1]], ramp(point.dot(along) - offset, -reach, reach));
    }
    return weights;
  };
}
