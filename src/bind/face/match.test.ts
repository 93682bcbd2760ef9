import { describe, expect, it } from 'vitest';
import { faceGroupOf } from '../../rig/face/groups';
import { buildClip, buildRig } from '../../testing/build';
import { fitFace } from './match';

const FACES = {
  MMD: 'あ い う え お まばたき ウィンク ウィンク右 ウィンク２ 笑い にやり 怒り 困る',
  VRM: 'aa ih ou ee oh blink blinkLeft blinkRight happy angry sad',
  VRoid: 'Face.M_F00_000_Fcl_MTH_A Face.M_F00_000_Fcl_EYE_Close Face.M_F00_000_Fcl_EYE_Joy_L',
  ARKit: 'jawOpen mouthFunnel mouthPucker eyeBlinkLeft eyeBlinkRight mouthSmile_L mouthSmile_R',
};
const face = (names: string) => buildRig([['head', null, [0, 0, 0]]], names.split(' '));

/** The weights that one face shows when another is held at `weights`. */
function cross(weights, from, to, { sourceFaces, targetFaces } = {}) {
  const [source, target] = [from, to].map((names) => face(FACES[names] ?? names));
  const keys = Object.entries(weights).map(([name, weight]) => [`${name}.morph`, [[0, weight]]]);
  const { tracks, unmatched } = fitFace(
    buildClip(source, Object.fromEntries(keys)).tracks,
    { rig: source, settings: { faces: sourceFaces } },
    { rig: target, settings: { faces: targetFaces } },
  );
  const shown = tracks.map((t) => [target.morphs[t.target].name, Number(t.values[0].toFixed(4))]);
  return { ...Object.fromEntries(shown), ...(unmatched.length > 0 && { unmatched }) };
}

describe('faces cross over', () => {
  it.each(['aa', 'AA', ' aa ', 'ａａ', 'あ'])('through a face table that says "%s"', (Shout) => {
    expect(cross({ あ: 0.5 }, 'MMD', 'Shout', { targetFaces: { Shout } })).toEqual({ Shout: 0.5 });
  });

  it.each([
    'A25_Jaw_Open A14_Eye_Blink_Left',
    '17_jawOpen 08_eyeBlink_L',
    'ARKitJawOpen ARKitEyeBlinkLeft',
    'head2jawOpen head2eyeBlinkLeft',
    '顔jawOpen 顔eyeBlinkLeft',
  ])('to and from ARKit shapes behind a prefix: %s', (names) => {
    const [jaw, blink] = names.split(' ');
    const [plain, prefixed] = [
      { jawOpen: 0.7, eyeBlinkLeft: 1 },
      { [jaw]: 0.7, [blink]: 1 },
    ];
    expect(cross(plain, 'ARKit', names)).toEqual(prefixed);
    expect(cross(prefixed, names, 'ARKit')).toEqual(plain);
  });

  it('to a plain name before a prefixed one, and never to a corrective or another word', () => {
    expect(cross({ jawOpen: 1 }, 'ARKit', 'A25_Jaw_Open Jaw_Open')).toEqual({ Jaw_Open: 1 });
    expect(cross({ jawOpen: 1 }, 'ARKit', 'mouthClose_jawOpen')).toEqual({
      unmatched: ['jawOpen'],
    });
    expect(cross({ happy: 1 }, 'VRM', 'not_happy')).toEqual({ unmatched: ['happy'] });
  });

  it.each([
    ['あ', 'aa'],
    ['い', 'ih'],
    ['う', 'ou'],
    ['え', 'ee'],
    ['お', 'oh'],
    ['まばたき', 'blink'],
    ['ウィンク２', 'blinkLeft'],
    ['ウィンク右', 'blinkRight'],
  ])('%s is %s, both ways', (mmd, vrm) => {
    expect(cross({ [mmd]: 0.5 }, 'MMD', 'VRM')).toEqual({ [vrm]: 0.5 });
    expect(cross({ [vrm]: 0.5 }, 'VRM', 'MMD')).toEqual({ [mmd]: 0.5 });
  });

  it('knows ARKit names that a VMD cut to 15 bytes, unless the cut lost the side', () => {
    const cut = 'browOuterUpRigh mouthLowerDownL mouthLowerDown_';
    const weights = { browOuterUpRigh: 0.5, mouthLowerDownL: 0.25, mouthLowerDown_: 1 };
    expect(cross(weights, cut, 'browOuterUpRight mouthLowerDown_L mouthLowerDown_R')).toEqual({
      browOuterUpRight: 0.5,
      mouthLowerDown_L: 0.25,
      unmatched: ['mouthLowerDown_'],
    });
  });

  it.each([
    [{ 笑い: 1 }, 'MMD', 'VRM', { happy: 1 }],
    [{ ウィンク: 1 }, 'MMD', 'VRM', { blinkLeft: 1 }],
    [{ ウィンク: 1 }, 'MMD', 'VRoid', { 'Face.M_F00_000_Fcl_EYE_Joy_L': 1 }],
    [{ まばたき: 1 }, 'MMD', 'ARKit', { eyeBlinkLeft: 1, eyeBlinkRight: 1 }],
    [{ にやり: 1 }, 'MMD', 'ARKit', { mouthSmile_L: 1, mouthSmile_R: 1 }],
    [{ aa: 1 }, 'VRM', 'ARKit', { jawOpen: 0.7 }],
    [{ angry: 1 }, 'VRM', 'MMD', { 怒り: 1 }],
    [{ jawOpen: 0.4, mouthPucker: 1 }, 'ARKit', 'MMD', { あ: 0.4, う: 1 }],
    [{ eyeBlinkRight: 1 }, 'ARKit', 'VRM', { blinkRight: 1 }],
    [{ eyeBlinkLeft: 1, eyeBlinkRight: 1 }, 'ARKit', 'まばたき', { まばたき: 1 }],
  ])('%j from %s on %s', (weights, from, to, shown) => {
    expect(cross(weights, from, to)).toEqual(shown);
  });

  it('never shuts an eye further than shut', () => {
    expect(cross({ まばたき: 0.8, 笑い: 0.8 }, 'MMD', 'blink')).toEqual({ blink: 1 });
  });

  it('prefers the very name, and lists what moves and has no match', () => {
    expect(cross({ あ: 1, 照れ: 1, 涙: 0 }, 'あ 照れ 涙', 'aa あ')).toEqual({
      あ: 1,
      unmatched: ['照れ'],
    });
  });
});

describe("the user's table", () => {
  it('gives a shape to a morph of either face', () => {
    expect(cross({ shout: 1 }, 'shout', 'VRM', { sourceFaces: { shout: 'aa' } })).toEqual({
      aa: 1,
    });
    expect(cross({ あ: 1 }, 'MMD', 'aa key7', { targetFaces: { key7: 'aa' } })).toEqual({
      key7: 1,
    });
  });

  it('takes a shape away', () => {
    const none = { unmatched: ['あ'] };
    expect(cross({ あ: 1 }, 'MMD', 'VRM', { sourceFaces: { あ: null } })).toEqual(none);
    expect(cross({ あ: 1 }, 'MMD', 'VRM', { targetFaces: { aa: null } })).toEqual(none);
  });
});

it.each([
  ['あ', 'mouth'],
  ['jawOpen', 'mouth'],
  ['笑い', 'eyes'],
  ['EyebrowRaise', 'brows'],
  ['brown_eyes', 'eyes'],
  ['Clip', undefined],
])('%s moves the %s', (name, group) => {
  expect(faceGroupOf({ name })).toBe(group);
});
