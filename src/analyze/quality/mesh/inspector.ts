import { USUAL_LEG_METRES } from '../../../bind/humanoid/body';
import { stanceOf } from '../../../bind/humanoid/stance';
import { createPose, type Pose } from '../../../rig/pose';
import { chainsTo, type Rig } from '../../../rig/rig';
import { createWorld, updateWorld, type World } from '../../../rig/world';
import type { PoseAt } from '../../../steps/step';
import type { CoarseMesh } from './coarse-mesh';
import type { Fault } from './fault';
import { floorFaults } from './floor';
import { lostContacts } from './lost-contacts';
import { OverlapFinder } from './overlaps';
import { PosedMesh } from './posed-mesh';
import type { TouchFrame } from './touches';

/** A quick look for overlaps tries this many vertices of each part. */
const PROBES = 24;

/** Poses one model's mesh, and says what is wrong with it. It is made once for each model. */
export class MeshInspector {
  readonly posed: PosedMesh;
  readonly world: World;
  /** The model's legs, as a share of a grown person's. */
  readonly size: number;
  private readonly pose: Pose;
  private readonly nodes: number[];
  private readonly overlaps: OverlapFinder;

  constructor(
    readonly rig: Rig,
    mesh: CoarseMesh,
  ) {
    this.size = stanceOf(rig).legMetres / USUAL_LEG_METRES;
    this.posed = new PosedMesh(rig, mesh, this.size);
    this.overlaps = new OverlapFinder(rig, this.posed, this.size);
    this.pose = createPose(rig);
    this.world = createWorld(rig);
    const skinned = mesh.skin.binds.map(({ node }) => node).filter((node) => node in rig.nodes);
    this.nodes = chainsTo(rig, [...skinned, ...Object.values(rig.roles)]);
  }

  /** Leaves `posed` and `world` at that time. */
  show(poseAt: PoseAt, time: number): void {
    poseAt(this.pose, time);
    updateWorld(this.world, this.rig, this.pose, this.nodes);
    this.posed.pose(this.world);
  }

  /** Those of the pose that is shown. */
  faults(expected: TouchFrame = { touches: [] }, isThorough = false): Fault[] {
    const { rig, posed, world, size } = this;
    return [
      ...floorFaults(posed, size),
      ...this.overlaps.faults(world, isThorough ? Infinity : PROBES),
      ...lostContacts(rig, posed, world, expected, size),
    ];
  }
}
