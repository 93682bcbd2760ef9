import { readFileSync } from 'node:fs';
import { Bone, Box3, Object3D, Vector3 } from 'three';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { packArchive } from '../project/pack-archive';
import { sampleFiles } from '../sample/sample';
import { materialsOf, meshesOf } from '../stage/tree';
import { corpusPath, hasCorpus } from '../testing/corpus';
import { buildPmx } from '../testing/mmd-pmx';
import { skinnedBody } from '../testing/skinned-bodies';
import { loadPlayer } from './index';
import { Turns } from './turns';

const files = await sampleFiles();
const VRM = files.get('mannequin.vrm');

/** Two triangles on one bone. "Up" lifts the first corner by 0.8 m, and "Fade" hides the first triangle. */
const FLAG = buildPmx({
  bones: [{ name: 'センター' }],
  vertices: [0, 1, 2].map((corner) => ({ position: [corner % 2, corner >> 1, 0] })),
  indices: [0, 1, 2, 2, 1, 0],
  materials: [{ indexCount: 3 }, { indexCount: 3 }],
  morphs: [
    { name: 'Up', kind: 1, items: [[0, [0, 10, 0]]] },
    { name: 'Fade', kind: 8, items: [[0, Array(28).fill(0), 0]] },
  ],
});

async function crowdOf(source, names = ['A', 'B']) {
  const player = await loadPlayer(undefined, { physics: false });
  await Promise.all(names.map((name) => player.addCharacter(name, source)));
  return player;
}

const meshesIn = (player, name) => meshesOf(player.object.getObjectByName(name));
const clipsOf = ({ evaluator }) =>
  evaluator.compiled.layers.flatMap(({ strips }) => strips.map(({ clip }) => clip));

/** `toEqual` would pass for equal copies. */
function expectShared(ours, theirs) {
  expect(ours.length).toBeGreaterThan(0);
  expect(ours.map((each, i) => each === theirs[i])).toEqual(theirs.map(() => true));
}

function expectOneModel(player, [a, b]) {
  expect(a.model.rig.shape).toBeDefined();
  expect(a.model.rig).toBe(b.model.rig);
  expectShared(clipsOf(a), clipsOf(b));
  const [ours, theirs] = [a, b].map(({ character }) => meshesIn(player, character.name));
  for (const part of [(mesh) => mesh.material, (mesh) => mesh.geometry.attributes.skinWeight])
    expectShared(ours.flatMap(part), theirs.flatMap(part));
}

afterEach(() => vi.unstubAllGlobals());

describe('characters of one model', () => {
  it('are fetched, bound and built once, and each plays at its own time', async () => {
    const fetch = vi.fn(async () => new Response(VRM));
    vi.stubGlobal('fetch', fetch);
    const player = await crowdOf('https://example.test/hero.vrm');
    await player.loadMotion('walk', files.get('walk.vrma'));
    const knees = ['A', 'B'].map((character) => {
      player.play('walk', { character, root: 'inPlace' });
      player.update(0.3);
      return player.bone('leftLowerLeg', character).position;
    });
    expect(fetch).toHaveBeenCalledOnce();
    expectOneModel(player, player.cast);
    expect(knees[0].distanceTo(knees[1])).toBeLessThan(1e-9);
    expect(player.bone('leftLowerLeg', 'A').position.distanceTo(knees[1])).toBeGreaterThan(0.05);
  });

  it('share as much in a project of a hundred, and with one that is added from it', async () => {
    const characters = Array.from({ length: 100 }, (_, i) => ({
      name: `${i}`,
      model: 'mannequin.vrm',
      layers: [{ strips: [{ file: 'walk.vrma', start: i / 100 }] }],
    }));
    const archive = packArchive(JSON.stringify({ kasane: 2, characters }), files);
    const player = await loadPlayer(archive, { physics: false });
    await player.addCharacter('Guest', archive);
    for (const other of player.cast.slice(99)) expectOneModel(player, [player.cast[0], other]);
  });

  it('morph their vertices and materials apart, whenever they are added', async () => {
    const player = await crowdOf(FLAG, ['A']);
    player.setFace({ Up: 1, Fade: 1 }, { fade: 0 });
    player.update(0.1);
    await player.addCharacter('B', FLAG);
    player.object.updateMatrixWorld();
    const [a, b] = ['A', 'B'].map((name) => meshesIn(player, name));
    expect(
      [a, b].map(([mesh]) => mesh.localToWorld(mesh.getVertexPosition(0, new Vector3())).y),
    ).toEqual([expect.closeTo(0.8), 0]);
    expect([a, b].map(([mesh]) => mesh.material.visible)).toEqual([false, true]);
    expect(a[1].material).toBe(b[1].material);
  });

  it.skipIf(!hasCorpus)('shift one decoded image apart, and close it with the last', async () => {
    const close = vi.fn();
    class Bitmap {
      width = 1;
      height = 1;
      close = close;
    }
    const decode = vi.fn(async () => new Bitmap());
    vi.stubGlobal('ImageBitmap', Bitmap).stubGlobal('createImageBitmap', decode);
    const path = 'models/vrm1-expressions/VRMC_vrm_expressions_isBinary_Overrides.vrm';
    const player = await crowdOf(new Uint8Array(readFileSync(corpusPath(path))));
    player.setFace({ happy: 1 }, { character: 'B', fade: 0 });
    player.update(0.1);
    const [a, b] = ['A', 'B'].map((name) =>
      [...materialsOf(player.object.getObjectByName(name))].find(
        (material) => material.name === 'Validation Window',
      ),
    );
    expect([a.map.offset.x, b.map.offset.x]).toEqual([0, 0.875]);
    expect(a.map.source).toBe(b.map.source);
    player.removeCharacter('A');
    expect(close).not.toHaveBeenCalled();
    player.removeCharacter('B');
    expect(new Set(close.mock.contexts).size).toBe(decode.mock.calls.length);
  });

  it('free what they share with the last of them, and can be added again', async () => {
    const player = await crowdOf(FLAG);
    const freed = [];
    for (const name of ['A', 'B']) {
      const { geometry, material } = meshesIn(player, name)[1];
      geometry.addEventListener('dispose', () =>
        freed.push(['position', 'normal'].filter((each) => geometry.hasAttribute(each)).join()),
      );
      if (name === 'A') material.addEventListener('dispose', () => freed.push('material'));
    }
    player.removeCharacter('A');
    expect(freed).toEqual(['position']);
    player.removeCharacter('B');
    expect(freed).toEqual(['position', 'position,normal', 'material']);
    await player.addCharacter('C', FLAG);
    expect(meshesIn(player, 'C')[1].geometry.hasAttribute('normal')).toBe(true);
  });
});

it("keeps its bones usable by three.js's skinning, boxes, clones and children", async () => {
  const player = await crowdOf(VRM, ['A']);
  await player.loadMotion('bow', files.get('bow.vrma'));
  player.play('bow');
  player.update(1);
  player.object.position.x = 3;
  const { rig } = player.cast[0].model;
  const hat = new Object3D();
  player.object.getObjectByName(rig.nodes[rig.roles.head].name).add(hat);
  player.object.updateMatrixWorld();

  const head = player.bone('head').position;
  expect(new Vector3().setFromMatrixPosition(hat.matrixWorld).distanceTo(head)).toBeLessThan(1e-9);
  expect(new Box3().setFromObject(player.object, true).containsPoint(head)).toBe(true);
  const { skeleton } = meshesIn(player, 'A').find((mesh) => mesh.skeleton);
  const plain = skeleton.clone();
  for (const each of [skeleton, plain]) each.update();
  expect([...skeleton.boneMatrices]).toEqual(
    [...plain.boneMatrices].map((x) => expect.closeTo(x, 5)),
  );
  expect(player.object.clone().getObjectsByProperty('isBone', true)[0]).toBeInstanceOf(Bone);
});

it('shows the same mix in a crowd, which solves ahead in turns, as alone', async () => {
  const stout = await skinnedBody('stout');
  const [alone, crowd] = [await crowdOf(stout, ['B']), await crowdOf(stout, ['A', 'B', 'C'])];
  const hands = [];
  for (const player of [alone, crowd]) {
    for (const clip of ['walk', 'bow']) await player.loadMotion(clip, files.get(`${clip}.vrma`));
    player.play('walk', { character: 'B', loop: true });
    player.play('bow', { character: 'B', loop: true, mask: { list: ['chest'] }, fadeIn: 1 });
    hands.push(
      Array.from({ length: 50 }, () => {
        player.update(0.1);
        return player.bone('leftHand', 'B').position;
      }),
    );
  }
  expect(alone.cast[0].evaluator.steps.some(({ workAhead }) => workAhead)).toBe(true);
  expect(hands[1]).toEqual(hands[0]);
});

it('gives each of a crowd one turn a second, and few of them in any frame', () => {
  const cast = Array.from({ length: 100 }, () => ({ workAhead: vi.fn() }));
  const taken = () => cast.map(({ workAhead }) => workAhead.mock.calls.length);
  const turns = new Turns();
  turns.take(cast, 1 / 64);
  expect(taken().filter(Boolean)).toHaveLength(2);
  for (let frame = 1; frame < 128; frame++) turns.take(cast, 1 / 64);
  expect(new Set(taken())).toEqual(new Set([2]));
});
