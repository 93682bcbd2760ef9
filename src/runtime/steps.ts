import { feetOf } from '../bind/feet/contacts';
import { legsOf } from '../bind/feet/legs';
import type { RootMotion } from '../blend/root';
import type { ScheduledLayer } from '../blend/schedule';
import type { Character } from '../project/schema';
import type { Rig } from '../rig/rig';
import { createFollowerMover } from '../solve/followers';
import { createVrmFinisher } from '../solve/vrm/finish';
import { type BlinkPlan, BlinkStep } from '../steps/blink/blink-step';
import { elevationSteps } from '../steps/elevate';
import { clearingSteps } from '../steps/keep-clear';
import { mmdSteps } from '../steps/mmd';
import { plantingSteps } from '../steps/plant/planter';
import type { PoseAt, PoseStep } from '../steps/step';
import { lookSteps } from './looks';
import { pinSteps } from './pins';
import type { StageCamera } from './surroundings';
import type { FindTarget } from './targets';

/** A character's keys that bear on its poses, besides its layers. */
export type PoseSettings = Omit<
  Character,
  'name' | 'model' | 'layers' | 'layersFrom' | 'position' | 'heading' | 'props'
>;

export interface StepContext {
  rig: Rig;
  layers: readonly ScheduledLayer[];
  root: RootMotion;
  settings: PoseSettings;
  /** The body as the steps above this one leave it, at any time. */
  before: PoseAt;
  /** The same, sooner, but right only for the hips and the legs. */
  legsBefore: PoseAt;
  /** Runs the later phases of the steps above on a body, to see it as it will be shown. */
  finish: PoseAt;
  /** Undefined unless the character follows targets. */
  findTarget?: FindTarget;
  camera?: StageCamera;
  blinks?: BlinkPlan;
}

/**
 * The steps that follow the blend, in order. A row gives none for a character that has no use for
 * it. Physics and the closing of a loop depend on the caller, who adds them with `withStep`.
 */
export const STEPS: readonly ((context: StepContext) => PoseStep[])[] = [
  ({ rig, layers, before }) => clearingSteps(rig, layers, legsOf(rig), before),
  ({ rig, layers, legsBefore }) => plantingSteps(rig, layers, feetOf(rig), legsBefore),
  ({ root }) => elevationSteps(root),
  ({ rig }) =>
    rig.followers ? [{ phase: 'rig', apply: createFollowerMover(rig, rig.followers) }] : [],
  ({ rig }) => (rig.vrm ? [{ phase: 'rig', apply: createVrmFinisher(rig) }] : []),
  ({ rig, layers }) => mmdSteps(rig, layers),
  // These are the last of the `body` steps. They stand here because they need `finish`.
  (context) => lookSteps(context, 'beforePins'),
  ({ settings, findTarget, ...context }) =>
    findTarget ? pinSteps(context, settings.pins, findTarget) : [],
  (context) => lookSteps(context, 'afterPins'),
  ({ blinks, layers }) => (blinks ? [new BlinkStep(blinks, layers)] : []),
];
