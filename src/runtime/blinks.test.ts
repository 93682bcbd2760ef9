import { describe, expect, it } from 'vitest';
import { bake } from '../bake/bake';
import { bindInline } from '../bind/inline-clip';
import { createCharacter, createLayer, createStrip } from '../project/create';
import { resolveMorphs } from '../rig/morphs';
import { createPose } from '../rig/pose';
import { createExpression } from '../rig/vrm/expressions';
import { buildRig, humanoidRows } from '../testing/build';
import { morphReader, pulsesOf } from '../testing/faces';
import { castOf, pinLibrary, stageCharacter } from '../testing/pins';
import { openVrma } from '../testing/three-vrm';
import { compileCharacter } from './evaluator';

const blinker = (more = {}) => ({ model: 'mannequin.vrm', blink: true, ...more });

async function blinksOf(project, seconds) {
  const weight = morphReader((await stageCharacter(project)).evaluator);
  return pulsesOf((time) => weight('blink', time), seconds);
}

/** A character on a rig that is built here, which holds `morphs` for ever. */
function holding(rig, morphs, settings = {}) {
  const strip = createStrip(2, { morphs, loop: -1 });
  const character = createCharacter('-', {
    blink: true,
    layers: [createLayer(1, { strips: [strip] })],
  });
  const { clip } = bindInline(strip, { rig, settings }, strip);
  return compileCharacter(character, rig, () => clip, undefined, { settings });
}

const peakOf = (evaluator, name) => {
  const weight = morphReader(evaluator);
  return Math.max(0, ...pulsesOf((time) => weight(name, time), 4).map(({ peak }) => peak));
};

describe('blink', () => {
  it('shuts the eyes as people do: briefly, unevenly, and 12 to 25 times a minute', async () => {
    const blinks = await blinksOf(castOf(blinker()), 60);
    expect(blinks.length).toBeGreaterThanOrEqual(12);
    expect(blinks.length).toBeLessThanOrEqual(25);
    for (const { start, end, peak } of blinks)
      expect([peak, end - start > 0.1, end - start < 0.4]).toEqual([1, true, true]);
    const gaps = blinks.slice(1).map(({ start }, i) => start - blinks[i].start);
    expect(Math.min(...gaps)).toBeGreaterThan(1);
    expect(Math.max(...gaps) - Math.min(...gaps)).toBeGreaterThan(1.5);
    expect(await blinksOf(castOf(blinker()), 60)).toEqual(blinks);
    expect(await blinksOf(castOf(blinker({ name: 'Twin' })), 60)).not.toEqual(blinks);
  });

  it("leaves a clip's own blinks alone, and takes over where it ends or is masked out", async () => {
    const strips = [{ file: 'idle.vrma', loop: 2 }];
    const own = await blinksOf(castOf(blinker({ blink: false, layers: [{ strips }] })), 20);
    const both = await blinksOf(castOf(blinker({ layers: [{ strips }] })), 20);
    expect(own).toHaveLength(6);
    expect(both.filter(({ start }) => start < 12.5)).toEqual(own);
    expect(both.length).toBeGreaterThan(6);
    const masked = castOf(blinker({ layers: [{ strips, mask: { face: false } }] }));
    expect(await blinksOf(masked, 9)).toEqual(await blinksOf(castOf(blinker()), 9));
  });

  it('never takes a lid past shut', () => {
    const rig = buildRig(humanoidRows(), ['まばたき', '笑い', 'あ']);
    expect(peakOf(holding(rig, { あ: 1, まばたき: 0 }), 'まばたき')).toBe(1);
    expect(peakOf(holding(rig, { まばたき: 0.25 }), 'まばたき')).toBe(1);
    expect(peakOf(holding(rig, { 笑い: 0.75 }), 'まばたき')).toBe(0.25);
    expect(peakOf(holding(rig, { happy: 1 }), 'まばたき')).toBe(0);
  });

  it('finds lids by their shapes or the face table, and warns if there are none', () => {
    const arkit = holding(buildRig(humanoidRows(), ['eyeBlinkLeft', 'eyeBlinkRight']), {});
    expect([peakOf(arkit, 'eyeBlinkLeft'), peakOf(arkit, 'eyeBlinkRight')]).toEqual([1, 1]);
    const odd = () => buildRig(humanoidRows(), ['Key 7']);
    expect(peakOf(holding(odd(), {}, { faces: { 'Key 7': 'blink' } }), 'Key 7')).toBe(1);
    expect(holding(odd(), {}).warnings.map(({ code }) => code)).toEqual(['no-eyelids']);
  });

  it.each([
    ['none', 1],
    ['blend', 0.75],
    ['block', 0],
  ])("obeys a VRM's %s override", async (overrideBlink, shut) => {
    const { rig: mannequin } = (await pinLibrary.load('mannequin.vrm')).asset;
    const morphs = mannequin.morphs.map((morph) =>
      morph.expression && morph.name === 'happy'
        ? createExpression('happy', { overrideBlink })
        : morph,
    );
    const rig = { ...mannequin, morphs };
    const [evaluator, pose, shown] = [
      holding(rig, { happy: 0.25 }),
      createPose(rig),
      new Float64Array(morphs.length),
    ];
    const blink = morphs.findIndex(({ name }) => name === 'blink');
    const [{ peak } = { peak: 0 }] = pulsesOf((time) => {
      evaluator.poseAt(pose, time);
      resolveMorphs(shown, rig, pose.morphs);
      return shown[blink];
    }, 4);
    expect(peak).toBe(shut);
  });

  it('is cut neither by the end of the timeline nor by an exported loop', async () => {
    const project = castOf(blinker());
    const [first, second] = (await blinksOf(project, 7)).map(({ start, end }) => (start + end) / 2);
    const shortened = await blinksOf({ ...project, duration: second }, 7);
    expect(shortened[1].end).toBeLessThan(second);

    const options = { format: 'vrma', name: 'loop', start: first, end: second, loop: true };
    const { files } = await bake(pinLibrary, { ...project, duration: 10 }, options);
    const track = (await openVrma(files[0])).animation.expressionTracks.preset.get('blink');
    const curve = track.createInterpolant();
    const blinks = pulsesOf((time) => curve.evaluate(time)[0], second - first);
    expect(blinks).toHaveLength(1);
    expect([blinks[0].peak, track.values[0], track.values.at(-1)]).toEqual([1, 0, 0]);
  });
});
