import type { Warning } from '../base/problem';
import { Blender } from '../blend/blender';
import { type FiredCues, type Plan, planLayers } from '../project/compile';
import { planPath } from '../project/locomotion';
import type { Character, Strip } from '../project/schema';
import type { BoundClip } from '../rig/bound-clip';
import type { Pose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { BlendStep } from '../steps/blend';
import type { BlinkPlan } from '../steps/blink/blink-step';
import {
  finishing,
  inPhaseOrder,
  type KeyedChannels,
  type PoseAt,
  type PoseStep,
  posingLegs,
  posingUnderPhysics,
  runSteps,
} from '../steps/step';
import { planBlinks } from './blinks';
import { type PoseSettings, STEPS } from './steps';
import type { StageCamera, Surroundings } from './surroundings';
import {
  type FindTarget,
  type Placement,
  type PosedHolder,
  placementOf,
  targetFinder,
} from './targets';

/** All that decides a character's poses, as plain data that can be sent to a worker. */
export interface CompiledCharacter extends Plan {
  rig: Rig;
  settings: PoseSettings;
  /** Only a character that follows targets depends on where it stands, and on others. */
  staging?: { placement: Placement; partners: readonly Partner[]; camera?: StageCamera };
  blinks?: BlinkPlan;
}

/** Another character that carries a target. It has no `staging`, so no two wait for each other. */
export interface Partner {
  placement: Placement;
  compiled: CompiledCharacter;
}

/** In live play, gives a partner as it plays now, with the events that it has been sent. */
export type LivePartners = (name: string) => Evaluator | undefined;

/** One character of a project, compiled and ready to be posed at any time, in any order. */
export interface Evaluator {
  compiled: CompiledCharacter;
  rig: Rig;
  blender: Blender;
  steps: readonly PoseStep[];
  /** The end of its last strip, counting an endless loop once. */
  durationSeconds: number;
  keyed: KeyedChannels;
  warnings: Warning[];
  /** The pose after the `body` steps: no followers, append bones, constraints or gaze. */
  blendAt: PoseAt;
  /** The pose after the `rig` steps too, which physics follows. */
  beforePhysics: PoseAt;
  /** The same, sooner, but not right for simulated bones. */
  underPhysics: PoseAt;
  /** The pose after every step, without the character's place on the stage. */
  poseAt: PoseAt;
  /** The same without the steps that follow targets, which is what other characters' targets read. */
  beforeTargets: PoseAt;
  /** Undefined unless it follows targets. */
  findTarget?: FindTarget;
}

/**
 * Compiles a character whose clips are already bound. It is quick enough to run on every edit.
 * A strip for which `clipOf` has no clip is left out, and so is a target on another character until
 * `withPartners` is called.
 */
export function compileCharacter(
  character: Character,
  rig: Rig,
  clipOf: (strip: Strip) => BoundClip | undefined,
  fired?: FiredCues,
  around: Surroundings = {},
): Evaluator {
  const { name, model, layers, layersFrom, position, heading, props, ...settings } = character;
  const plan = planLayers(layers, rig, clipOf, fired);
  if (settings.path) plan.warnings.push(...planPath(rig, plan.layers));
  const blinks = settings.blink ? planBlinks(name, rig, plan, around) : undefined;
  const staging =
    settings.pins.length + settings.looks.length > 0
      ? { placement: placementOf(character), partners: [], camera: around.camera }
      : undefined;
  return createEvaluator({ ...plan, rig, settings, staging, blinks });
}

export function createEvaluator(compiled: CompiledCharacter, live?: LivePartners): Evaluator {
  const { rig, settings, staging, blinks } = compiled;
  const blender = new Blender(rig, compiled.layers, settings.path);
  const steps: PoseStep[] = [new BlendStep(blender)];
  const findTarget =
    staging &&
    targetFinder(
      { rig, placement: staging.placement },
      staging.partners.map((partner) => posed(partner, live)),
    );
  const context = {
    rig,
    layers: blender.layers,
    root: blender.root,
    settings,
    findTarget,
    blinks,
    camera: staging?.camera,
  };
  for (const create of STEPS) {
    const before = runSteps(steps, 'body');
    const legsBefore = posingLegs(steps);
    const finish = finishing(steps);
    steps.push(...create({ ...context, before, legsBefore, finish }));
  }
  return fromSteps({ compiled, blender, findTarget }, inPhaseOrder(steps));
}

function posed({ placement, compiled }: Partner, live?: LivePartners): PosedHolder {
  let own: Evaluator | undefined;
  const poseAt: PoseAt = (out, time) => {
    const playing = live?.(placement.name);
    if (playing) return playing.beforeTargets(out, time);
    own ??= createEvaluator(compiled);
    own.beforeTargets(out, time);
  };
  return { placement, rig: compiled.rig, poseAt };
}

/** The same character with one more step, at the end of its phase. The other steps are shared. */
export function withStep(evaluator: Evaluator, step: PoseStep): Evaluator {
  return fromSteps(evaluator, inPhaseOrder([...evaluator.steps, step]));
}

/** The same character, ready to have a stretch of its timeline closed as a loop. */
export function withinLoop(evaluator: Evaluator, start: number, end: number): Evaluator {
  return fromSteps(
    evaluator,
    evaluator.steps.map((step) => step.withinLoop?.(start, end) ?? step),
  );
}

/** Returns a function that poses whichever evaluator it is given, with `step` added. */
export function posingWith(
  step: PoseStep,
): (out: Pose, evaluator: Evaluator, time: number) => void {
  let last: { evaluator: Evaluator; poseAt: PoseAt } | undefined;
  return (out, evaluator, time) => {
    if (last?.evaluator !== evaluator)
      last = { evaluator, poseAt: withStep(evaluator, step).poseAt };
    last.poseAt(out, time);
  };
}

function fromSteps(
  { compiled, blender, findTarget }: Pick<Evaluator, 'compiled' | 'blender' | 'findTarget'>,
  steps: PoseStep[],
): Evaluator {
  const { rig, durationSeconds, warnings } = compiled;
  const keyed: KeyedChannels = {
    rotation: new Uint8Array(rig.nodes.length),
    position: new Uint8Array(rig.nodes.length),
    scale: new Uint8Array(rig.nodes.length),
    morph: new Uint8Array(rig.morphs.length),
    gaze: new Uint8Array(1),
  };
  for (const step of steps) step.markKeyed?.(keyed);
  return {
    compiled,
    rig,
    blender,
    steps,
    durationSeconds,
    keyed,
    warnings,
    blendAt: runSteps(steps, 'body'),
    beforePhysics: runSteps(steps, 'rig'),
    underPhysics: posingUnderPhysics(steps),
    poseAt: runSteps(steps),
    beforeTargets: runSteps(steps.filter(({ followsTargets }) => !followsTargets)),
    findTarget,
  };
}
