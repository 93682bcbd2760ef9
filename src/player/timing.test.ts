import { readFileSync } from 'node:fs';
import { Vector3 } from 'three';
import { expect, it } from 'vitest';
import { packArchive } from '../project/pack-archive';
import { loadPlayer } from './index';

const FILES = new Map(
  ['mannequin.vrm', 'walk.vrma'].map((name) => [name, readFileSync(`public/sample/${name}`)]),
);

async function leftHandAt(time: number, settings: object): Promise<Vector3> {
  const strips = [{ file: 'walk.vrma', mirror: true, fitBody: false, ...settings }];
  const project = { kasane: 2, characters: [{ model: 'mannequin.vrm', layers: [{ strips }] }] };
  const player = await loadPlayer(packArchive(JSON.stringify(project), FILES));
  player.seek(time);
  const hand = player.object.getObjectByName('leftHand') ?? expect.unreachable('no hand');
  return hand.getWorldPosition(new Vector3());
}

it('plays a mirrored strip with its warp and its place', async () => {
  const { x, y, z } = await leftHandAt(0.65, {});
  const placed = await leftHandAt(1, {
    warp: [
      [0, 0],
      [1, 0.65],
      [1.2, 1],
    ],
    place: { position: [1, 0, -2], heading: 90 },
  });
  // A quarter turn takes +Z to +X.
  expect([...placed]).toEqual([z + 1, y, -x - 2].map((metres) => expect.closeTo(metres, 4)));
});
