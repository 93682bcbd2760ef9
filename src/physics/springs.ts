import {
  VRMSpringBoneCollider,
  type VRMSpringBoneColliderShape,
  VRMSpringBoneColliderShapeCapsule,
  VRMSpringBoneColliderShapePlane,
  VRMSpringBoneColliderShapeSphere,
  VRMSpringBoneJoint,
} from '@pixiv/three-vrm-springbone';
import { Matrix4, Object3D, Quaternion, Vector3 } from 'three';
import { multiplyQuat, normalizeQuat } from '../rig/math';
import type { Collider } from '../rig/vrm/types';
import { createWorld, updateWorld, type World, worldMatrix } from '../rig/world';
import type { Strand } from './chains';
import { STEP_SECONDS } from './character';
import { anchorOf, type Inventory, withDescendants } from './inventory';
import { RIGID } from './rigid';
import { type Snapshot, snapshotOf } from './snapshot';
import type { Solver, SolverState } from './solver';
import { SpringFloor } from './spring-floor';

/**
 * The space in which joints keep their tails: that of the spring's centre, or of the world, shifted
 * by every cut so far. Moving it carries the tails along, so that a cut does not swing them.
 */
interface Centre {
  object: Object3D;
  node: number;
  anchor: number;
  shift: Matrix4;
}

/**
 * three-vrm works on a scene graph, so each joint gets one of its own: a base where the animation
 * puts the bone, the bone, and its tip. A bone therefore swings about its animated direction.
 */
interface Swing {
  strand: Strand;
  joint: VRMSpringBoneJoint;
  base: Object3D;
  tip: Object3D;
  floor: SpringFloor;
}

const UNSCALED = new Vector3(1, 1, 1);

/** VRM's spring bones, and the user's chains, on three-vrm. */
export function createSpringSolver(inventory: Inventory): Solver {
  const { rig, strands } = inventory;
  const rest = createWorld(rig);
  const colliders = inventory.colliders.map((collider) => ({
    node: collider.node,
    object: placed(new VRMSpringBoneCollider(buildShape(collider))),
  }));
  const centres: Centre[] = [];
  const [matrix, other, vector, turn] = [
    new Matrix4(),
    new Matrix4(),
    new Vector3(),
    new Quaternion(),
  ];
  const delta = new Float64Array(4);

  function centreOf({ node, center }: Strand): Centre {
    const anchor = anchorOf(inventory, node);
    const known = centres.find((each) => each.node === center && each.anchor === anchor);
    if (known) return known;
    const centre = { object: placed(new Object3D()), node: center, anchor, shift: new Matrix4() };
    placeCentre(centre, rest);
    centres.push(centre);
    return centre;
  }

  function placeCentre({ object, node, shift }: Centre, world: World): void {
    if (node < 0) object.matrixWorld.copy(shift);
    else object.matrixWorld.copy(worldMatrix(world, node, matrix).multiply(shift));
  }

  function placeSwing({ strand, joint, base, tip }: Swing, world: World): void {
    worldMatrix(world, strand.node, base.matrixWorld);
    joint.bone.matrixWorld.copy(base.matrixWorld);
    tip.matrixWorld.setPosition(vector.copy(tip.position).applyMatrix4(base.matrixWorld));
  }

  function buildSwing(strand: Strand): Swing {
    const [base, bone, tip] = [0, 1, 2].map(() => placed(new Object3D()));
    base.add(bone.add(tip));
    tip.position.fromArray(strand.tail);
    const settings = { ...strand, gravityDir: new Vector3(...strand.gravityDir) };
    const group = { colliders: strand.colliders.map((i) => colliders[i].object) };
    const joint = new VRMSpringBoneJoint(bone, tip, settings, [group]);
    joint.center = centreOf(strand).object;
    const restHeight = vector
      .copy(tip.position)
      .applyMatrix4(worldMatrix(rest, strand.node, matrix)).y;
    const floor = new SpringFloor(bone, strand.hitRadius, restHeight);
    // What hangs under the floor at rest is meant to. The floor comes last, and so overrides the body.
    if (restHeight >= 0) group.colliders.push(placed(new VRMSpringBoneCollider(floor)));
    const swing = { strand, joint, base, tip, floor };
    placeSwing(swing, rest);
    joint.setInitState();
    return swing;
  }

  function swingBone(swing: Swing, only: Int32Array, state: SolverState): void {
    const { animated, pose, world } = state;
    const { node, gravityPower, dragForce } = swing.strand;
    const { joint } = swing;
    const isHeld = state.held[node] === 1;
    for (let k = 4 * node; k < 4 * node + 4 && !isHeld; k++) {
      pose.rotations[k] = animated.rotations[k];
    }
    updateWorld(world, rig, pose, only);
    placeSwing(swing, world);
    joint.settings.gravityPower = gravityPower * state.gravity;
    joint.settings.dragForce = 1 - (1 - dragForce) * (1 - state.extraDamping);
    swing.floor.height = state.floor;
    if (isHeld) joint.reset();
    else joint.update(STEP_SECONDS);
    joint.bone.quaternion.toArray(delta);
    multiplyQuat(pose.rotations, 4 * node, pose.rotations, 4 * node, delta, 0);
    normalizeQuat(pose.rotations, 4 * node);
  }

  function jumpOf(jumps: Float64Array, entry: number, out: Matrix4): Matrix4 {
    const o = RIGID * entry;
    return out.compose(vector.fromArray(jumps, o + 4), turn.fromArray(jumps, o), UNSCALED);
  }

  const swings = new Map(strands.map((strand) => [strand.node, buildSwing(strand)]));
  const bones = withDescendants(rig, swings.keys()).map((node) => ({
    only: Int32Array.of(node),
    swing: swings.get(node),
  }));

  return {
    anchors: centres.map(({ anchor }) => anchor),
    carry({ history, world }) {
      for (const { node, anchor, shift } of centres) {
        jumpOf(history.jumps, anchor, matrix);
        if (node >= 0) {
          // The centre has made a jump of its own, and only the rest is left to make.
          matrix.multiply(jumpOf(history.jumps, node, other).invert());
          matrix.multiply(worldMatrix(world, node, other)).premultiply(other.invert());
        }
        shift.premultiply(matrix);
      }
    },
    step(state) {
      const { pose, world } = state;
      for (const centre of centres) placeCentre(centre, world);
      for (const { node, object } of colliders) {
        worldMatrix(world, node, object.matrixWorld);
        object.updateWorldMatrix(false, false);
      }
      for (const { only, swing } of bones) {
        if (swing) swingBone(swing, only, state);
        updateWorld(world, rig, pose, only);
      }
      return true;
    },
    snapshot() {
      const tails = [...swings.values()].flatMap(({ joint }) => tailsOf(joint));
      return snapshotOf([
        snapshotOfValues(tails),
        snapshotOfValues(centres.map(({ shift }) => shift)),
      ]);
    },
  };
}

/** All that a joint carries from one step to the next. three-vrm has no public way to them. */
function tailsOf(joint: VRMSpringBoneJoint): Vector3[] {
  return ['_currentTail', '_prevTail'].map((name) => Reflect.get(joint, name));
}

function snapshotOfValues(objects: (Vector3 | Matrix4)[]): Snapshot {
  const width = objects.at(0)?.toArray().length ?? 0;
  const values = Float64Array.from(objects.flatMap((object) => object.toArray()));
  return {
    bytes: values.byteLength,
    restore() {
      for (const [i, object] of objects.entries()) object.fromArray(values, width * i);
    },
  };
}

/** Stops three.js from working out an object's matrices, which are set by hand. */
function placed<T extends Pick<Object3D, 'matrixAutoUpdate' | 'matrixWorldAutoUpdate'>>(
  object: T,
): T {
  object.matrixAutoUpdate = false;
  object.matrixWorldAutoUpdate = false;
  return object;
}

function buildShape(collider: Collider): VRMSpringBoneColliderShape {
  const offset = new Vector3(...collider.offset);
  if (collider.shape === 'plane') {
    return new VRMSpringBoneColliderShapePlane({ offset, normal: new Vector3(...collider.normal) });
  }
  const sphere = { offset, radius: collider.radius, inside: collider.inside };
  return collider.shape === 'sphere'
    ? new VRMSpringBoneColliderShapeSphere(sphere)
    : new VRMSpringBoneColliderShapeCapsule({ ...sphere, tail: new Vector3(...collider.tail) });
}
