import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { packArchive } from '../../project/pack-archive';
import { buildPmx } from '../../testing/mmd-pmx';
import { buildVmd } from '../../testing/mmd-vmd';
import { Company } from './company';
import { readParameters } from './parameters';
import { TAGS } from './tags';

const DOLL = buildPmx({
  bones: [
    { name: 'センター', position: [0, 10, 0] },
    { name: '腕', parent: 'センター', position: [0, 10, 0] },
  ],
});
/** A second in which a bone moves from rest by `units`, of 8 cm each, in height. */
const lift = (name, units) =>
  buildVmd({ bones: [{ name }, { name, frame: 30, position: [0, units, 0] }] });
const cues = [
  { event: 1, file: 'up.vmd', next: 2 },
  { event: 2, file: 'up.vmd' },
  { event: 3, file: 'up.vmd', next: 3 },
];
const FILES = {
  'others/3d/model/doll.pmx': DOLL,
  'others/3d/model/up.vmd': lift('センター', 10),
  'others/3d/moves/下 #1.vmd': lift('センター', -5),
  'others/3d/model/up.vpd': new TextEncoder().encode(
    'Vocaloid Pose Data file\n\ndoll.osm;\n1;\n\nBone0{センター\n0,10,0;\n0,0,0,1;\n}\n',
  ),
  'mine/arm.vmd': lift('腕', 5),
  'others/3d/model/duo.kasane': packArchive(
    JSON.stringify({
      kasane: 2,
      characters: [
        { name: 'Left', model: 'doll.pmx', layers: [{ cues }] },
        { name: 'Right', model: 'doll.pmx' },
      ],
    }),
    new Map([
      ['doll.pmx', DOLL],
      ['up.vmd', lift('センター', 10)],
    ]),
  ),
};

beforeAll(() => {
  vi.stubGlobal('location', { href: 'http://game.invalid/' });
  vi.stubGlobal('fetch', async ({ pathname }) => {
    const bytes = FILES[decodeURIComponent(pathname).replace('/data/', '')];
    return new Response(bytes, { status: bytes ? 200 : 404 });
  });
});
afterAll(() => vi.unstubAllGlobals());

function stageOf(saved) {
  const company = new Company(new Map(), () => {}, saved);
  const context = {
    company,
    aspect: 16 / 9,
    jumpFromHere: (label) => ({ label, scenario: 'a.ks' }),
  };
  return {
    company,
    tag: async (name, given) =>
      TAGS[`kasane_${name}`](readParameters(`kasane_${name}`, given), context),
    at: (name, bone = 'センター') =>
      company.roles([name])[0].performer.instance.bone(bone).position,
  };
}

async function withDolls() {
  const stage = stageOf();
  await stage.tag('show', { name: 'a', storage: 'doll.pmx', idle: 'up.vmd', x: '-1', time: '0' });
  await stage.tag('show', { name: 'b', storage: 'doll.pmx', time: '0' });
  return stage;
}

const DOWN = { storage: '下 #1.vmd', motion_folder: 'moves' };

describe('[kasane_motion]', () => {
  it('repeats for ever by default, and keeps a file by name for every character', async () => {
    const { company, tag, at } = await withDolls();
    await tag('motion', { name: 'a', ...DOWN, motion: 'sink', pmxflag: 'true', VPDUCode: 'false' });
    await tag('motion', { name: 'b', motion: 'sink' });
    company.advance(3.5);
    expect([at('a').toArray(), at('b').y]).toEqual([
      [-1, expect.closeTo(0.6), expect.closeTo(0)],
      expect.closeTo(0.6),
    ]);
  });

  it('takes loop as a count, jumps once for all that are named, and returns to the idle', async () => {
    const { company, tag, at } = await withDolls();
    await tag('motion', { name: 'a, b', ...DOWN, loop: '2', target: 'done' });
    company.advance(1.5);
    expect(company.jump).toBeUndefined();
    company.advance(0.5);
    expect(company.jump).toEqual({ label: 'done', scenario: 'a.ks' });
    company.jump = undefined;
    company.advance(0.5);
    expect([company.jump, at('a').y]).toEqual([undefined, expect.closeTo(1.2)]);
  });

  it('opens a kept motion as the same one each time, so that it is bound once', async () => {
    const { company, tag } = await withDolls();
    await tag('motion', { name: 'a', ...DOWN, motion: 'sink' });
    const { address = '', clip = '' } = company.repertoire.find('sink') ?? {};
    const first = await company.repertoire.open(address, clip);
    expect(first).toBeDefined();
    expect(await company.repertoire.open(address, clip)).toBe(first);
  });

  it('fades a pose in before it jumps', async () => {
    const { company, tag, at } = await withDolls();
    await tag('motion', {
      name: 'b',
      storage: 'up.vpd',
      loop: '1',
      clamp: 'true',
      fadein: '500',
      target: 'done',
    });
    company.advance(0.25);
    expect([company.jump, at('b').y]).toEqual([undefined, expect.closeTo(1.2)]);
    company.advance(0.8);
    expect([company.jump?.label, at('b').y]).toEqual(['done', expect.closeTo(1.6)]);
  });

  it('fades in over milliseconds, and holds with clamp', async () => {
    const { company, tag, at } = await withDolls();
    await tag('motion', { name: 'a', ...DOWN, loop: '1', clamp: 'true', fadein: '1000' });
    company.advance(0.5);
    expect(at('a').y).toBeCloseTo((1.2 + 0.6) / 2);
    company.advance(5);
    company.advance(5);
    expect(at('a').y).toBeCloseTo(0.4);
  });

  it('plays a masked gesture over the idle, until event 0 ends it and leaves the idle', async () => {
    const { company, tag, at } = await withDolls();
    await tag('motion', { name: 'a', storage: 'arm.vmd', folder: 'mine', list: '腕' });
    company.advance(0.5);
    expect([at('a').y, at('a', '腕').y]).toEqual([expect.closeTo(1.2), expect.closeTo(1.4)]);
    await tag('event', { name: 'a', event: '0' });
    company.advance(2);
    expect([at('a').y, at('a', '腕').y]).toEqual([expect.closeTo(1.2), expect.closeTo(1.2)]);
  });

  it('does not jump once it has been replaced', async () => {
    const { company, tag } = await withDolls();
    await tag('motion', { name: 'a', motion: 'up', loop: '1', target: 'done' });
    await tag('motion', { name: 'a', ...DOWN });
    company.advance(2);
    expect(company.jump).toBeUndefined();
  });

  it.each([
    [{ storage: 'gone.vmd' }, 'data/others/3d/model/gone.vmd: The file was not found.'],
    [{ motion: 'upp' }, 'There is no motion "upp". Did you mean "up"?'],
    [{ name: 'c', motion: 'up' }, '"c" is not on stage. There are "a", "b".'],
    [{ storage: 'doll.pmx' }, 'doll.pmx: The file holds no motion.'],
  ])(
    'names the cause for %j, and still lets the scenario reach its target',
    async (given, message) => {
      const { company, tag } = await withDolls();
      await expect(tag('motion', { name: 'a', target: 'done', ...given })).rejects.toThrow(message);
      expect(company.jump?.label).toBe('done');
    },
  );

  it('names a parameter that it cannot use', () => {
    const reading = (given) => () => readParameters('kasane_motion', given);
    expect(reading({ motion: 'up' })).toThrow('name is required.');
    expect(reading({ name: 'a', loop: '0' })).toThrow(
      'loop="0" must be a count, or -1 for endless.',
    );
    expect(reading({ name: 'a', fadein: 'slow' })).toThrow('fadein="slow" must be a number.');
  });
});

describe('[kasane_wait]', () => {
  it.each([
    ['a held pose', { storage: 'up.vpd' }],
    ['a motion that is shorter than its fade', { storage: 'up.vmd', loop: '1', clamp: 'true' }],
  ])('waits for %s to fade in', async (_, motion) => {
    const { company, tag, at } = await withDolls();
    await tag('motion', { name: 'b', ...motion, fadein: '2000' });
    const wait = await tag('wait', { name: 'b' });
    company.advance(1.5);
    expect(wait.isOver()).toBe(false);
    wait.skip();
    expect([company.actor('b').player.time, at('b').y]).toEqual([2, expect.closeTo(1.6)]);
  });

  it('never waits for what is endless, and is skipped to the end of a chain of cues', async () => {
    const { company, tag } = await withDolls();
    await tag('show', { name: 'duo', storage: 'duo.kasane' });
    await tag('event', { name: 'Left', event: '3' });
    expect((await tag('wait', {})).isOver()).toBe(true);
    await tag('event', { name: 'duo', event: '1' });
    const wait = await tag('wait', {});
    company.advance(1.5);
    expect(wait.isOver()).toBe(false);
    wait.skip();
    expect([wait.isOver(), company.actor('duo').player.time]).toEqual([true, 2]);
  });
});

describe('a save', () => {
  it('brings back the cast, each motion at its moment, the idle beneath, the camera and the jump', async () => {
    const { company, tag } = await withDolls();
    await tag('hide', { name: 'b' });
    await tag('camera', { pos: '0,1,2', time: '0' });
    company.advance(0.1);
    await tag('motion', { name: 'a', storage: 'arm.vmd', folder: 'mine', list: '腕' });
    company.advance(0.25);
    await tag('motion', { name: 'a', ...DOWN, loop: '1', target: 'done' });
    company.advance(0.25);

    const {
      company: loaded,
      tag: tagLoaded,
      at,
    } = stageOf(JSON.parse(JSON.stringify(company.save())));
    await loaded.restore(expect.fail);
    expect(loaded.actors.map(({ billing }) => billing.name)).toEqual(['a']);
    expect(loaded.camera.goal.position).toEqual([0, 1, 2]);
    expect([at('a').x, at('a').y, at('a', '腕').y]).toEqual([
      -1,
      expect.closeTo(0.7),
      expect.closeTo(0.9),
    ]);
    loaded.advance(0.75);
    loaded.advance(0.5);
    expect([loaded.jump?.label, at('a').y]).toEqual(['done', expect.closeTo(1.2)]);
    await tagLoaded('motion', { name: 'a', motion: 'arm' });
  });
});
