import type { Ground } from '../rig/bound-clip';
import { moveInWorld } from '../rig/carry';
import { invertQuat, multiplyQuat, rotateVec3 } from '../rig/math';
import type { Pose } from '../rig/pose';
import { ancestors, chainsTo, type Rig, topmost } from '../rig/rig';
import { createWorld, parentEntry, updateWorld, type World } from '../rig/world';
import { Elevation } from './elevation';
import { GroundPath } from './path';
import type { PlannedLayer, PlannedStrip } from './plan';
import type { Route } from './route';
import type { ScheduledLayer } from './schedule';
import { SteeredPath } from './steered-path';
import { Steering } from './steering';
import { Spots, StripPath } from './strip-path';

const axis = new Float64Array(4);
const spin = new Float64Array(4);

/** Everything that root modes do to a pose: clips are blended on the spot, then put on the path. */
export class RootMotion {
  readonly path: GroundPath;
  /** The strips that place the character's root. */
  readonly placers: readonly PlannedStrip[];
  /** Only if a strip's `place` has a height. */
  readonly elevation?: Elevation;
  private readonly stripPaths = new Map<PlannedStrip, StripPath>();
  /** The ground of a clip that places the character's root. */
  private readonly lead?: Ground;
  private readonly steering?: Steering;
  private readonly carriers: number[];
  private readonly chain: number[];
  private readonly world: World;

  constructor(
    private readonly rig: Rig,
    layers: readonly ScheduledLayer[],
    readonly route?: Route,
  ) {
    const overrides = layers.filter(({ layer }) => layer.mode === 'override');
    this.lead = leadingGround(
      rig,
      overrides.map(({ layer }) => layer),
    );
    const root = this.lead?.root ?? -1;
    const rootLayers = overrides.filter(({ layer }) => layer.mask.nodes[root] > 0);

    const spots = new Spots();
    for (const each of layers) {
      const steers = route !== undefined && rootLayers.includes(each);
      for (const strip of each.layer.strips) {
        const { ground } = strip.clip;
        if (!ground) continue;
        const isSteered = steers && places(ground, root) && strip.root !== 'authored';
        this.stripPaths.set(strip, new (isSteered ? SteeredPath : StripPath)(strip, ground, spots));
      }
    }
    const drivers = new Map<PlannedStrip, StripPath>();
    const before = new Map<StripPath, StripPath>();
    const carriers = new Set<number>();
    for (const { layer } of rootLayers) {
      for (const { clip, weight } of layer.standby ?? []) {
        if (weight === 0 || !clip.ground || !places(clip.ground, root)) continue;
        for (const { node } of clip.ground.carriers) carriers.add(node);
      }
      let previous: StripPath | undefined;
      for (const strip of layer.strips) {
        const stripPath = this.stripPaths.get(strip);
        if (!stripPath || !places(stripPath.ground, root)) continue;
        if (previous) before.set(stripPath, previous);
        previous = stripPath;
        if (strip.weight === 0) continue;
        drivers.set(strip, stripPath);
        for (const { node } of stripPath.ground.carriers) carriers.add(node);
      }
    }
    const byStart = [...this.stripPaths.values()].sort((a, b) => a.strip.start - b.strip.start);
    // On a route, the ground path is only the way along it.
    const followed = route ? new Map([...drivers].filter(([s]) => s.root !== 'authored')) : drivers;
    this.path = new GroundPath(root, rootLayers, byStart, followed, before);
    if (route && this.lead) this.steering = new Steering(route, this.lead, rootLayers, drivers);
    this.placers = [...drivers.keys()];
    if (this.placers.some(({ place }) => place?.position[1])) {
      this.elevation = new Elevation(root, rootLayers, this.placers);
    }
    this.carriers = topmost(rig, carriers);
    this.chain = this.lead ? chainsTo(rig, [root, ...this.carriers]) : [];
    this.world = createWorld(rig);
  }

  /** The nodes whose positions hold the character's travel. */
  get travelling(): readonly number[] {
    return this.carriers;
  }

  /** The nodes that a route turns. */
  get steered(): readonly number[] {
    return this.steering ? this.carriers : [];
  }

  /** Where the root is, in metres from its rest spot. The answer holds until the next. */
  at(time: number): { readonly x: number; readonly z: number } {
    return this.steeringAt(time) ?? this.path.at(time);
  }

  /** How the body stands on its route, if it has one. Likewise. */
  steeringAt(time: number): Readonly<Steering> | undefined {
    return this.steering?.at(this.path.at(time), time);
  }

  /** The part of the character's turn that `place` does not give a strip. */
  turnLeftFor(strip: PlannedStrip): number {
    return strip.matchHeading || this.stripPaths.get(strip)?.turns ? 0 : this.path.turn;
  }

  /** Whether `place` may change a strip's samples. */
  moves(strip: PlannedStrip): boolean {
    const { ground } = strip.clip;
    if (!ground) return false;
    const isMoved = strip.matchHeading || strip.place !== undefined || strip.root === 'offset';
    return isMoved || this.isLesser(ground) || this.steering !== undefined;
  }

  /** Turns and lifts a strip's sample as the path has placed it. The path has reached `time`. */
  place(sample: Pose, strip: PlannedStrip, time: number): void {
    const stripPath = this.moves(strip) && this.stripPaths.get(strip);
    if (!stripPath) return;
    const { ground } = stripPath;
    const lesser = this.isLesser(ground);
    const placed = stripPath.at(time);
    if (placed.turn !== 0 && !lesser) turnCarriers(sample, ground, placed.turn);
    const x = lesser ? placed.x : 0;
    const z = lesser ? placed.z : 0;
    for (const { node, parentMatrix } of ground.carriers) {
      moveInWorld(sample.positions, 3 * node, parentMatrix, 0, x, stripPath.shift[1], z);
    }
  }

  /** Likewise for a sample of the strip's `in` point, which a reversed strip does not start at. */
  placeReference(reference: Pose, strip: PlannedStrip): void {
    const stripPath = this.stripPaths.get(strip);
    if (!stripPath || !this.isLesser(stripPath.ground)) {
      this.place(reference, strip, strip.start);
      return;
    }
    const { inPoint, ground } = stripPath;
    for (const { node, parentMatrix } of ground.carriers) {
      moveInWorld(reference.positions, 3 * node, parentMatrix, 0, inPoint[0], 0, inPoint[2]);
    }
  }

  /** Stands a blended pose on the path, which has been taken to `time`. */
  carry(pose: Pose, time: number): void {
    const { rig, lead, world, path, steering } = this;
    if (!lead) return;
    updateWorld(world, rig, pose, this.chain);
    if (steering) {
      steering.at(path, time).carry(pose, rig, world, this.carriers);
      return;
    }
    const x = lead.spot[0] + path.x - world.matrices[16 * lead.root + 12];
    const z = lead.spot[2] + path.z - world.matrices[16 * lead.root + 14];
    for (const node of this.carriers) {
      moveInWorld(pose.positions, 3 * node, world.matrices, 16 * parentEntry(rig, node), x, 0, z);
    }
  }

  /** Moves a whole body straight up. */
  raise(pose: Pose, metres: number): void {
    const { rig, world } = this;
    updateWorld(world, rig, pose, this.chain);
    for (const node of this.carriers) {
      moveInWorld(
        pose.positions,
        3 * node,
        world.matrices,
        16 * parentEntry(rig, node),
        0,
        metres,
        0,
      );
    }
  }

  /** On a rig with no hips, a clip may translate some lesser bone. That stays as authored. */
  private isLesser({ motion, root }: Ground): boolean {
    return motion !== 'none' && root !== (this.rig.roles.hips ?? this.lead?.root);
  }
}

function places({ root, motion }: Ground, node: number): boolean {
  return root === node && motion !== 'none';
}

/** The character's root is the topmost that a clip moves, or failing that, holds. */
function leadingGround(rig: Rig, layers: readonly PlannedLayer[]): Ground | undefined {
  const grounds = new Set<Ground>();
  for (const { strips, standby = [], mask } of layers) {
    for (const { clip, weight } of [...standby, ...strips]) {
      const { ground } = clip;
      if (!ground || ground.motion === 'none') continue;
      if (weight > 0 && mask.nodes[ground.root] > 0) grounds.add(ground);
    }
  }
  const rank = ({ root, motion }: Ground): number =>
    ancestors(rig, root).length + (motion === 'moves' ? 0 : rig.nodes.length);
  return [...grounds].sort((a, b) => rank(a) - rank(b)).at(0);
}

/** Turns a sample about the vertical through the root's rest spot. */
function turnCarriers(
  { positions, rotations }: Pose,
  { carriers, spot }: Ground,
  radians: number,
): void {
  const cos = Math.cos(radians);
  const sin = Math.sin(radians);
  for (const { node, parentMatrix: m, parentRotation } of carriers) {
    const o = 3 * node;
    const x =
      m[0] * positions[o] + m[4] * positions[o + 1] + m[8] * positions[o + 2] + m[12] - spot[0];
    const z =
      m[2] * positions[o] + m[6] * positions[o + 1] + m[10] * positions[o + 2] + m[14] - spot[2];
    moveInWorld(positions, o, m, 0, x * cos + z * sin - x, 0, z * cos - x * sin - z);

    invertQuat(axis, 0, parentRotation, 0);
    spin[0] = spin[2] = 0;
    spin[1] = Math.sin(radians / 2);
    spin[3] = Math.cos(radians / 2);
    rotateVec3(spin, 0, axis, 0, spin, 0);
    multiplyQuat(rotations, 4 * node, spin, 0, rotations, 4 * node);
  }
}
