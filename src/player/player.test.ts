import { createServer } from 'node:http';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Scene, Vector3 } from 'three';
import { afterAll, describe, expect, it } from 'vitest';
import { packArchive } from '../project/pack-archive';
import { restoreProject } from '../project/restore';
import { describeFrames } from '../runtime/frames';
import { createLibrary, memoryHost } from '../runtime/library';
import { loadCharacter } from '../runtime/load';
import { sampleFiles } from '../sample/sample';
import { degreesBetween } from '../testing/build';
import { skinnedBody } from '../testing/skinned-bodies';
import { SPECIMENS } from '../testing/specimens';
import { loadPlayer } from './index';

const files = await sampleFiles();
files.set('stout.glb', await skinnedBody('stout'));
const MODEL = 'mannequin.vrm';
const IDLE = { name: 'Idle', strips: [{ file: 'idle.vrma', loop: -1 }] };
const ARMS = {
  name: 'Arms',
  mask: { list: ['spine'] },
  cues: [
    { event: 1, file: 'wave.vrma', fadeIn: 0.2, fadeOut: 0.2 },
    { event: 2, file: 'walk.vrma', fadeIn: 0.2, next: 1 },
  ],
};

const projectWith = (characters) => ({
  kasane: 1,
  files: { 'walk.vrma': {}, 'bow.vrma': {} },
  characters: characters.map((character) => ({ model: MODEL, ...character })),
});
const open = (characters = [{ layers: [IDLE, ARMS] }], options = { physics: false }) =>
  loadPlayer(packArchive(JSON.stringify(projectWith(characters)), files), options);

const firedAtOnce = (cue) => ({ cues: [{ ...cue, event: 1 }], events: [{ time: 0, event: 1 }] });

function run(player, seconds, fps = 30) {
  for (let frame = 0; frame < Math.round(seconds * fps); frame++) player.update(1 / fps);
}

function listen(player) {
  const heard = [];
  for (const type of ['loop', 'finished']) {
    player.on(type, ({ clip, time }) => heard.push(`${clip} ${type} ${time.toFixed(2)}`));
  }
  return heard;
}

/** Compares every bone with what `kasane pose` gives for a project. */
async function expectAs(player, character) {
  const project = restoreProject(projectWith([character]));
  const loaded = await loadCharacter(createLibrary(memoryHost(files)), project);
  const [{ bones }] = describeFrames(loaded, [player.time]);
  for (const [i, { position, rotation }] of bones.entries()) {
    const bone = player.bone(i + 1);
    expect(bone.position.distanceTo(new Vector3(...position))).toBeLessThan(1e-4);
    expect(degreesBetween(bone.rotation.toArray(), rotation)).toBeLessThan(0.01);
  }
}

describe('playing', { timeout: 60_000 }, () => {
  it('fits a played clip to another body as a cue is fitted, unless it is told not to', async () => {
    const model = 'stout.glb';
    const player = await open([{ model }]);
    const resting = player.bone('leftHand').position;
    player.prepare('Bow');
    run(player, 0.1);
    expect(player.bone('leftHand').position).toEqual(resting);

    const hands = [];
    for (const fitBody of [undefined, false]) {
      player.seek(0);
      player.play('Bow', { fitBody });
      run(player, 0.2);
      const cue = { file: 'bow.vrma', fitBody: fitBody ?? true };
      await expectAs(player, { model, layers: [firedAtOnce(cue)] });
      hands.push(player.bone('leftHand').position);
    }
    expect(hands[0].distanceTo(hands[1])).toBeGreaterThan(0.02);
  });

  it('gives a triggered cue the poses of a timeline with that event', async () => {
    const place = { position: [1, 0, 2], heading: 40 };
    const player = await open([{ ...place, layers: [IDLE, ARMS] }]);
    run(player, 1);
    player.trigger(2);
    run(player, 1.5);
    await expectAs(player, {
      ...place,
      layers: [IDLE, { ...ARMS, events: [{ time: 1, event: 2 }] }],
    });
    player.seek(2);
    await expectAs(player, { ...place, layers: [IDLE] });
  });

  it('plays a clip by name on the first layer, beneath one that is masked', async () => {
    const player = await open([{}]);
    const mask = { list: ['spine'] };
    player.play('Bow', { mask, clamp: true });
    player.play('Walk', { loop: true, fadeIn: 0.5 });
    run(player, 4);
    const walk = { file: 'walk.vrma', loop: -1, fadeIn: 0.5, matchHeading: true };
    await expectAs(player, {
      layers: [firedAtOnce(walk), { mask, strips: [{ file: 'bow.vrma', clamp: true }] }],
    });
  });

  it('plays a motion that is loaded later, under the name that it is given', async () => {
    const player = await open([{}]);
    await player.loadMotion('hello', files.get('wave.vrma'));
    player.play('hello');
    run(player, 1);
    await expectAs(player, { layers: [firedAtOnce({ file: 'wave.vrma' })] });
  });

  it('fires on all characters or on one, and carries props', async () => {
    const player = await open([
      { name: 'A', layers: [IDLE, ARMS], props: [{ model: MODEL, bone: 'rightHand' }] },
      { name: 'B', layersFrom: 'A' },
    ]);
    const apart = () =>
      player.bone('rightHand', 'A').position.distanceTo(player.bone('rightHand', 'B').position);
    player.trigger(1, { character: 'A' });
    run(player, 1);
    expect(apart()).toBeGreaterThan(0.3);
    const prop = player.object.getObjectByName('A').children.at(-1);
    const held = prop.getWorldPosition(new Vector3());
    expect(held.distanceTo(player.bone('rightHand').position)).toBeLessThan(1e-6);
    player.trigger(1);
    run(player, 1);
    expect(apart()).toBe(0);
  });

  it("gives a bone's world transform, wherever the player's object is placed", async () => {
    const player = await open();
    const before = player.bone('head').position;
    const scene = new Scene().add(player.object);
    scene.position.x = 5;
    player.object.scale.setScalar(2);
    const expected = before.multiplyScalar(2).add(scene.position);
    expect(player.bone('head').position.distanceTo(expected)).toBeLessThan(1e-9);
    player.dispose();
    expect(scene.children).toEqual([]);
    player.update(1);
    expect(() => player.play('Walk')).toThrow('disposed');
  });

  it('keeps hair swinging through an event, and stills it when physics is switched off', async () => {
    const [swinging, stiff] = [await open(undefined, {}), await open()];
    const { bones } = describeFrames(
      await loadCharacter(createLibrary(memoryHost(files)), restoreProject(projectWith([{}]))),
      [0],
    )[0];
    const swing = () =>
      Math.max(
        ...bones.map((_, i) =>
          swinging.bone(i + 1).position.distanceTo(stiff.bone(i + 1).position),
        ),
      );
    for (const player of [swinging, stiff]) {
      player.play('Bow', { fadeIn: 0.2 });
      run(player, 1.2);
    }
    const before = swing();
    expect(before).toBeGreaterThan(0.02);
    for (const player of [swinging, stiff]) {
      player.trigger(1);
      player.update(1 / 600);
    }
    expect(swing()).toBeCloseTo(before, 2);
    await swinging.setPhysics(false);
    for (const player of [swinging, stiff]) run(player, 1);
    expect(swing()).toBeLessThan(1e-6);
  });
});

describe('events', { timeout: 60_000 }, () => {
  it.each([
    [{ loop: 3 }, ['Walk loop 1.00', 'Walk loop 2.00', 'Walk finished 3.00']],
    [{ clamp: true }, ['Walk finished 1.00']],
    [{ loop: true }, [1, 2, 3, 4].map((n) => `Walk loop ${n}.00`)],
  ])('of %j are the same at any frame rate', async (options, expected) => {
    const player = await open([{}]);
    const heard = listen(player);
    for (const fps of [60, 1, 1 / 4]) {
      player.seek(0);
      player.play('Walk', options);
      run(player, 4, fps);
      expect(heard.splice(0)).toEqual(expected);
    }
  });

  it('do not finish a clip that is interrupted, or an endless one that is released', async () => {
    const player = await open([{}]);
    const heard = listen(player);
    player.play('Bow');
    run(player, 3);
    player.play('Walk', { loop: true, fadeIn: 0.5 });
    run(player, 1.5);
    player.trigger(0);
    run(player, 3);
    expect(heard).toEqual(['Walk loop 4.00']);
  });

  it("do not name a pose strip after the model's own clip", async () => {
    const project = {
      kasane: 1,
      characters: [{ model: 'a.vrm', layers: [{ strips: [{ pose: {} }] }] }],
    };
    const archive = packArchive(JSON.stringify(project), new Map(Object.entries(SPECIMENS)));
    const player = await loadPlayer(archive, { physics: false });
    const heard = listen(player);
    player.update(2);
    expect(heard).toEqual([' finished 1.00']);
  });

  it("are sent for each cue of a chain, and for the timeline's strips", async () => {
    const player = await open();
    const heard = listen(player);
    player.trigger(2);
    run(player, 6.5);
    expect(heard).toEqual(['Walk finished 1.00', 'Wave finished 3.80', 'Idle loop 6.00']);
  });
});

describe('mistakes', { timeout: 60_000 }, () => {
  it('get a clear message', async () => {
    const player = await open();
    expect(() => player.trigger(7)).toThrow('Event 7 has no cue. There are cues for 1, 2.');
    expect(() => player.trigger(1, { layer: 'Legs' })).toThrow('There is no layer "Legs"');
    expect(() => player.play('Wlak')).toThrow('There is no clip "Wlak". Did you mean "Walk"?');
    expect(() => player.play('Walk', { fadeIn: -1 })).toThrow('options.fadeIn');
    expect(() => player.play('Walk', { character: 'Z' })).toThrow('There is no character "Z"');
    expect(() => player.bone('haed')).toThrow('Did you mean "head"?');
    expect(() => player.update(Number.NaN)).toThrow('not NaN');
    await expect(player.loadMotion('x', new Uint8Array(9))).rejects.toThrow('x: Unsupported');
  });
});

describe('loading by URL', { timeout: 60_000 }, async () => {
  const served = new Map([...files, ['a #1/歩く.vrma', files.get('walk.vrma')]]);
  const server = createServer(({ url }, response) => {
    const bytes = served.get(decodeURIComponent(url.slice('/assets/'.length)));
    response.writeHead(bytes ? 200 : 404).end(bytes);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  afterAll(() => server.close());
  const baseUrl = `http://127.0.0.1:${server.address().port}/assets/`;
  const playing = (file) =>
    new TextEncoder().encode(JSON.stringify(projectWith([{ layers: [{ strips: [{ file }] }] }])));

  it('finds files beside the project, whatever characters their names have', async () => {
    expect((await loadPlayer(`${baseUrl}live.kasane.json`)).clips).toContain('Aim');
    expect((await loadPlayer(playing('a #1/歩く.vrma'), { baseUrl })).duration).toBe(1);
  });

  it('names what is missing', async () => {
    await expect(loadPlayer(`${baseUrl}no.kasane`)).rejects.toThrow(
      'no.kasane: The file was not found.',
    );
    await expect(loadPlayer(playing('no.bvh'), { baseUrl })).rejects.toThrow(
      'no.bvh: The file was not found.',
    );
  });
});

it('holds no more memory after an hour of events than after ten minutes', async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const player = await open();
  const usedAfter = (minutes) => {
    for (let n = 0; n < minutes * 30; n++) {
      if (n % 3 === 0) player.play('Walk', { fadeIn: 0.3, loop: 2.5 });
      else player.trigger(n % 3);
      run(player, 2, 1);
    }
    collect();
    collect();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
  };
  const early = usedAfter(10);
  // That is 1,500 events, each of which adds dozens of points to the root path.
  expect(usedAfter(50) - early).toBeLessThan(1e6);
  expect(player.time).toBe(3600);
}, 180_000);

it('plays clips that share a name by the labels that the editor shows', async () => {
  const project = {
    ...projectWith([{}]),
    files: {
      'walk.vrma': { clipNames: { Walk: 'take' } },
      'bow.vrma': { clipNames: { Bow: 'take' } },
    },
  };
  const player = await loadPlayer(packArchive(JSON.stringify(project), files), { physics: false });
  expect(player.clips).toEqual(['take', 'take (walk.vrma)', 'take (bow.vrma)']);
  const heard = listen(player);
  player.play('take (bow.vrma)');
  player.play('take', { layer: 'Other' });
  run(player, 4);
  expect(heard).toEqual(['take finished 1.00', 'take (bow.vrma) finished 3.20']);
});

it('reports only the latest loops of a strip that passes millions in a frame', async () => {
  const layers = [
    { strips: [{ file: 'walk.vrma', loop: -1, speed: 1e9 }] },
    { sync: true, weight: 0.5, strips: [{ file: 'run.vrma', loop: -1 }] },
  ];
  const player = await open([{ layers }]);
  const heard = listen(player);
  player.update(1);
  expect(heard).toHaveLength(1000);
  expect(heard[0]).toMatch(/loop 1.00$/);
});
