import { feetOf } from '../../bind/feet/contacts';
import { Blender } from '../../blend/blender';
import type { PlannedLayer, PlannedStrip } from '../../blend/plan';
import { clamp } from '../../rig/math';
import type { Rig } from '../../rig/rig';
import { roleEntries } from '../../rig/roles';
import { BlendStep } from '../../steps/blend';
import { plantingSteps } from '../../steps/plant/planter';
import { type PoseAt, runSteps } from '../../steps/step';
import { groundDistance, type Recording, record, secondDifference } from '../quality/recording';
import { measureSlides } from '../quality/slides';
import { mainJoints } from './features';

/** Measures of how smoothly a blend window plays. */
export interface WindowScore {
  /** The furthest that a grounded foot would slide if it were not planted. */
  slideMetres: number;
  /** The most that any joint accelerates, as a multiple of its own peak in the two clips. */
  acceleration: number;
  /** The furthest that ground speed goes outside the two clips' speeds, as a share of them. */
  speedError: number;
}

/** Joints that only repeat what a fingertip or the head does. */
const MINOR_ROLES = /Metacarpal|Proximal|Intermediate|Ring|Eye|jaw/;

/** Planting eases in and out around a window, so a little on either side is scored with it. */
const MARGIN_SECONDS = 0.2;
/** How much of each clip, around the window, shows what is usual for it. */
const USUAL_SECONDS = 2;
/**
 * Lower values are not noticeable, and count as these: m/s² and m/s. The first is a kink of 6 mm at
 * 30 frames a second, which planting allows itself.
 */
const LEAST_ACCELERATION = 5.5;
const LEAST_SPEED = 0.1;

/** Plays a layer of two strips through their window, and compares that with each strip alone. */
export function scoreWindow(rig: Rig, layer: PlannedLayer, fps: number): WindowScore {
  const [a, b] = layer.strips;
  const nodes = roleEntries(rig.roles).flatMap(([role, n]) => (MINOR_ROLES.test(role) ? [] : [n]));
  const play = (strips: PlannedStrip[], from: number, to: number): [Recording, Blender] => {
    const blender = new Blender(rig, [{ ...layer, strips }]);
    const first = Math.ceil(Math.max(from, strips[0].start) * fps - 1e-6);
    const last = Math.floor(Math.min(to, strips[strips.length - 1].playEnd) * fps + 1e-6);
    const times = Array.from({ length: last - first + 1 }, (_, i) => (first + i) / fps);
    return [record(rig, planted(rig, blender), nodes, times), blender];
  };
  const [open, close] = [b.start, b.windowEnd];
  const withoutPlanting = layer.strips.map((strip) => ({ ...strip, plantFeet: false }));
  const [joined] = play(layer.strips, open - MARGIN_SECONDS, close + MARGIN_SECONDS);
  const [unplanted, blender] = play(withoutPlanting, open, close);
  const alone = [a, b].map((strip) => {
    const own = { ...strip, plantFeet: false, entering: undefined, leaving: undefined };
    return play([{ ...own, windowEnd: own.start }], open - USUAL_SECONDS, close + USUAL_SECONDS)[0];
  });

  const peak = ({ joints, times }: Recording, joint: number): number => {
    let most = LEAST_ACCELERATION;
    for (let i = 1; i < times.length - 1; i++)
      most = Math.max(most, secondDifference(joints[joint], i) * fps ** 2);
    return most;
  };
  const hips = nodes.indexOf(rig.roles.hips ?? nodes[0]);
  const speed = ({ joints, times }: Recording, time: number): number => {
    const i = clamp(Math.round((time - times[0]) * fps), 1, times.length - 1);
    return Math.max(LEAST_SPEED, groundDistance(joints[hips], i - 1, i) * fps);
  };
  const speedErrors = Array.from(unplanted.times, (time) => {
    const own = alone.map((recording) => speed(recording, time));
    const shown = speed(joined, time);
    return time > open + 0.5 / fps
      ? Math.max(shown / Math.max(...own) - 1, 1 - shown / Math.min(...own))
      : 0;
  });
  return {
    slideMetres: Math.max(0, ...measureSlides(rig, blender, unplanted).map(({ metres }) => metres)),
    acceleration: Math.max(
      ...nodes.map((_, j) => peak(joined, j) / Math.max(...alone.map((r) => peak(r, j)))),
    ),
    speedError: Math.max(0, ...speedErrors),
  };
}

/** A seam is scored in steps of a thirtieth of a second, which may fall on it or either side of it. */
const HALF_STEP_SECONDS = 1 / 60;
/** A step this short, in metres, is standing still. */
const STILL = 1e-3;

/**
 * Plays a layer of one looping strip across its seam. Returns how much longer the step across it is
 * than the longer step beside it, as a share of that. Negative if it is shorter.
 */
export function scoreSeam(rig: Rig, layer: PlannedLayer): number {
  const [{ start, cycleSeconds }] = layer.strips;
  const blender = new Blender(rig, [layer]);
  const times = Array.from(
    { length: 9 },
    (_, i) => start + cycleSeconds + (i - 4) * HALF_STEP_SECONDS,
  );
  const { joints } = record(rig, planted(rig, blender), mainJoints(rig).nodes, times);
  const moves = (i: number): number[] =>
    joints.map((path) =>
      Math.hypot(...[0, 1, 2].map((k) => path[3 * i + 6 + k] - path[3 * i + k])),
    );
  const furthest = (i: number): number => Math.max(...moves(i));
  const mean = (i: number): number => moves(i).reduce((sum, move) => sum + move) / joints.length;
  const excesses = [furthest, mean].flatMap((step) =>
    [2, 3, 4].map((i) => step(i) / Math.max(step(i - 2), step(i + 2), STILL) - 1),
  );
  return Math.max(...excesses);
}

function planted(rig: Rig, blender: Blender): PoseAt {
  const blend = [new BlendStep(blender)];
  return runSteps([...blend, ...plantingSteps(rig, blender.layers, feetOf(rig), runSteps(blend))]);
}
