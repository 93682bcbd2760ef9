import type AmmoModule from 'ammo.js/wasm';
import { Matrix4, Quaternion } from 'three';
import { clamp, type Vec3 } from '../rig/math';
import type { BodyShape, Joint, RigidBody } from '../rig/mmd/types';
import type { Ammo } from './bullet';
import { HeapImage } from './heap';
import { compose, invert, RIGID } from './rigid';
import { type Snapshot, snapshotOf } from './snapshot';

const KINEMATIC = 2;
const NEVER_SLEEP = 4;
/** Bullet's own count, which models are tuned for. One with few joints can afford to be more exact. */
const FEWEST_ITERATIONS = 10;
const MOST_ITERATIONS = 100;
const JOINT_ITERATIONS = 800;
/** Bullet skips a locked axis for a step when its error is exactly 0. This offset keeps it from being so. */
const NEARLY_ZERO = 1e-20;

/** A body in Bullet, with the indices in `HEAPF32` of what is read and written every step. */
export interface BulletBody {
  handle: AmmoModule.btRigidBody;
  transform: number;
  /** Bullet takes a kinematic body's velocity from the difference between this and `transform`. */
  lastTransform: number;
  velocity: number;
  spin: number;
  /** Makes a simulated body kinematic, or lets it go again. */
  hold(isHeld: boolean): void;
}

export interface BulletWorld {
  bodies: BulletBody[];
  /** Gravity is in units a second squared, downwards. */
  step(seconds: number, gravity: number): void;
  /** All of Bullet's memory, so that its contacts, warm starts and broadphase come back too. */
  snapshot(): Snapshot;
}

/** Builds a model's bodies and joints, at rest in model space and MMD units. */
export function buildWorld(
  ammo: Ammo,
  bodies: readonly RigidBody[],
  joints: readonly Joint[],
): BulletWorld {
  const configuration = new ammo.btDefaultCollisionConfiguration();
  const world = new ammo.btDiscreteDynamicsWorld(
    new ammo.btCollisionDispatcher(configuration),
    new ammo.btDbvtBroadphase(),
    new ammo.btSequentialImpulseConstraintSolver(),
    configuration,
  );
  const affordable = Math.floor(JOINT_ITERATIONS / joints.length);
  const iterations = clamp(affordable, FEWEST_ITERATIONS, MOST_ITERATIONS);
  world.getSolverInfo().set_m_numIterations(iterations);
  const built = bodies.map((body) => {
    const made = buildBody(ammo, body);
    world.addRigidBody(made.handle, 1 << body.group, body.collidesWith);
    return made;
  });
  for (const joint of joints) {
    const made = buildJoint(ammo, joint, bodies, built);
    // Bullet divides a spring's speed by the number of iterations, and this undoes that.
    for (let axis = 0; axis < 6; axis++) made.setDamping(axis, iterations / FEWEST_ITERATIONS);
    world.addConstraint(made, false);
  }

  const down = new ammo.btVector3();
  let applied: number | undefined;
  let image: HeapImage | undefined;
  return {
    bodies: built,
    step(seconds, gravity) {
      if (gravity !== applied) {
        down.setValue(0, -gravity, 0);
        for (const { handle } of built) handle.setGravity(down);
        applied = gravity;
      }
      world.stepSimulation(seconds, 0);
    },
    snapshot() {
      image ??= new HeapImage(ammo);
      const gravity = applied;
      return snapshotOf([image.snapshot()], () => {
        applied = gravity;
      });
    },
  };
}

function buildBody(ammo: Ammo, body: RigidBody): BulletBody {
  const shape = buildShape(ammo, body.shape);
  const mass = body.mode === 'follow' ? 0 : body.mass;
  const [inertia, none] = [new ammo.btVector3(0, 0, 0), new ammo.btVector3(0, 0, 0)];
  shape.calculateLocalInertia(mass, inertia);
  const noMotionState = ammo.wrapPointer(0, ammo.btMotionState);
  const info = new ammo.btRigidBodyConstructionInfo(mass, noMotionState, shape, inertia);
  info.set_m_linearDamping(body.linearDamping);
  info.set_m_angularDamping(body.angularDamping);
  info.set_m_restitution(body.restitution);
  info.set_m_friction(body.friction);
  const handle = new ammo.btRigidBody(info);
  handle.setCenterOfMassTransform(toTransform(ammo, rigidOf(body)));
  handle.setActivationState(NEVER_SLEEP);
  const hold = (isHeld: boolean): void => {
    handle.setCollisionFlags(isHeld ? KINEMATIC : 0);
    handle.setMassProps(isHeld ? 0 : mass, isHeld ? none : inertia);
    handle.updateInertiaTensor();
  };
  hold(mass === 0);
  const indexOf = (part: unknown): number => ammo.getPointer(part) / 4;
  return {
    handle,
    transform: indexOf(handle.getWorldTransform()),
    lastTransform: indexOf(handle.getInterpolationWorldTransform()),
    velocity: indexOf(handle.getLinearVelocity()),
    spin: indexOf(handle.getAngularVelocity()),
    hold,
  };
}

function buildShape(ammo: Ammo, shape: BodyShape): AmmoModule.btCollisionShape {
  if (shape.kind === 'sphere') return new ammo.btSphereShape(shape.radius);
  if (shape.kind === 'capsule') return new ammo.btCapsuleShape(shape.radius, shape.length);
  return new ammo.btBoxShape(new ammo.btVector3(...shape.halfExtents));
}

function buildJoint(
  ammo: Ammo,
  joint: Joint,
  bodies: readonly RigidBody[],
  built: BulletBody[],
): AmmoModule.btGeneric6DofSpringConstraint {
  const [inA, inB] = joint.bodies.map((body) => {
    const frame = rigidOf(bodies[body]);
    invert(frame, 0, frame, 0);
    compose(frame, 0, frame, 0, rigidOf(joint), 0);
    return toTransform(ammo, frame);
  });
  const [a, b] = joint.bodies.map((body) => built[body].handle);
  const made = new ammo.btGeneric6DofSpringConstraint(a, b, inA, inB, true);
  const vector = (limits: Vec3): AmmoModule.btVector3 =>
    new ammo.btVector3(
      limits[0] || NEARLY_ZERO,
      limits[1] || NEARLY_ZERO,
      limits[2] || NEARLY_ZERO,
    );
  made.setLinearLowerLimit(vector(joint.linearLimits.min));
  made.setLinearUpperLimit(vector(joint.linearLimits.max));
  made.setAngularLowerLimit(vector(joint.angularLimits.min));
  made.setAngularUpperLimit(vector(joint.angularLimits.max));
  for (const [axis, stiffness] of [...joint.linearStiffness, ...joint.angularStiffness].entries()) {
    made.enableSpring(axis, stiffness > 0);
    made.setStiffness(axis, stiffness);
  }
  return made;
}

/** Where a body or a joint is at rest. */
export function rigidOf({
  rotation,
  position,
}: Pick<Joint, 'rotation' | 'position'>): Float64Array {
  return Float64Array.of(...rotation, ...position);
}

function toTransform(ammo: Ammo, rigid: Float64Array): AmmoModule.btTransform {
  const transform = new ammo.btTransform();
  writeTransform(ammo.HEAPF32, ammo.getPointer(transform) / 4, rigid);
  return transform;
}

/** A `btTransform` is the three rows of a rotation and an origin, each padded to four floats. */
export const ORIGIN = 12;

export function writeTransform(heap: Float32Array, at: number, rigid: Float64Array): void {
  const x = rigid[0];
  const y = rigid[1];
  const z = rigid[2];
  const w = rigid[3];
  const s = 2 / (x * x + y * y + z * z + w * w);
  heap[at] = 1 - s * (y * y + z * z);
  heap[at + 1] = s * (x * y - w * z);
  heap[at + 2] = s * (x * z + w * y);
  heap[at + 4] = s * (x * y + w * z);
  heap[at + 5] = 1 - s * (x * x + z * z);
  heap[at + 6] = s * (y * z - w * x);
  heap[at + 8] = s * (x * z - w * y);
  heap[at + 9] = s * (y * z + w * x);
  heap[at + 10] = 1 - s * (x * x + y * y);
  for (let k = 4; k < RIGID; k++) heap[at + ORIGIN + k - 4] = rigid[k];
}

const basis = new Matrix4();
const rotation = new Quaternion();

export function readTransform(rigid: Float64Array, heap: Float32Array, at: number): void {
  for (let row = 0; row < 3; row++) {
    for (let k = 0; k < 3; k++) basis.elements[4 * k + row] = heap[at + 4 * row + k];
    rigid[4 + row] = heap[at + ORIGIN + row];
  }
  const { x, y, z, w } = rotation.setFromRotationMatrix(basis);
  rigid[0] = x;
  rigid[1] = y;
  rigid[2] = z;
  rigid[3] = w;
}
