import { type Matrix4, Vector3 } from 'three';
import type { Pose } from '../../rig/pose';
import type { PoseAt } from '../../steps/step';
import type { ExportRange } from '../export-range';
import type { ExportSegment } from '../writer';
import type { Carriers } from './carriers';
import type { RootMotion } from './motion';
import { NodeMover, putAtRest } from './mover';

const UP = new Vector3(0, 1, 0);

/** A segment moved to the origin and turned to face +Z, or without its root motion, as its range asks. */
export function placeSegment(
  segment: ExportSegment,
  { root, recentre, keepHeading }: ExportRange,
  motion: RootMotion,
  carriers: Carriers,
): ExportSegment {
  const { rig } = segment;
  const start = recentre ? motion.at(0).offset : new Vector3();
  const turn = keepHeading ? 0 : -motion.facingAt(0);
  const toOrigin = motion.moveTo({ offset: start, heading: -turn }).invert();
  const moveAt = (time: number): Matrix4 => {
    const { offset, heading } = motion.at(time);
    return motion.moveTo({
      offset: offset.sub(start).applyAxisAngle(UP, turn),
      heading: motion.turns ? heading + turn : 0,
    });
  };

  const body = new NodeMover(rig, carriers.nodes);
  const placed = (poseAt: PoseAt) => (out: Pose, time: number) => {
    poseAt(out, time);
    body.lift(out);
    putAtRest(out, rig, carriers.stranded);
    body.setDown(out, root === 'removed' ? moveAt(time).invert().multiply(toOrigin) : toOrigin);
  };
  return {
    ...segment,
    poseAt: placed(segment.poseAt),
    blendAt: placed(segment.blendAt),
    rootMotion: root === 'node' ? { carriers: carriers.nodes, moveAt } : undefined,
  };
}
