import { expect, test } from 'vitest';
import { planLayers } from '../../project/compile';
import { createLayer, createProject, createStrip } from '../../project/create';
import type { Strip } from '../../project/schema';
import { bindRequest, requestKey } from '../../runtime/request';
import { buildClip, buildRig, turn } from '../../testing/build';
import { packClip } from '../pack/pack';

test('a clip is bound again for each modifier but the seam, and never for a trim', () => {
  const project = createProject('model.glb');
  const keyOf = (settings: Partial<Strip>): string =>
    requestKey(bindRequest(project, project.characters[0], createStrip(1, settings)));
  const own = [
    {},
    { skipRest: true },
    { mirror: true },
    { smooth: 1 },
    { smooth: 2 },
    { travel: true },
  ];
  expect(new Set(own.map(keyOf)).size).toBe(own.length);
  expect(keyOf({ seam: 0.2, in: 0.1, out: 0.9 })).toBe(keyOf({}));
});

test('a seam is closed once for each trim', () => {
  const rig = buildRig([['hips', null, [0, 1, 0]]]);
  const keys = [0, 1, 2, 3, 4].map((n) => [n / 4, turn('x', 10 * n)]);
  const clip = packClip(rig, buildClip(rig, { 'hips.rotation': keys }));
  const played = (settings: Partial<Strip>) =>
    planLayers([createLayer(1, { strips: [createStrip(2, settings)] })], rig, () => clip).layers[0]
      .strips[0].clip;
  expect(played({ out: 0.75 })).toBe(clip);
  const closed = played({ seam: 0.3, out: 0.75 });
  expect(closed.cycle).toEqual({ from: 0, to: 0.75 });
  expect(played({ seam: 0.3 }).cycle).toEqual({ from: 0, to: 1 });
  expect(played({ seam: 0.3, out: 0.75, start: 2 })).toBe(closed);
});
