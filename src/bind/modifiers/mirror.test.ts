import { describe, expect, it } from 'vitest';
import { fitted, imported, rewrite } from '../../testing/bodies';
import { buildClip, buildRig, degreesBetween, turn } from '../../testing/build';
import { hasCorpus } from '../../testing/corpus';
import { corpusLibrary } from '../../testing/library';
import { playJoints } from '../../testing/likeness';
import { templateRig } from '../retarget/template';
import { mirrorClip } from './mirror';

describe('mirrorClip', () => {
  it.each([{}, { rolled: true }, { rolled: true, axes: turn('x', 90), unitsPerMetre: 100 }])(
    'reflects every joint down to the fingers: %j',
    (habits) => {
      const body = templateRig('normalised', 1);
      const motion = buildClip(body, {
        'hips.position': [[0, [0.3, 0.9, 0.2]]],
        'hips.rotation': [[0, turn('y', 25)]],
        'leftUpperArm.rotation': [[0, turn('z', -50)]],
        'leftIndexProximal.rotation': [[0, turn('z', -70)]],
        'leftThumbProximal.rotation': [[0, turn('y', 30)]],
        'rightLowerLeg.rotation': [[0, turn('x', 60)]],
      });
      const file = rewrite(body, motion, habits);
      const rig = imported(file.rig);
      const [mirrored] = playJoints(rig, mirrorClip(rig, file.clip), [0]);
      for (const [role, at] of Object.entries(playJoints(body, motion, [0])[0])) {
        const twin = role.replace(/left|right/, (side) => (side === 'left' ? 'right' : 'left'));
        expect(mirrored[twin].distanceTo(at.setX(-at.x)), role).toBeLessThan(1e-5);
      }
    },
  );

  it('keeps the scale that each twin rests at, as on a limb that is a mirrored copy', () => {
    const rig = buildRig([
      ['leftHand', null, [1, 0, 0]],
      ['rightHand', null, [-1, 0, 0]],
    ]);
    rig.nodes[1].scale = [-1, 1, 1];
    const [{ target, values }] = mirrorClip(
      rig,
      buildClip(rig, { 'leftHand.scale': [[0, [2, 3, 4]]] }),
    ).tracks;
    expect([target, ...values]).toEqual([1, -2, 3, 4]);
  });

  const MORPHS = 'ウィンク ウィンク右 ウィンク２ ｳｨﾝｸ２右 mouthSmile_L mouthSmile_R あ'.split(' ');
  it.each([
    ['ウィンク', 'ウィンク右'],
    ['ウィンク右', 'ウィンク'],
    ['ウィンク２', 'ｳｨﾝｸ２右'],
    ['mouthSmile_R', 'mouthSmile_L'],
    ['あ', 'あ'],
  ])('turns %s into %s', (name, twin) => {
    const rig = buildRig([['head', null, [0, 0, 0]]], MORPHS);
    const { tracks } = mirrorClip(rig, buildClip(rig, { [`${name}.morph`]: [[0, 1]] }));
    expect(MORPHS[tracks[0].target]).toBe(twin);
  });

  it.each([
    'ウィンク ウィンク左 ウィンク右',
    'blinkLeft eyeBlinkLeft blink_r',
    'blinkLeft blinkRight ウィンク２ eyeBlinkLeft',
  ])('never gives two morphs one twin: %s', (names) => {
    const rig = buildRig([['head', null, [0, 0, 0]]], names.split(' '));
    const keys = Object.fromEntries(rig.morphs.map(({ name }) => [`${name}.morph`, [[0, 1]]]));
    const clip = buildClip(rig, keys);
    expect(mirrorClip(rig, mirrorClip(rig, clip)).tracks).toEqual(clip.tracks);
  });

  it('looks the other way, and no higher', () => {
    const rig = buildRig([['head', null, [0, 0, 0]]]);
    const { tracks } = mirrorClip(rig, buildClip(rig, { '.gaze': [[0, [0.5, 0.25]]] }));
    expect([...tracks[0].values]).toEqual([-0.5, 0.25]);
  });

  it
    .skipIf(!hasCorpus)
    .each([
      'gene/Gene_light.pmx',
      'mokou/mokou_A.pmd',
      'godette/Godette_vrm_v4.vrm',
      'unitychan/unitychan.fbx',
    ])('gives back the original when done twice on %s', async (model) => {
    const { rig } = (await corpusLibrary().load(`models/${model}`)).asset;
    const motion = (await corpusLibrary().load('motions/vmd/gene_02_laugh.vmd')).asset;
    const clip = fitted(motion.clips[0], motion.rig, rig);
    const twice = mirrorClip(rig, mirrorClip(rig, clip));
    for (const [i, { channel, target, values }] of clip.tracks.entries()) {
      const back = twice.tracks[i];
      expect(back.target).toBe(target);
      if (channel === 'rotation') expect(degreesBetween(back.values, values)).toBeLessThan(1e-3);
      else expect(back.values[0]).toBeCloseTo(values[0], 4);
    }
  });
});
