import { type EulerOrder, Quaternion } from 'three';
import { clamp, lerp } from '../../rig/math';
import { evaluateCurve, type FCurve } from '../scene/curve';
import { readFbxCurve, type TakeTiming } from './curve';
import { type FbxObject, linked } from './document';
import { CHANNEL_PROPERTIES, fromEuler, toEuler } from './transform';

const AXES = ['d|X', 'd|Y', 'd|Z'];

/** One property of one object over a take, with the take's layers mixed. */
export interface AnimatedProperty {
  curves: FCurve[];
  /** The curves that animate the layers' weights. */
  weightCurves: FCurve[];
  /** Whether it multiplies layers together, so that linear keys give a nonlinear result. */
  isNonlinear: boolean;
  at(time: number): number[];
}

/** A curve, a fixed value, or nothing for each component of a property. */
type LayerComponents = (FCurve | number | undefined)[];

export interface FbxLayer {
  isAdditive: boolean;
  /** If false, rotations are mixed as separate Euler angles. */
  composesRotations: boolean;
  /** If false, scales are added. */
  multipliesScales: boolean;
  weight: FCurve | number;
  /** The curve nodes that it holds. */
  members: Set<FbxObject>;
  timeline: TakeTiming;
}

/** The layers of an `AnimationStack` that play, from the bottom up. */
export function readLayers(stack: FbxObject, timeline: TakeTiming): FbxLayer[] {
  const all = linked(stack.sources, 'AnimationLayer');
  const solo = all.filter(({ properties }) => properties.number('Solo'));
  return all
    .filter((layer, i) => i === 0 || solo.length === 0 || solo.includes(layer))
    .filter(({ properties }) => !properties.number('Mute'))
    .map((layer) => {
      const { properties, sources } = layer;
      const [weightNode] = curveNodesOn(layer, 'Weight');
      const weight = weightNode && readComponents(weightNode, 1, timeline)[0];
      return {
        // The bottom layer has nothing to add to, whatever its mode says.
        isAdditive: layer !== all[0] && !properties.number('BlendMode'),
        composesRotations: layer !== all[0] && !properties.number('RotationAccumulationMode'),
        multipliesScales: !properties.number('ScaleAccumulationMode'),
        weight: layer === all[0] ? 100 : (weight ?? properties.number('Weight') ?? 100),
        members: new Set(linked(sources, 'AnimationCurveNode')),
        timeline,
      };
    });
}

/** The animation that `layers` give a property whose unanimated value is `saved`. */
export function animate(
  layers: FbxLayer[],
  object: FbxObject,
  property: string,
  saved: number[],
  order: EulerOrder = 'ZYX',
): AnimatedProperty {
  const curveNodes = curveNodesOn(object, property);
  const parts = layers.flatMap((layer) => {
    const curveNode = curveNodes.find((candidate) => layer.members.has(candidate));
    if (!curveNode) return [];
    return [{ layer, components: readComponents(curveNode, saved.length, layer.timeline) }];
  });
  const isCurve = (part: LayerComponents[number]): part is FCurve => typeof part === 'object';
  const isFactorIn = (layer: FbxLayer): boolean =>
    property === CHANNEL_PROPERTIES.scale && layer.multipliesScales;
  return {
    curves: parts.flatMap(({ components }) => components.filter(isCurve)),
    weightCurves: parts.map(({ layer }) => layer.weight).filter(isCurve),
    isNonlinear: parts.some(
      ({ layer }) => isFactorIn(layer) && (layer.isAdditive || layer.weight !== 100),
    ),
    at(time) {
      let result = saved;
      for (const { layer, components } of parts) {
        const isFactor = isFactorIn(layer);
        const unkeyed = layer.isAdditive ? result.map(() => Number(isFactor)) : result;
        const value = components.map((part, i) => valueAt(part ?? unkeyed[i], time));
        const weight = clamp(valueAt(layer.weight, time) / 100, 0, 1);
        result =
          property === CHANNEL_PROPERTIES.rotation && layer.composesRotations
            ? composeRotations(result, value, weight, layer.isAdditive, order)
            : mixComponents(result, value, weight, layer.isAdditive, isFactor);
      }
      return result;
    },
  };
}

function mixComponents(
  beneath: number[],
  value: number[],
  weight: number,
  isAdditive: boolean,
  isFactor: boolean,
): number[] {
  if (!isAdditive && weight === 1) return value;
  return beneath.map((b, i) => {
    if (!isFactor) return isAdditive ? b + weight * value[i] : lerp(b, value[i], weight);
    return (isAdditive ? b : signedPower(b, 1 - weight)) * signedPower(value[i], weight);
  });
}

function signedPower(base: number, exponent: number): number {
  return exponent === 0 ? 1 : Math.sign(base) * Math.abs(base) ** exponent;
}

function composeRotations(
  beneath: number[],
  value: number[],
  weight: number,
  isAdditive: boolean,
  order: EulerOrder,
): number[] {
  const result = fromEuler(beneath, order);
  const layer = fromEuler(value, order);
  if (isAdditive) result.multiply(new Quaternion().slerp(layer, weight));
  else result.slerp(layer, weight);
  return toEuler(result, order);
}

function valueAt(part: FCurve | number, time: number): number {
  return typeof part === 'number' ? part : evaluateCurve(part, time);
}

function curveNodesOn({ sources }: FbxObject, property: string): FbxObject[] {
  const links = sources.filter((link) => link.property === property);
  return linked(links, 'AnimationCurveNode');
}

function readComponents(
  { sources, properties }: FbxObject,
  width: number,
  timeline: TakeTiming,
): LayerComponents {
  const links = sources.filter(({ object }) => object.type === 'AnimationCurve');
  const single = links[0]?.property ?? properties.names().find((name) => name.startsWith('d|'));
  return (width === 1 ? [single ?? 'd'] : AXES).map((name) => {
    const link = links.find(({ property }) => property === name);
    return (link && readFbxCurve(link.object.record, timeline)) ?? properties.number(name);
  });
}
