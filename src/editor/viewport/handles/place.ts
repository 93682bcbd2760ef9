import { MathUtils, Matrix4, Vector3 } from 'three';
import { type Text, text } from '../../../base/text';
import { toMillimetres } from '../../../project/edits/patch';
import { updateProp } from '../../../project/edits/props';
import { updateCharacter } from '../../../project/edits/settings';
import { updateScenery } from '../../../project/edits/stage';
import type { Character, Project, Prop, Scenery } from '../../../project/schema';
import { degreesOf, quaternionOf } from '../../../rig/body-axes';
import { findGrip, gripFrame } from '../../../rig/grip';
import { wrapAngle } from '../../../rig/math';
import { focusOf } from '../../../stage/follow';
import type { ModelInstance } from '../../../stage/instance';
import type { Handle } from './Gizmo';

/** A character that is further than this from its position, as a share of its size, has walked away. */
const NEAR_ITS_PLACE = 0.25;

/** Moves or turns a character. If it has walked away from its position, the gizmo is at its feet. */
export function placeHandle(
  tool: 'move' | 'turn',
  instance: ModelInstance,
  index: number,
  { position, heading }: Character,
): Handle {
  const place = new Vector3(...position);
  const underfoot = focusOf(instance, new Vector3()).setY(place.y);
  const pivot =
    underfoot.distanceTo(place) > NEAR_ITS_PLACE * instance.sizeMetres ? underfoot : place;
  const label = tool === 'move' ? text`Move character` : text`Turn character`;
  return standingHandle(tool, label, { position, heading }, pivot, (project, changes) =>
    updateCharacter(project, index, changes),
  );
}

export function sceneryHandle(tool: 'move' | 'turn', index: number, piece: Scenery): Handle {
  const label = tool === 'move' ? text`Move scenery` : text`Turn scenery`;
  return standingHandle(tool, label, piece, new Vector3(...piece.position), (project, changes) =>
    updateScenery(project, index, changes),
  );
}

type Standing = Pick<Scenery, 'position' | 'heading'>;

/** Moves something that stands upright, or turns it about `pivot`. */
function standingHandle(
  tool: 'move' | 'turn',
  label: Text,
  { position, heading }: Standing,
  pivot: Vector3,
  update: (project: Project, changes: Partial<Standing>) => Project,
): Handle {
  const place = new Vector3(...position);
  const frame = new Matrix4().setPosition(pivot);
  if (tool === 'move') {
    return {
      kind: 'move',
      frame,
      label,
      edit: (project, { offset }) =>
        update(project, { position: toMillimetres(offset.add(place)) }),
    };
  }
  return {
    kind: 'spin',
    frame,
    label,
    edit(project, { turn }) {
      const radians = wrapAngle(MathUtils.degToRad(heading) + 2 * Math.atan2(turn.y, turn.w));
      return update(project, {
        heading: Math.round(10 * MathUtils.radToDeg(radians)) / 10 + 0,
        position: toMillimetres(place.clone().sub(pivot).applyQuaternion(turn).add(pivot)),
      });
    },
  };
}

/** Moves a prop along its bone's axes, or turns it about its own. */
export function propHandle(
  tool: 'move' | 'turn',
  holder: ModelInstance,
  character: number,
  index: number,
  prop: Prop,
): Handle | undefined {
  const grip = findGrip(holder.rig, prop);
  if ('code' in grip) return undefined;
  const frame = gripFrame(new Matrix4(), grip, holder.world)
    .premultiply(holder.object.matrixWorld)
    .multiply(new Matrix4().makeTranslation(...prop.position));
  if (tool === 'move') {
    return {
      kind: 'move',
      frame,
      label: text`Move prop`,
      edit: (project, { offset }) =>
        updateProp(project, character, index, {
          position: toMillimetres(offset.add(new Vector3(...prop.position))),
        }),
    };
  }
  const rotation = quaternionOf(prop.rotation);
  return {
    kind: 'turn',
    frame: frame.multiply(new Matrix4().makeRotationFromQuaternion(rotation)),
    label: text`Turn prop`,
    edit: (project, { turn }) =>
      updateProp(project, character, index, { rotation: degreesOf(turn.premultiply(rotation)) }),
  };
}
