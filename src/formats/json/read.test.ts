import { readFile } from 'node:fs/promises';
import { AnimationClip, InterpolateSmooth, VectorKeyframeTrack } from 'three';
import { describe, expect, it } from 'vitest';
import { sampleTrack, type Track } from '../../rig/clip';
import { degreesBetween, turn } from '../../testing/build';
import { corpusPath, hasCorpus } from '../../testing/corpus';
import type { Asset } from '../asset';
import { readClipJson } from './read';

async function read(source: string | object): Promise<Asset> {
  const bytes = new TextEncoder().encode(
    typeof source === 'string' ? source : JSON.stringify(source),
  );
  return readClipJson(bytes, { resolve: async () => undefined });
}

function valueAt(track: Track, time: number): number[] {
  const out: number[] = [];
  sampleTrack(out, 0, track, time);
  return out;
}

const slide = { name: 'Hips.position', type: 'vector', times: [0, 1], values: [0, 0, 0, 2, 0, 0] };
const clip = { name: 'Slide', duration: -1, tracks: [slide] };
const json = JSON.stringify(clip);

describe('long lists', () => {
  const times = Array.from({ length: 2000 }, (_, n) => n / 30);
  const values = times.flatMap((time) => [time, 1 - time, 1e-9]);
  const tracks = ['Hips', '"values":[1]'].map((name) => ({
    name: `${name}.position`,
    times,
    values,
  }));
  const long = { name: 'Long', tracks };

  it.each([
    ['minified', JSON.stringify(long)],
    ['indented', JSON.stringify([long], undefined, 2)],
    ['in a script', `export default ${JSON.stringify(long)};`],
  ])('are read whole, %s', async (_, source) => {
    const [{ tracks }] = (await read(source)).clips;
    expect([...tracks[0].times]).toEqual(times);
    expect([...tracks[0].values]).toEqual(values.map(Math.fround));
  });

  it('lose only the key that is not a number', async () => {
    const { clips } = await read({
      tracks: [{ ...tracks[0], values: [null, ...values.slice(1)] }],
    });
    expect([...clips[0].tracks[0].times]).toEqual(times.slice(1));
  });

  it('keep the line of an error after them', async () => {
    const lines = JSON.stringify(long, undefined, 2).split('\n');
    await expect(read(lines.with(-2, '  ]]').join('\n'))).rejects.toThrow(
      `line ${lines.length - 1}`,
    );
  });
});

describe('containers', () => {
  it.each([
    json,
    `\ufeff[${json}]`,
    `{"metadata": {}, "animations": [${json}]}`,
    `export default ${json}`,
    `import { a } from 'b'; // tracks: {\nconst clip = ${json};\nexport { clip };`,
    `'use strict'; /* [ */ module.exports = { slide: ${json} };`,
    `var x = {name: 'Slide', /* } */ tracks: [{name: 'Hips.position', times: [0, 1.,], values: [0,0,0,+2,0,0]},]};`,
  ])('reads %s', async (source) => {
    const { rig, clips } = await read(source);
    expect([rig.kind, rig.nodes[0].name]).toEqual(['names', 'Hips']);
    expect(clips).toMatchObject([{ name: 'Slide', durationSeconds: 1 }]);
    expect(valueAt(clips[0].tracks[0], 0.5)).toEqual([1, 0, 0]);
  });

  it('never runs a script', async () => {
    await read(`globalThis.clipRan = true; export default ${json}`);
    await expect(read('export default { tracks: (globalThis.clipRan = []) }')).rejects.toThrow(
      /not plain data/,
    );
    expect(globalThis).not.toHaveProperty('clipRan');
  });

  it.each([
    [json.slice(0, -9), /cut short/],
    ['{"name": "package"}', /no three\.js AnimationClip/],
    ['{"tracks": [{"times": []}]}', /tracks\.0\.name/],
    ['{"tracks": []}', /None of its tracks/],
    [{ tracks: [{ ...slide, times: [0, 1e12] }] }, /limit/],
  ])('refuses %j', async (source, message) => {
    await expect(read(source)).rejects.toThrow(message);
  });

  it.each([
    ['a lost comma', '{\n"name": "a"\n"tracks": []\n}'],
    ['a lost bracket', '{\n"tracks": [{}\n}\n'],
    ['a brace too many', '{\n"name": "a"\n}, "tracks": []\n}'],
    ['code', '// A clip\nexport default {\ntracks: load()\n};'],
  ])('gives the line of %s, with any line endings', async (_, source) => {
    for (const end of ['\n', '\r\n', '\r']) {
      await expect(read(source.replaceAll('\n', end))).rejects.toThrow(/line 3\b/);
    }
  });
});

describe('track names', () => {
  it.each([
    ['Rig/Normalized_Hips.position', 'Normalized_Hips'],
    ['mixamorig:Hips.position', 'mixamorig:Hips'],
    ['Armature/spine.001.position', 'spine.001'],
    ['.bones[Left Arm].position', 'Left Arm'],
    ['Body.bones[a/b.L].position', 'a/b.L'],
  ])('finds the node of %s', async (name, node) => {
    expect((await read({ tracks: [{ ...slide, name }] })).rig.nodes[0].name).toBe(node);
  });

  it('reads morphs by name, by index, all at once and as VRM expressions', async () => {
    const weight = (name: string, values = [0, 1]): object => ({ name, times: [0, 1], values });
    const { rig, clips, warnings } = await read({
      tracks: [
        weight('Face_1.morphTargetInfluences[smile.L]'),
        weight('Face_2.morphTargetInfluences[smile.L]'),
        weight('Face.morphTargetInfluences[4]'),
        weight('Teeth.morphTargetInfluences', [0, 0.5, 1, 0.25]),
        weight('VRMExpression_aa.weight'),
        weight('Face.material.opacity'),
      ],
    });
    expect(rig.morphs).toMatchObject([
      { name: 'smile.L' },
      { target: { node: 0, index: 4 } },
      { target: { node: 1, index: 0 } },
      { target: { node: 1, index: 1 } },
      { name: 'aa', group: 'mouth' },
    ]);
    expect(rig.bones).toEqual([]);
    expect([...clips[0].tracks[3].values]).toEqual([0.5, 0.25]);
    expect(warnings).toMatchObject([
      { code: 'tracks-skipped', message: expect.stringMatching(/: Face\.material\.opacity\.$/) },
    ]);
  });

  it('reads the gaze of three-vrm', async () => {
    const tracks = [
      { name: 'VRMLookAtQuaternionProxy.quaternion', times: [0], values: turn('y', 30) },
    ];
    const [gaze] = (await read({ tracks })).clips[0].tracks;
    expect(gaze.channel).toBe('gaze');
    expect(gaze.values[0]).toBeCloseTo(Math.PI / 6, 6);
  });
});

describe('keys', () => {
  it('divides times by fps, and not the duration', async () => {
    const [{ durationSeconds, fps, tracks }] = (
      await read({ fps: 24, duration: 3, tracks: [{ ...slide, times: [0, 48] }] })
    ).clips;
    expect([durationSeconds, fps, ...tracks[0].times]).toEqual([3, 24, 0, 2]);
  });

  it('reads a track with three times the values as a glTF spline', async () => {
    const values = [0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0];
    expect(
      valueAt((await read({ tracks: [{ ...slide, values }] })).clips[0].tracks[0], 0.5),
    ).toEqual([2, 0, 0]);
  });

  it('reads stepped tracks, and the old list of keys', async () => {
    const keys = [0, 1].map((time) => ({ time, value: [time, 0, 0] }));
    const [track] = (await read({ tracks: [{ name: 'a.position', keys, interpolation: 2300 }] }))
      .clips[0].tracks;
    expect([valueAt(track, 0.9)[0], valueAt(track, 1)[0]]).toEqual([0, 1]);
  });

  it('plays a smooth track as three.js does', async () => {
    const smooth = new VectorKeyframeTrack(
      'a.position',
      [0, 1, 2, 3],
      [0, 0, 0, 1, 0, 0, 4, 0, 0, 0, 0, 0],
      InterpolateSmooth,
    );
    const [track] = (await read(AnimationClip.toJSON(new AnimationClip('', -1, [smooth])))).clips[0]
      .tracks;
    expect(valueAt(track, 1.5)[0]).toBeCloseTo(
      smooth.InterpolantFactoryMethodSmooth().evaluate(1.5)[0],
      5,
    );
  });

  it('keeps the full revolutions of an Euler track', async () => {
    const [track] = (
      await read({ tracks: [{ name: 'a.rotation[y]', times: [0, 4], values: [0, 4 * Math.PI] }] })
    ).clips[0].tracks;
    expect(degreesBetween(valueAt(track, 0.5), turn('y', 90))).toBeCloseTo(0, 3);
  });

  it('drops a key that is not a number, with a warning', async () => {
    const { clips, warnings } = await read({
      tracks: [{ ...slide, values: [0, null, 0, 2, 0, 0] }],
    });
    expect([...clips[0].tracks[0].values]).toEqual([2, 0, 0]);
    expect(warnings).toMatchObject([{ code: 'keys-repaired' }]);
  });
});

describe.skipIf(!hasCorpus)('a real clip', () => {
  it('has paths for names and no uuid', async () => {
    const { rig, clips, warnings } = await read(
      await readFile(corpusPath('motions/json/emote-clap-animation.json'), 'utf8'),
    );
    expect(clips).toMatchObject([{ fps: 30, durationSeconds: 35 / 30, tracks: { length: 51 } }]);
    expect(rig.nodes[0].name).toBe('Normalized_mixamorigHips');
    expect(warnings).toEqual([]);
  });
});
