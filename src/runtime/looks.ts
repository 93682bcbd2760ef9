import { Matrix4, Vector3 } from 'three';
import { type Text, text } from '../base/text';
import { EPSILON_SECONDS } from '../base/time';
import { eyesOf } from '../bind/face/gaze';
import { camerasAt, cutTimes, shotThrough } from '../media/camera/sequence';
import type { Character, Look } from '../project/schema';
import { targetOfLook } from '../project/targets';
import { isWithin, type Rig } from '../rig/rig';
import { LookStep, type PlannedLook, type Sight } from '../steps/look/look-step';
import type { PoseAt } from '../steps/step';
import type { Target } from '../steps/target';
import { weightsAt } from '../steps/timed';
import type { StageCamera } from './surroundings';
import type { FindTarget } from './targets';

interface LooksContext {
  rig: Rig;
  settings: Pick<Character, 'looks' | 'pins'>;
  finish: PoseAt;
  findTarget?: FindTarget;
  camera?: StageCamera;
}

/** Points on the stage at a time, with weights that add up to 1. */
type StagePoints = (time: number) => [point: readonly number[], weight: number][];

/** The audience is so far off that only its direction counts. */
const AUDIENCE_METRES = 1e5;

/** How long the head takes to find the camera after a cut. */
const CUT_SECONDS = 0.3;

/**
 * The step for those looks that can be followed, on one side of the pins. Looks come after pins,
 * which may lean the body. But a hand that is pinned to the head has to go with it, and so the head
 * then turns first.
 */
export function lookSteps(context: LooksContext, side: 'beforePins' | 'afterPins'): LookStep[] {
  const { rig, settings, finish, findTarget, camera } = context;
  const { head } = rig.roles;
  if (!findTarget || head === undefined) return [];
  const isHeadHeld = settings.pins.some(({ to }) => isOnHead(rig, findTarget(to)));
  if (side === 'beforePins' && !isHeadHeld) return [];
  const cameraPoints = camera && followCamera(camera);
  const planned = settings.looks
    .map((look) => planLook(look, rig, findTarget, cameraPoints))
    .filter((look) => 'sight' in look);
  if (planned.length === 0) return [];
  const moves = side === 'beforePins' ? 'head' : isHeadHeld ? 'eyes' : 'both';
  return [new LookStep({ rig, head, eyes: eyesOf(rig), finish, moves }, planned)];
}

/** Why one of a character's looks cannot be followed, if it cannot. */
export function lookProblem(
  look: Look,
  { rig, findTarget }: { rig: Rig; findTarget?: FindTarget },
): Text | undefined {
  const planned = findTarget && planLook(look, rig, findTarget);
  return planned && 'sight' in planned ? undefined : planned;
}

export const NO_HEAD = text`The character has no head to look with. Map its bones first.`;

function planLook(
  { at, ...look }: Look,
  rig: Rig,
  findTarget: FindTarget,
  cameraPoints?: StagePoints,
): PlannedLook | Text {
  if (rig.roles.head === undefined) return NO_HEAD;
  const target = findTarget(targetOfLook({ at }));
  if (!('locate' in target)) return target;
  if (isOnHead(rig, target)) return text`A character cannot look at what its own head carries.`;
  const fixed = Array.isArray(at) ? at : [0, 0, 0];
  const pointsAt: Sight['pointsAt'] = (time, world) => {
    const frame = target.locate(new Matrix4(), world, time);
    const points = at === 'camera' && cameraPoints ? cameraPoints(time) : [[fixed, 1] as const];
    return points.map(([point, weight]) => [
      new Vector3().fromArray(point).applyMatrix4(frame),
      weight,
    ]);
  };
  return { ...look, sight: { isOwn: target.node !== undefined, pointsAt } };
}

/** Follows a camera exactly, but turns from one shot to the next and does not jump. */
function followCamera({ strips, audience }: StageCamera): StagePoints {
  const afar = audience.map((part) => part * AUDIENCE_METRES);
  const cuts = [-Infinity, ...cutTimes(strips)];
  const lasts = [...cuts.slice(1), Infinity].map((next) => next - 10 * EPSILON_SECONDS);
  const cameras = camerasAt(strips, lasts);
  const shots = cuts.map((cut, i) => ({
    start: cut + CUT_SECONDS,
    fadeIn: CUT_SECONDS,
    until: Infinity,
    fadeOut: 0,
    last: lasts[i],
  }));
  return (time) =>
    weightsAt(shots, time).map(([{ last }, weight]) => {
      const camera = cameras.get(last);
      return [camera ? shotThrough(camera, Math.min(time, last)).position : afar, weight];
    });
}

function isOnHead(rig: Rig, target: Target | Text): boolean {
  const { head, neck = head } = rig.roles;
  const node = 'locate' in target ? target.node : undefined;
  return node !== undefined && neck !== undefined && isWithin(rig, node, neck);
}
