import { Group, Vector3 } from 'three';
import { EPSILON_SECONDS } from '../../../base/time';
import { createPose } from '../../../rig/pose';
import { type World, worldPosition } from '../../../rig/world';
import type { Evaluator } from '../../../runtime/evaluator';
import { createFloorMarks } from '../../../stage/floor-marks';
import type { GhostModel, GhostStyle } from '../../../stage/ghost';
import type { ModelInstance } from '../../../stage/instance';
import { PALETTE } from '../../../stage/palette';
import { sidesOf } from '../../state/blend-windows';
import { comparedWindow } from '../../state/compared';
import { memoizeLast } from '../../state/memoize';
import { contextOf } from '../../state/selection';
import type { Overlay, OverlayContext } from '../overlays';
import { createTracker, type FloorTrail } from './trail';

/** Each of these is drawn for the selected character only. */

/** How far a ghost stands to the side, as a share of the character's size. */
const BESIDE = 0.55;

const ONION_SECONDS = 0.1;
const ONION_STEPS = [-2, 2, -1, 1];

/** The trail is worked out a second at a time, and shown this many either side of the playhead. */
const TRAIL_SECONDS = 4;

/** The two sides of the selected blend window, or of the one nearest to the playhead. */
export function compareOverlay(context: OverlayContext): Overlay {
  const { editor, instance, camera } = context;
  // The second pair is drawn over the result, and is fainter so as not to hide it.
  const ghosts = createGhosts(
    instance,
    [0.55, 0.28].flatMap((opacity) => [
      { color: PALETTE.before, opacity, order: 4 },
      { color: PALETTE.after, opacity, order: 5 },
    ]),
  );
  const sides = memoizeLast(sidesOf);
  const right = new Vector3();
  const root = instance.rig.roles.hips ?? instance.rig.bones.at(0) ?? 0;
  const underfoot = (world: World): Vector3 => worldPosition(world, root).setY(0);
  return {
    object: ghosts.object,
    inputs() {
      const { compare } = editor.preferences.getState();
      const { character, selection } = editor.view.getState();
      if (compare === 'off') return [];
      return [compare, character, selection, ...(compare === 'beside' ? camera.quaternion : [])];
    },
    update() {
      const { compare } = editor.preferences.getState();
      const { time } = editor.transport.getState();
      const evaluator = shownEvaluator(context);
      const window = evaluator && comparedWindow(editor);
      ghosts.hide();
      if (!window) return;
      right.set(1, 0, 0).applyQuaternion(camera.quaternion).setY(0);
      right.applyQuaternion(instance.object.quaternion.clone().invert());
      right.setLength(compare === 'beside' ? BESIDE * instance.sizeMetres : 0);
      for (const [i, side] of sides(evaluator.compiled, window).entries()) {
        if (time < side.start - EPSILON_SECONDS || time > side.end + EPSILON_SECONDS) continue;
        const { object, world } = ghosts.show(compare === 'over' ? i + 2 : i, side.evaluator, time);
        object.position.copy(right).multiplyScalar(2 * i - 1);
        // Beside the result it keeps abreast, however far its own clip would have taken it.
        if (compare === 'beside')
          object.position.add(underfoot(instance.world)).sub(underfoot(world));
      }
    },
    dispose: ghosts.dispose,
  };
}

/** The result a moment before and after the playhead. */
export function onionOverlay(context: OverlayContext): Overlay {
  const { editor, instance } = context;
  const ghosts = createGhosts(
    instance,
    ONION_STEPS.map((step, order) => ({
      color: step < 0 ? PALETTE.before : PALETTE.after,
      opacity: 0.34 / Math.abs(step),
      order,
    })),
  );
  const evaluatorNow = (): Evaluator | undefined =>
    editor.preferences.getState().onionSkins ? shownEvaluator(context) : undefined;
  return {
    object: ghosts.object,
    inputs: () => [evaluatorNow()],
    update() {
      const evaluator = evaluatorNow();
      const { durationSeconds } = editor.content.getState();
      ghosts.hide();
      for (const [i, step] of ONION_STEPS.entries()) {
        const time = editor.transport.getState().time + step * ONION_SECONDS;
        const isOnTimeline = time > -EPSILON_SECONDS && time < durationSeconds + EPSILON_SECONDS;
        if (evaluator && isOnTimeline) ghosts.show(i, evaluator, Math.max(0, time));
      }
    },
    dispose: ghosts.dispose,
  };
}

/** The root's path and the footprints around the playhead. */
export function trailOverlay(context: OverlayContext): Overlay {
  const { editor, instance } = context;
  const marks = createFloorMarks(instance.sizeMetres);
  const trackerOf = memoizeLast((evaluator: Evaluator, _length: number) => ({
    track: createTracker(evaluator),
    seconds: new Map<number, FloorTrail>(),
  }));
  const paint = memoizeLast((evaluator: Evaluator, durationSeconds: number, now: number) => {
    const { track, seconds } = trackerOf(evaluator, durationSeconds);
    for (const second of seconds.keys())
      if (Math.abs(second - now) > TRAIL_SECONDS) seconds.delete(second);
    const last = Math.min(now + TRAIL_SECONDS + 1, durationSeconds);
    const trails: FloorTrail[] = [];
    for (let second = Math.max(0, now - TRAIL_SECONDS); second < last; second++) {
      const trail = seconds.get(second) ?? track(second, Math.min(second + 1, durationSeconds));
      seconds.set(second, trail);
      trails.push(trail);
    }
    marks.show(
      trails.flatMap(({ path }) => path),
      trails.flatMap(({ prints }) => prints),
    );
  });
  const evaluatorNow = (): Evaluator | undefined =>
    editor.preferences.getState().showTrail ? shownEvaluator(context) : undefined;
  return {
    object: marks.object,
    inputs: () => [evaluatorNow()],
    update() {
      const evaluator = evaluatorNow();
      const { durationSeconds } = editor.content.getState();
      marks.object.visible = evaluator !== undefined;
      if (evaluator)
        paint(evaluator, durationSeconds, Math.floor(editor.transport.getState().time));
    },
    dispose: marks.dispose,
  };
}

function shownEvaluator({ editor, character }: OverlayContext): Evaluator | undefined {
  const isSelected = contextOf(editor).characterIndex === character;
  return isSelected ? editor.content.getState().cast[character]?.evaluator : undefined;
}

interface Ghosts {
  object: Group;
  hide(): void;
  /** Poses the ghost of the `i`th style. */
  show(i: number, evaluator: Evaluator, time: number): GhostModel;
  dispose(): void;
}

/** None is built until it is first shown. */
function createGhosts(instance: ModelInstance, styles: GhostStyle[]): Ghosts {
  const object = new Group();
  const built = new Map<number, GhostModel>();
  const pose = createPose(instance.rig);
  return {
    object,
    hide: () => void object.clear(),
    show(i, evaluator, time) {
      const ghost = built.get(i) ?? instance.createGhost(styles[i]);
      built.set(i, ghost);
      evaluator.poseAt(pose, time);
      ghost.setPose(pose);
      object.add(ghost.object);
      return ghost;
    },
    dispose() {
      for (const ghost of built.values()) ghost.dispose();
    },
  };
}
