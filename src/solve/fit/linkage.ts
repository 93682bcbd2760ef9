import { Quaternion, Vector3 } from 'three';
import { isWithinRole, type Role } from '../../rig/roles';
import type { Body } from './body';
import {
  compose,
  type Frame,
  positionOf,
  rotate,
  rotationOf,
  STRIDE,
  toWorld,
  turnAbout,
} from './frame';

/** One way in which fitting may move the bones of `role` and all beneath them. */
interface LinkBase {
  role: Role;
  /** The bone that it turns about. */
  pivot: number;
}

/** A link whose angle, or for a `slide` whose distance, is solved for. */
export interface FreeLink extends LinkBase {
  kind: 'turn' | 'slide';
  /** Writes its axis in world space, on a frame as it was before fitting. */
  axis(out: Vector3, frame: Frame): Vector3;
  /** How many metres of change a unit of it counts as. */
  lever: number;
  /** About how long a change in it takes to come and go. */
  easeSeconds: number;
  /** The least and the most that it may be on a frame. */
  range?(frame: Frame): readonly [number, number];
}

/** Undoes a share of the turn above it, so that a hand or a foot keeps its tilt. */
export interface LevelLink extends LinkBase {
  kind: 'level';
  share(index: number): number;
}

/** Listed parents first. Those of one role act in turn. */
export type Link = FreeLink | LevelLink;

const IDENTITY = new Quaternion();
const turn = new Quaternion();
const offset = new Vector3();
const lever = new Vector3();
const step: Frame = new Float64Array(STRIDE);

/** Moves a frame by a value for each free link, and says how points move with those values. */
export class Linkage {
  readonly free: FreeLink[];
  /** For each free link, how fast the points given to `addSlopes` move. Its reader clears it. */
  readonly slopes: Float64Array;
  private readonly posed: Frame;
  /** The link above each link, the last link of each bone, and each link's place in `free`; or -1. */
  private readonly parents: number[];
  private readonly lastLinks: number[];
  private readonly slots: number[];
  /** What each link and those above it do together. The entry after them does nothing. */
  private readonly moves: Frame;
  private readonly states: { axis: Vector3; pivot: Vector3; share: number }[];

  constructor(
    body: Body,
    private readonly links: readonly Link[],
  ) {
    const lastAbove = (role: Role, before: number): number =>
      links.findLastIndex((link, i) => i < before && isWithinRole(role, link.role));
    this.free = links.filter((link) => link.kind !== 'level');
    this.slopes = new Float64Array(this.free.length);
    this.parents = links.map(({ role }, i) => lastAbove(role, i));
    this.lastLinks = body.bones.map(({ role }) => lastAbove(role, links.length));
    this.slots = links.map((link) => (link.kind === 'level' ? -1 : this.free.indexOf(link)));
    this.posed = new Float64Array(STRIDE * body.bones.length);
    this.moves = new Float64Array(STRIDE * (links.length + 1));
    this.moves[STRIDE * links.length + 3] = 1;
    this.states = links.map(() => ({ axis: new Vector3(), pivot: new Vector3(), share: 0 }));
  }

  /** Poses the `index`th frame with the values that start at `values[index * free.length]`. The result holds until the next call. */
  pose(frame: Frame, index: number, values: Float64Array): Frame {
    const { links, moves, parents, posed, lastLinks } = this;
    for (let i = 0; i < links.length; i++) {
      const link = links[i];
      const state = this.states[i];
      const parent = parents[i] < 0 ? links.length : parents[i];
      const { axis, pivot } = state;
      positionOf(pivot, frame, link.pivot);
      const value = link.kind === 'level' ? 0 : values[index * this.free.length + this.slots[i]];
      if (link.kind === 'level') {
        state.share = link.share(index);
        rotationOf(turn, moves, parent)
          .invert()
          .slerp(IDENTITY, 1 - state.share);
      } else {
        turn.setFromAxisAngle(link.axis(axis, frame), link.kind === 'turn' ? value : 0);
      }
      turnAbout(step, turn, pivot);
      if (link.kind === 'slide') step.set([value * axis.x, value * axis.y, value * axis.z], 4);
      compose(moves, i, moves, parent, step, 0);
      rotate(axis, moves, parent);
      toWorld(pivot, moves, parent);
    }
    posed.set(frame);
    for (let bone = 0; bone < lastLinks.length; bone++) {
      if (lastLinks[bone] >= 0) compose(posed, bone, moves, lastLinks[bone], frame, bone);
    }
    return posed;
  }

  /** Counts the move of a point on a bone along `direction`, times `sign`, as last posed. */
  addSlopes(bone: number, point: Vector3, direction: Vector3, sign: number): void {
    const { slopes, slots } = this;
    offset.copy(point);
    for (let i = this.lastLinks[bone]; i >= 0; i = this.parents[i]) {
      const { kind } = this.links[i];
      const { axis, pivot, share } = this.states[i];
      if (kind === 'level') offset.lerp(pivot, share);
      else if (kind === 'slide') slopes[slots[i]] += sign * axis.dot(direction);
      else slopes[slots[i]] += sign * lever.subVectors(offset, pivot).cross(direction).dot(axis);
    }
  }
}
