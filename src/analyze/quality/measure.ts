import { EPSILON_SECONDS } from '../../base/time';
import { contactsOf, feetOf } from '../../bind/feet/contacts';
import { type Trace, traceFeet } from '../../bind/feet/trace';
import { USUAL_LEG_METRES } from '../../bind/humanoid/body';
import type { Blender } from '../../blend/blender';
import type { PlannedStrip } from '../../blend/plan';
import type { Velocity } from '../../rig/contacts';
import { BALL, HEEL, type Legs } from '../../rig/legs';
import type { Rig } from '../../rig/rig';
import { onFloor } from '../../steps/elevate';
import { Footing } from '../../steps/plant/footing';
import { Planter } from '../../steps/plant/planter';
import type { PoseAt, PoseStep } from '../../steps/step';
import { mainJoints } from '../join/features';
import { bodyFindings } from './body';
import { boneLabel } from './bone-label';
import type { Finding } from './finding';
import { editFix, footFix, lungeFix, popFix } from './fixes';
import { type MeshEvidence, meshFindings } from './mesh/findings';
import { pinFindings } from './pins';
import {
  RATE,
  type Recording,
  record,
  runsOf,
  secondDifference,
  stepOf,
  worstOf,
} from './recording';
import { measureSlides } from './slides';

/** The least that is reported, in metres on a grown person. They scale with the character. */
const SLIDE = 0.03;
const SINK = 0.015;
const LUNGE = 0.13;
/** A pop is also `contrast` times the joint's greatest acceleration in the frames around it. */
const POP_AT_AN_EDIT = { metres: 0.02, contrast: 1.5 };
/** Within a clip, a sharp move is more likely to be intended. */
const POP_IN_A_CLIP = { metres: 0.08, contrast: 4 };
const POP_FRAMES = 6;

/** The part of an evaluator that is measured. */
export interface MeasuredCharacter {
  rig: Rig;
  blender: Blender;
  steps: readonly PoseStep[];
  blendAt: PoseAt;
  beforePhysics: PoseAt;
}

/**
 * Plays a blend through, and lists its faults in time order. Without `mesh` it goes by the joints
 * alone, which is quicker, and finds no overlap, no lost contact, and only unplanted feet under the floor.
 */
export function measureQuality(
  character: MeasuredCharacter,
  durationSeconds: number,
  mesh?: MeshEvidence,
): Finding[] {
  const { rig, blender } = character;
  const [blendAt, shownAt] = [character.blendAt, character.beforePhysics].map((poseAt) =>
    onFloor(blender.root, poseAt),
  );
  const count = Math.floor((durationSeconds + EPSILON_SECONDS) * RATE) + 1;
  const times = Float64Array.from({ length: count }, (_, i) => i / RATE);
  const { nodes, metres } = mainJoints(rig);
  const recording = record(rig, blendAt, nodes, times);
  const size = metres / USUAL_LEG_METRES;
  const ofBody = bodyFindings(rig, blender, recording, size);
  const ofBones = pops(blender, recording, size)
    .filter(({ time }) => !ofBody.some((each) => each.kind === 'pop' && each.time === time))
    .map(
      ({ joint, ...pop }): Finding => ({
        kind: 'pop',
        ...pop,
        bone: boneLabel(rig, nodes[joint]),
        fix: popFix(blender, pop.start - 0.5 / RATE, pop.end + 0.5 / RATE),
      }),
    );
  const ofFeet = footFindings(character, recording, size).filter(
    ({ kind }) => !mesh || kind !== 'penetration',
  );
  const ofMesh = mesh ? meshFindings(mesh, blender, shownAt, count) : [];
  const ofPins = pinFindings(character, times, size);
  return [...ofBody, ...ofFeet, ...ofBones, ...ofMesh, ...ofPins].sort((a, b) => a.start - b.start);
}

function footFindings(
  { rig, blender, steps }: MeasuredCharacter,
  recording: Recording,
  size: number,
): Finding[] {
  const pair = feetOf(rig);
  if (!pair) return [];
  const legs = pair.legs.both;
  const { times, feet } = recording;
  const leads = legs.map((leg) => {
    const footing = new Footing(pair, blender.layers, leg);
    return Array.from(times, (time) => footing.at(time).lead);
  });
  type Stretch = Pick<Finding, 'start' | 'end' | 'fix'>;
  const during = (foot: number, first: number, last: number): Stretch => {
    const [start, end] = [times[first], times[last]];
    const strips = new Set(leads[foot].slice(first, last + 1).filter((lead) => lead !== undefined));
    return { start, end, fix: footFix(blender, [...strips], start, end) };
  };

  const slides = measureSlides(rig, blender, recording)
    .filter(({ metres }) => metres > SLIDE * size)
    .map(({ side, first, last, metres }): Finding => {
      const stretch = during(side === 'left' ? 0 : 1, first, last);
      return { kind: 'slide', side, metres, time: times[(first + last) >> 1], ...stretch };
    });
  const sinks = legs.flatMap(({ side }, foot) => {
    // Planting rolls a foot on its real sole and bends its toes, which the joints do not show.
    const depth = (i: number): number =>
      leads[foot][i]?.plantFeet
        ? 0
        : -Math.min(feet[foot][HEEL][3 * i + 1], feet[foot][BALL][3 * i + 1]);
    return runsOf(times.length, (i) => depth(i) > SINK * size).map(([first, last]): Finding => {
      const worst = worstOf([first, last], depth);
      const stretch = during(foot, first, last);
      const sink = { side, part: `${side}Foot`, metres: depth(worst), time: times[worst] } as const;
      return { kind: 'penetration', ...sink, ...stretch };
    });
  });
  // Planting can turn a long slide into a lunge, which is as much of a fault.
  const planter = steps.find((step) => step instanceof Planter);
  const drops = Array.from(times, (time) => planter?.dropAt(time) ?? 0);
  const lunges = runsOf(times.length, (i) => drops[i] > LUNGE * size).map((run): Finding => {
    const worst = worstOf(run, (i) => drops[i]);
    const [start, end] = run.map((i) => times[i]);
    const fix = lungeFix(blender, start, end);
    return { kind: 'lunge', metres: drops[worst], time: times[worst], start, end, fix };
  });
  return [...slides, ...sinks, ...lunges, ...cyclesInPlace(rig, pair.legs, times, leads[0])];
}

/** Cycles in place, each as one finding. Those with an `inPlace` root are meant to be. */
function cyclesInPlace(
  rig: Rig,
  legs: Legs,
  times: ArrayLike<number>,
  leads: readonly (PlannedStrip | undefined)[],
): Finding[] {
  return [...new Set(leads)].flatMap((strip): Finding[] => {
    const contacts = strip && strip.root !== 'inPlace' ? contactsOf(rig, strip.clip) : undefined;
    if (!strip || !contacts?.slip) return [];
    const seconds = contacts.feet.flatMap(({ steps }) =>
      steps.map(({ start, end }) => end - start),
    );
    const metres =
      seconds.length > 0
        ? Math.hypot(...contacts.slip) * Math.max(...seconds)
        : sweepOf(traceFeet(rig, legs, strip.clip), contacts.slip);
    const start = times[leads.indexOf(strip)];
    const end = Math.max(start, Math.min(times[leads.lastIndexOf(strip)], strip.playEnd));
    const fix: Finding['fix'] = { kind: 'travel', strips: [strip.id] };
    return [{ kind: 'slide', start, end, time: start, metres, fix }];
  });
}

/** How far a foot sweeps in the direction of `slip`, for a run whose feet never settle into a footprint. */
function sweepOf({ count, points: [left] }: Trace, [x, z]: Velocity): number {
  let [least, most] = [Infinity, -Infinity];
  for (let i = 0; i < count; i++) {
    const along = (left[BALL][3 * i] * x + left[BALL][3 * i + 2] * z) / Math.hypot(x, z);
    [least, most] = [Math.min(least, along), Math.max(most, along)];
  }
  return most - least;
}

type Pop = Pick<Finding, 'start' | 'end' | 'time' | 'metres'> & { joint: number };

function pops(blender: Blender, { times, joints }: Recording, size: number): Pop[] {
  const last = times.length - 1;
  const worst = Array.from(times, () => ({ metres: 0, joint: 0 }));
  const least = Array.from(times, (time) =>
    editFix(blender, time - 1.5 / RATE, time + 0.5 / RATE) ? POP_AT_AN_EDIT : POP_IN_A_CLIP,
  );
  for (const [joint, path] of joints.entries()) {
    const changes = Array.from(times, (_, i) =>
      i > 0 && i < last ? secondDifference(path, i) : 0,
    );
    for (let i = 1; i <= last; i++) {
      const metres = jumpInto(path, i);
      if (metres <= Math.max(least[i].metres * size, worst[i].metres)) continue;
      const around = [
        ...changes.slice(Math.max(0, i - 1 - POP_FRAMES), i - 1),
        ...changes.slice(i + 1, i + 1 + POP_FRAMES),
      ];
      if (metres > least[i].contrast * Math.max(...around)) worst[i] = { metres, joint };
    }
  }
  return runsOf(times.length, (i) => worst[i].metres > 0).map(([first, end]) => {
    const at = worstOf([first, end], (i) => worst[i].metres);
    return { start: times[first - 1], end: times[end], time: times[at], ...worst[at] };
  });
}

/**
 * How far the step into a path's `i`th point stands out from the steps on both sides of it. A foot
 * that lands keeps its new speed, and so does not count.
 */
function jumpInto(path: Float64Array, i: number): number {
  const last = path.length / 3 - 1;
  const before = i > 1 ? i - 1 : Math.min(i + 1, last);
  const after = i < last ? i + 1 : Math.max(i - 1, 1);
  let square = 0;
  for (let k = 0; k < 3; k++) {
    const step = stepOf(path, i, k);
    square += (step - stepOf(path, before, k)) * (step - stepOf(path, after, k));
  }
  return Math.sqrt(Math.max(0, square));
}
