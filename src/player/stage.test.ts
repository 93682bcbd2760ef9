import { Box3, DirectionalLight, PerspectiveCamera, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { packArchive } from '../project/pack-archive';
import { meshesOf } from '../stage/tree';
import { buildCameraVmd } from '../testing/media';
import { buildPmx, legBones } from '../testing/mmd-pmx';
import { buildStagePmx } from '../testing/scenery';
import type { LoadOptions, Player } from './api';
import { loadPlayer } from './index';

const FILES = new Map([
  ['doll.pmx', buildPmx({ bones: legBones() })],
  ['hall.pmx', buildStagePmx()],
  [
    'light.vmd',
    buildCameraVmd(
      [],
      [
        [0, [1, 1, 1], [0, -1, 0]],
        [30, [1, 1, 1], [-1, 0, 0]],
      ],
    ),
  ],
]);

function open(stage: object, options?: LoadOptions): Promise<Player> {
  const project = { kasane: 2, characters: [{ model: 'doll.pmx' }], stage };
  return loadPlayer(packArchive(JSON.stringify(project), FILES), options);
}

function sceneryBox({ object }: Player): Box3 {
  object.updateMatrixWorld(true);
  const [floor] = meshesOf(object).filter((mesh) => mesh.receiveShadow);
  return new Box3().setFromObject(floor, true);
}

it('places and scales scenery, with its vertex and bone morphs', async () => {
  // The floor is 8 m square. The morphs lower it by 0.4 m and raise it by 2 m, before it is doubled.
  const piece = {
    model: 'hall.pmx',
    position: [1, 0, 0],
    scale: 2,
    morphs: { sink: 0.5, lift: 1 },
  };
  const { min, max } = sceneryBox(await open({ scenery: [piece] }));
  expect([...min, ...max]).toEqual(
    [-7, 3.2, -8, 9, 3.2, 8].map((metres) => expect.closeTo(metres, 4)),
  );
});

it('plays on without what its stage lacks, and says so', async () => {
  const scenery = [{ model: 'gone.pmx' }, { model: 'hall.pmx', morphs: { door: 1 } }];
  const { warnings } = await open({ scenery, background: { image: 'gone.png' } }, { stage: 'all' });
  expect(warnings).toEqual(
    expect.arrayContaining([
      'gone.pmx: The file was not found.',
      'hall.pmx: The scenery has no morph named door.',
      "gone.png: The background's image was not found.",
    ]),
  );
});

it('has lights only when asked, which follow the light keys, and sees to the far end of the scenery', async () => {
  const stage = { scenery: [{ model: 'hall.pmx', scale: 500 }], light: { file: 'light.vmd' } };
  const keyOf = ({ object }: Player) =>
    object
      .getObjectsByProperty('castShadow', true)
      .find((each) => each instanceof DirectionalLight);
  expect(keyOf(await open(stage))).toBeUndefined();

  const player = await open(stage, { stage: 'all' });
  const camera = new PerspectiveCamera();
  camera.position.z = 4;
  player.seek(1);
  player.fitStage(camera);
  const key = keyOf(player);
  expect(
    key?.position
      .clone()
      .sub(key.target.position)
      .angleTo(new Vector3(1, 0, 0)),
  ).toBeCloseTo(0);
  expect(camera.far).toBeGreaterThan(2000 * Math.SQRT2);
});
