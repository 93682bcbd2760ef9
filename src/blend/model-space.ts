import type { BoundClip } from '../rig/bound-clip';
import type { MaskWeights } from '../rig/mask';
import { invertQuat, multiplyQuat, slerp } from '../rig/math';
import type { Pose } from '../rig/pose';
import { applyHalfTurn } from '../rig/reflection';
import { ancestors, chainsTo, type Rig } from '../rig/rig';
import { createWorld, parentEntry, updateWorld, type World } from '../rig/world';

const wanted = new Float64Array(4);
const inverse = new Float64Array(4);
const yaw = new Float64Array(4);

/**
 * Keeps the masked part of a clip pointing as it does in the clip, however the bones above it are
 * turned by the layers beneath. Only the tops of that part need it: the rest hang from them.
 */
export class ModelSpace {
  private readonly tops: { node: number; chain: number[] }[];
  private readonly chain: number[];
  private readonly saved: Float64Array;
  private readonly posed: World;
  private readonly sampled: World;
  private readonly referred: World;

  constructor(
    private readonly rig: Rig,
    clip: BoundClip,
    private readonly mask: MaskWeights,
  ) {
    const keyed = new Set(clip.channels.rotation.targets);
    const isTop = (node: number): boolean => {
      const above = ancestors(rig, node).find((other) => keyed.has(other));
      return mask.nodes[node] > (above === undefined ? 0 : mask.nodes[above]);
    };
    const nodes = rig.order.filter((node) => keyed.has(node) && isTop(node));
    this.tops = nodes.map((node) => ({ node, chain: chainsTo(rig, [node]) }));
    this.chain = chainsTo(rig, nodes);
    this.saved = new Float64Array(4 * nodes.length);
    this.posed = createWorld(rig);
    this.sampled = createWorld(rig);
    this.referred = createWorld(rig);
  }

  /** Notes the tops' rotations beneath, before the strip is laid over them in local space. */
  save({ rotations }: Pose): void {
    for (let i = 0; i < this.saved.length; i++)
      this.saved[i] = rotations[4 * this.tops[i >> 2].node + (i & 3)];
  }

  /**
   * Lays the tops again, in model space. `sample` is at rest where the clip has no keys, `turn` is
   * the character's own about Y, and an additive layer gives its `reference`.
   */
  relay(out: Pose, sample: Pose, reference: Pose | undefined, turn: number, weight: number): void {
    const { rig, posed, sampled, referred, saved } = this;
    const { rotations } = out;
    updateWorld(sampled, rig, sample, this.chain);
    if (reference) updateWorld(referred, rig, reference, this.chain);
    yaw[1] = Math.sin(turn / 2);
    yaw[3] = Math.cos(turn / 2);
    for (let i = 0; i < this.tops.length; i++) {
      const { node, chain } = this.tops[i];
      const o = 4 * node;
      for (let k = 0; k < 4; k++) rotations[o + k] = saved[4 * i + k];
      updateWorld(posed, rig, out, chain);
      multiplyQuat(wanted, 0, yaw, 0, sampled.rotations, o);
      if (reference) {
        // The change since the reference, applied to the direction that the bone has now.
        multiplyQuat(inverse, 0, yaw, 0, referred.rotations, o);
        invertQuat(inverse, 0, inverse, 0);
        multiplyQuat(wanted, 0, wanted, 0, inverse, 0);
        multiplyQuat(wanted, 0, wanted, 0, posed.rotations, o);
      }
      invertQuat(inverse, 0, posed.rotations, 4 * parentEntry(rig, node));
      multiplyQuat(wanted, 0, inverse, 0, wanted, 0);
      const { scales } = out;
      applyHalfTurn(wanted, 0, scales[3 * node], scales[3 * node + 1], scales[3 * node + 2]);
      slerp(rotations, o, rotations, o, wanted, 0, weight * this.mask.nodes[node]);
    }
  }
}
