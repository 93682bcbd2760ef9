import { Euler, Quaternion, Vector3 } from 'three';
import type { Ground } from '../rig/bound-clip';
import { moveInWorld } from '../rig/carry';
import { DEGREE, wrapAngle } from '../rig/math';
import type { Pose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { parentEntry, type World, worldPosition, worldRotation } from '../rig/world';
import type { GroundPath } from './path';
import type { PlannedStrip } from './plan';
import type { Route, RoutePoint } from './route';
import type { ScheduledLayer } from './schedule';
import { SteeredPath } from './steered-path';
import type { StripPath } from './strip-path';
import { StripWeights } from './weights';

const GRAVITY = 9.81;
/** The lean that would balance a turn is eased towards this. A sprinter's full lean looks like a fall. */
const MOST_LEAN = 10 * DEGREE;

const point: RoutePoint = { x: 0, z: 0, heading: 0 };
const angles = new Euler(0, 0, 0, 'YXZ');
const turn = new Quaternion();
const parent = new Quaternion();
const local = new Quaternion();
const pivot = new Vector3();
const arm = new Vector3();
const moved = new Vector3();

/**
 * Bends a ground path that runs along +Z on to a route, and turns and leans the body to suit.
 * An `authored` strip keeps its own place: it draws the character off the route by its weight.
 */
export class Steering {
  /** Filled by `at`: where the root is, in metres from its rest spot. */
  x = 0;
  z = 0;
  /** The part of that which is sway, to one side of the route. */
  swayX = 0;
  swayZ = 0;
  private heading = 0;
  /** To the left. */
  private lean = 0;
  private readonly weights: StripWeights;

  /** `placers` are the strips of `layers` that place the root. */
  constructor(
    private readonly route: Route,
    private readonly ground: Ground,
    layers: readonly ScheduledLayer[],
    private readonly placers: ReadonlyMap<PlannedStrip, StripPath>,
  ) {
    this.weights = new StripWeights(layers, (strip) => placers.has(strip));
  }

  /** `path` has been taken to `time`. */
  at(path: GroundPath, time: number): this {
    const { route, ground } = this;
    let [speed, free, heldX, heldZ] = [0, 1, 0, 0];
    for (const { strip, weight } of this.weights.at(time, ground.root)) {
      const stripPath = this.placers.get(strip);
      if (stripPath instanceof SteeredPath) speed += weight * stripPath.speedAt(time);
      else if (stripPath) {
        const { x, z } = stripPath.at(time);
        heldX += weight * x;
        heldZ += weight * z;
        free -= weight;
      }
    }
    const { x, z, heading } = route.at(point, path.z);
    this.swayX = free * path.x * Math.cos(heading);
    this.swayZ = -free * path.x * Math.sin(heading);
    this.x = free * (x - ground.spot[0]) + this.swayX + heldX;
    this.z = free * (z - ground.spot[2]) + this.swayZ + heldZ;
    this.heading = free * wrapAngle(heading);
    const balanced = Math.atan((speed ** 2 * route.curvatureAt(path.z)) / GRAVITY);
    this.lean = MOST_LEAN * Math.tanh(balanced / MOST_LEAN);
    return this;
  }

  /** The lean alone, as a rotation in world space. */
  get tilt(): Quaternion {
    const ahead = new Vector3(Math.sin(this.heading), 0, Math.cos(this.heading));
    return new Quaternion().setFromAxisAngle(ahead, -this.lean);
  }

  /**
   * Stands a blended pose where `at` last found it. The body leans about its root, so the root keeps
   * to the route and the feet swing out. `world` holds the root and the `carriers` of `pose`.
   */
  carry(pose: Pose, rig: Rig, world: World, carriers: readonly number[]): void {
    const { root, spot } = this.ground;
    turn.setFromEuler(angles.set(0, this.heading, -this.lean));
    worldPosition(world, root, pivot);
    for (const node of carriers) {
      const above = parentEntry(rig, node);
      worldPosition(world, node, arm);
      moved.subVectors(arm, pivot).applyQuaternion(turn).sub(arm);
      const x = moved.x + spot[0] + this.x;
      const y = moved.y + pivot.y * Math.cos(this.lean);
      const z = moved.z + spot[2] + this.z;
      moveInWorld(pose.positions, 3 * node, world.matrices, 16 * above, x, y, z);

      worldRotation(world, above, parent);
      local.fromArray(pose.rotations, 4 * node).premultiply(parent);
      local.premultiply(turn).premultiply(parent.invert());
      local.toArray(pose.rotations, 4 * node);
    }
  }
}
