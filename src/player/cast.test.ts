import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { packArchive } from '../project/pack-archive';
import { sampleFiles } from '../sample/sample';
import { buildPmx } from '../testing/mmd-pmx';
import { buildVmd } from '../testing/mmd-vmd';
import { Transport } from './element/transport';
import { loadPlayer } from './index';
import { createPlayer } from './player';
import { openProject } from './source';

const DOLL = buildPmx({ bones: [{ name: 'センター', position: [0, 10, 0] }] });
/** The centre rises from 0.8 m to 1.6 m in a second. */
const RISE = buildVmd({
  bones: [{ name: 'センター' }, { name: 'センター', frame: 30, position: [0, 10, 0] }],
});

const archiveOf = (strip) =>
  packArchive(
    JSON.stringify({
      kasane: 2,
      characters: [
        { name: 'Own', model: 'doll.pmx', layers: [{ strips: [{ file: 'rise.vmd', ...strip }] }] },
      ],
    }),
    new Map([
      ['doll.pmx', DOLL],
      ['rise.vmd', RISE],
    ]),
  );
const heightOf = (player, name) => player.bone('センター', name).position.y;

describe('a cast that changes at run time', () => {
  it('takes a bare model, places it, and plays on it from the time that it joins', async () => {
    const player = await loadPlayer(archiveOf());
    player.update(0.25);
    await player.addCharacter('Guest', DOLL, { position: [2, 0, 0] });
    const heard = [];
    player.on('finished', ({ character, time }) => heard.push([character, time]));
    player.play('rise', { character: 'Guest', root: 'authored' });
    player.update(0.5);
    expect(player.characters).toEqual(['Own', 'Guest']);
    expect(player.bone('センター', 'Guest').position.x).toBeCloseTo(2);
    expect([heightOf(player, 'Own'), heightOf(player, 'Guest')]).toEqual([
      expect.closeTo(1.4),
      expect.closeTo(1.2),
    ]);
    player.update(1);
    expect(heard).toEqual([
      ['Own', 1],
      ['Guest', 1.25],
    ]);
  });

  it('starts empty, takes a zipped model, and can be emptied again', async () => {
    const player = await loadPlayer();
    const vrm = (await sampleFiles()).get('mannequin.vrm');
    await player.addCharacter(
      'A',
      zipSync({ 'set/hat.pmx': DOLL, 'set/body.vrm': vrm }, { level: 0 }),
      { physics: false },
    );
    expect(player.bone('head').position.y).toBeGreaterThan(1);
    player.removeCharacter('A');
    player.update(1);
    expect([player.characters, player.object.children]).toEqual([[], []]);
    expect(() => player.bone('head')).toThrow('The player has no characters.');
  });

  it('refuses a taken name, a motion and an unknown name, and stays as it was', async () => {
    const player = await loadPlayer(DOLL);
    const twice = await Promise.allSettled([1, 2].map(() => player.addCharacter('A', DOLL)));
    expect(twice.map(({ reason }) => reason?.message).sort()).toEqual([
      'There is a character "A" already.',
      undefined,
    ]);
    await expect(player.addCharacter('B', RISE)).rejects.toThrow('a motion with no skeleton');
    await expect(player.addCharacter('B', DOLL, { position: [1] })).rejects.toThrow(
      'options.position',
    );
    await expect(player.addCharacter('B', Uint8Array.of(1))).rejects.toThrow('Unsupported format');
    expect(() => player.removeCharacter('B')).toThrow('There is no character "B"');
    expect(player.characters).toHaveLength(2);
  });
});

describe("the element's timeline", () => {
  async function transportOf(strip, passes) {
    const opened = await openProject(archiveOf(strip));
    const player = await createPlayer(opened);
    const transport = Object.assign(new Transport(player, opened.project, player.duration), {
      passes,
    });
    return { player, transport };
  }

  it('repeats as often as it is told, and then stops on its last frame', async () => {
    const { player, transport } = await transportOf({}, 2);
    transport.advance(0.75);
    expect(transport.advance(0.5)).toEqual({ hasEnded: false, goesOn: true });
    expect(heightOf(player)).toBeCloseTo(1);
    expect(transport.advance(1)).toEqual({ hasEnded: true, goesOn: false });
    expect([player.time, heightOf(player)]).toEqual([1, expect.closeTo(1.6)]);
  });

  it('runs on past its end in an endless strip', async () => {
    const { player, transport } = await transportOf({ loop: -1 }, 1);
    expect([0.75, 0.5, 1].map((seconds) => transport.advance(seconds).hasEnded)).toEqual([
      false,
      true,
      false,
    ]);
    expect(player.time).toBe(2.25);
  });

  it('does not cut off a played clip, or an added character, to repeat', async () => {
    const { player, transport } = await transportOf({}, -1);
    await player.addCharacter('Guest', DOLL);
    transport.advance(0.5);
    player.play('rise');
    transport.advance(0.75);
    expect(heightOf(player)).toBeCloseTo(1.4);
    player.play('rise', { character: 'Guest' });
    transport.advance(0.375);
    transport.advance(0.125);
    expect([player.time, heightOf(player, 'Guest')]).toEqual([0.125, expect.closeTo(1.2)]);
  });
});
