import { Vector3 } from 'three';
import { expect, it } from 'vitest';
import { hullOf } from './hull';
import { fillWithSpheres } from './spheres';

const FORWARD = { bone: new Vector3(0, 0, 0.04) };

function box(xs: number[], ys: number[], zs: number[]) {
  return hullOf(xs.flatMap((x) => ys.flatMap((y) => zs.map((z) => new Vector3(x, y, z)))));
}

it('fills a fingerless hand from wrist to fingertips, though its tip points forwards', () => {
  const hand = box([0.7, 0.9], [1.38, 1.42], [-0.04, 0.04]);
  const spheres = fillWithSpheres('leftHand', hand, FORWARD, true);
  const xs = spheres.map(({ center }) => center.x);
  expect([Math.min(...xs), Math.max(...xs)]).toEqual([expect.closeTo(0.72), expect.closeTo(0.88)]);
  for (const { center, radius } of spheres)
    expect([center.y, radius]).toEqual([expect.closeTo(1.4), expect.closeTo(0.02)]);
});

it('fills a thumb that points straight forwards', () => {
  const thumb = box([0.74, 0.76], [1.39, 1.41], [0.04, 0.07]);
  const [{ center }] = fillWithSpheres('leftThumbDistal', thumb, FORWARD, true);
  expect([center.x, center.y]).toEqual([expect.closeTo(0.75), expect.closeTo(1.4)]);
});
