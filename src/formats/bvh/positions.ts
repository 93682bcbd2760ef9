import { Box3, Vector3 } from 'three';
import { type Clip, sampleClip, type Track } from '../../rig/clip';
import { createPose } from '../../rig/pose';
import { isWithin, type Rig } from '../../rig/rig';
import { createWorld, updateWorld, worldPosition } from '../../rig/world';
import type { HeaderJoint } from './header';

const SAMPLES = 9;

/**
 * Makes position tracks hold full local positions. Some files store those, and others store values
 * to add to OFFSET. A file does not say which, so it is inferred from the numbers.
 */
export function resolvePositions(rig: Rig, clip: Clip, joints: HeaderJoint[]): void {
  const tracks = clip.tracks.filter(({ channel }) => channel === 'position');
  const roots = tracks.filter(({ target }) => joints[target].parent < 0);
  const others = tracks.filter((track) => !roots.includes(track));

  const relative = startNearerZero(others, joints);
  for (const track of others) addOffset(track, joints[track.target], relative);
  for (const track of roots) {
    const joint = joints[track.target];
    if (joint.offset.every((value) => value === 0)) continue;
    const lifted = offsetLiftsToFloor(rig, clip, track.target);
    addOffset(track, joint, lifted ?? startNearerZero([track], joints));
  }
  for (const track of others) restAtFirstKey(rig, track);
}

/**
 * A joint whose channels hold its full position may have a zero OFFSET, and would rest inside its
 * parent. One that carries most of the body keeps that rest, since its first key may be anywhere.
 */
function restAtFirstKey(rig: Rig, { target, values }: Track): void {
  const node = rig.nodes[target];
  if (node.position.some((value) => value !== 0)) return;
  const carried = rig.order.filter((other) => isWithin(rig, other, target)).length;
  if (2 * carried <= rig.nodes.length) node.position = [values[0], values[1], values[2]];
}

/** Whether channels start nearer 0 than OFFSET. Bones keep their length, so they stay near one. */
function startNearerZero(tracks: Track[], joints: HeaderJoint[]): boolean {
  let lead = 0;
  for (const { values, target } of tracks) {
    for (const { axis } of joints[target].positions) {
      lead += Math.abs(values[axis] - joints[target].offset[axis]) - Math.abs(values[axis]);
    }
  }
  return lead > 0;
}

/**
 * Whether adding the root's OFFSET brings the feet nearer to the floor. The up axis is taken to be
 * the body's longest. Undefined if no joint is below the root.
 */
function offsetLiftsToFloor(rig: Rig, clip: Clip, root: number): boolean | undefined {
  const pose = createPose(rig);
  const world = createWorld(rig);
  const size = new Vector3();
  const samples = Array.from({ length: SAMPLES }, (_, n) => {
    sampleClip(pose, clip, (clip.durationSeconds * (n + 0.5)) / SAMPLES);
    updateWorld(world, rig, pose);
    const box = new Box3().setFromPoints(rig.order.map((node) => worldPosition(world, node)));
    size.add(box.getSize(new Vector3()));
    return { box, root: worldPosition(world, root) };
  });
  // Y is favoured: it is by far the commonest, and outstretched arms span the body's height.
  const scores = [size.x / 2, size.y, size.z / 1.5];
  const up = scores.indexOf(Math.max(...scores));
  samples.sort((a, b) => a.box.min.getComponent(up) - b.box.min.getComponent(up));
  const median = samples[SAMPLES >> 1];
  const lowest = median.box.min.getComponent(up);
  if (lowest === median.root.getComponent(up)) return undefined;
  return Math.abs(lowest + rig.nodes[root].position[up]) < Math.abs(lowest);
}

/** An axis with no channel always takes its OFFSET. */
function addOffset({ values }: Track, { offset, positions }: HeaderJoint, relative: boolean): void {
  for (let axis = 0; axis < 3; axis++) {
    if (!relative && positions.some((channel) => channel.axis === axis)) continue;
    for (let i = axis; i < values.length; i += 3) values[i] += offset[axis];
  }
}
