import type { Warning } from '../base/problem';
import { Blender } from '../blend/blender';
import type { PlannedLayer } from '../blend/plan';
import type { PhysicsSettings, Subject } from '../physics/subject';
import { type FiredCues, type Plan, planLayers } from '../project/compile';
import type { Character, Strip } from '../project/schema';
import type { BoundClip } from '../rig/bound-clip';
import type { Channel } from '../rig/clip';
import type { Pose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { createFollowerMover } from '../solve/followers';
import { createMmdFinisher } from '../solve/mmd/finish';
import { createVrmFinisher } from '../solve/vrm/finish';
import { createSolvedMarker } from './solved-goals';

/** All that decides a character's poses, as plain data that can be sent to a worker. */
export interface CompiledCharacter extends Plan {
  rig: Rig;
  physics: PhysicsSettings;
}

/** One character of a project, compiled and ready to be posed at any time, in any order. */
export interface Evaluator extends Subject {
  compiled: CompiledCharacter;
  blender: Blender;
  rig: Rig;
  /** The end of its last strip, counting an endless loop once. */
  durationSeconds: number;
  /** For each channel, 1 for the nodes or morphs that some strip keys. */
  keyed: Record<Channel, Uint8Array>;
  warnings: Warning[];
  /** The layers' result, before followers, append bones, constraints and gaze are applied. */
  blendAt(out: Pose, time: number): void;
  /** The finished pose, without its place on the stage. `withPhysics` adds hair and cloth to it. */
  poseAt(out: Pose, time: number): void;
}

/**
 * Compiles a character whose clips are already bound. It is quick enough to run on every edit.
 * A strip for which `clipOf` has no clip is left out.
 */
export function compileCharacter(
  character: Character,
  rig: Rig,
  clipOf: (strip: Strip) => BoundClip | undefined,
  fired?: FiredCues,
): Evaluator {
  const { physics: enabled, gravity, springs: chains } = character;
  const plan = planLayers(character.layers, rig, clipOf, fired);
  return createEvaluator({ ...plan, rig, physics: { enabled, gravity, chains } });
}

/** `amended` takes the place of `blendAt`, as when the seam of a loop has been closed. */
export function createEvaluator(
  compiled: CompiledCharacter,
  amended?: Evaluator['blendAt'],
): Evaluator {
  const { rig, layers, durationSeconds, warnings } = compiled;
  const blender = new Blender(rig, layers);
  const mmd = rig.mmd && createMmdFinisher(rig);
  const markSolved = createSolvedMarker(blender.layers);
  const finishVrm = rig.vrm && createVrmFinisher(rig);
  const moveFollowers = rig.followers && createFollowerMover(rig, rig.followers);
  const keyed = keyedBy(rig, layers);
  for (const node of blender.root.travelling) keyed.position[node] = 1;
  const blendAt: Evaluator['blendAt'] = amended ?? ((out, time) => blender.poseAt(out, time));
  const beforePhysics: Evaluator['beforePhysics'] = (out, time, isOverridden) => {
    blendAt(out, time);
    moveFollowers?.(out);
    if (mmd) markSolved?.(mmd.solved, time);
    mmd?.beforePhysics(out, isOverridden);
    finishVrm?.(out);
  };
  const afterPhysics: Evaluator['afterPhysics'] = (out) => mmd?.afterPhysics(out);
  return {
    compiled,
    blender,
    beforePhysics,
    afterPhysics,
    rig,
    durationSeconds,
    keyed,
    warnings,
    blendAt,
    poseAt(out, time) {
      beforePhysics(out, time, false);
      afterPhysics(out);
    },
  };
}

function keyedBy(rig: Rig, layers: readonly PlannedLayer[]): Evaluator['keyed'] {
  const flags = (
    channel: Channel,
    count: number,
    reach: (layer: PlannedLayer) => ArrayLike<number>,
  ): Uint8Array => {
    const keyed = new Uint8Array(count);
    for (const layer of layers) {
      const mask = reach(layer);
      for (const clip of new Set(layer.strips.map((strip) => strip.clip))) {
        for (const target of clip.channels[channel].targets)
          if (mask[target] > 0) keyed[target] = 1;
      }
    }
    return keyed;
  };
  const nodes = (channel: Channel): Uint8Array =>
    flags(channel, rig.nodes.length, ({ mask }) => mask.nodes);
  return {
    rotation: nodes('rotation'),
    position: nodes('position'),
    scale: nodes('scale'),
    morph: flags('morph', rig.morphs.length, ({ mask }) => mask.morphs),
    gaze: flags('gaze', 1, ({ mask }) => [mask.gaze]),
  };
}
