import { describe, expect, it } from 'vitest';
import { join } from '../../testing/mmd-bytes';
import { buildVmd, LINEAR_CURVE, type VmdFixture } from '../../testing/mmd-vmd';
import type { Asset } from '../asset';
import { readVmd } from './read';

const read = (motion: VmdFixture): Asset => readVmd(buildVmd(motion));
const codes = ({ warnings }: Asset): string[] => warnings.map(({ code }) => code);
const KEY = { name: 'センター', frame: 30, position: [1, 2, 3], rotation: [0.5, 0.5, 0.5, 0.5] };

describe('readVmd', () => {
  it.each<VmdFixture>([{}, { old: true }, ...[1, 2, 3, 4, 5].map((sections) => ({ sections }))])(
    'gives right-handed offsets from a file with %o',
    (variant) => {
      const { rig, clips, warnings } = read({ ...variant, bones: [KEY] });
      expect(warnings).toEqual([]);
      expect(rig).toMatchObject({ kind: 'mmdNames', nodes: [{ name: 'センター' }] });
      expect(clips[0].durationSeconds).toBe(1);
      expect(clips[0].tracks.map(({ values }) => [...values])).toEqual([
        [-0.5, -0.5, 0.5, 0.5],
        [1, 2, -3],
      ]);
    },
  );

  it('sorts keys, and keeps the last of a repeat', () => {
    const { clips } = read({
      morphs: [
        ['あ', 30, 1],
        ['あ', 0, 0.25],
        ['あ', 30, 0.5],
        ['あ', 15, 0.75],
      ],
    });
    expect([...clips[0].tracks[0].times]).toEqual([0, 0.5, 1]);
    expect([...clips[0].tracks[0].values]).toEqual([0.25, 0.75, 0.5]);
  });

  it('ignores what follows the NUL in a name', () => {
    const bytes = buildVmd({ bones: [KEY, { ...KEY, frame: 0 }] });
    bytes[54 + 12] = 0x41;
    expect(readVmd(bytes).rig.nodes).toHaveLength(1);
  });

  it('reads each curve from its own row, which the physics switch does not overwrite', () => {
    const curves = [[1, 2, 3, 4], LINEAR_CURVE, [9, 10, 11, 12], [13, 14, 15, 16]];
    const [rotation, position] = read({ bones: [{ ...KEY, curves, physics: [0x63, 0x0f] }] })
      .clips[0].tracks;
    expect(rotation.easing).toEqual(join(curves[3]));
    expect(position.easing).toEqual(join(curves.slice(0, 3)));
  });

  it('reads IK and physics switches, taking old curve bytes as on', () => {
    const { rig, clips } = read({
      bones: [
        { name: '髪', frame: 0, physics: [20, 20] },
        { name: '髪', frame: 15, physics: [0x63, 0x0f] },
      ],
      ik: [
        [30, { 左足ＩＫ: true }],
        [0, { 左足ＩＫ: false }],
      ],
    });
    expect(clips[0].durationSeconds).toBe(1);
    expect(
      clips[0].switches?.map((s) => [s.kind, rig.nodes[s.node].name, ...s.times, ...s.on]),
    ).toEqual([
      ['ik', '左足ＩＫ', 0, 1, 0, 1],
      ['physics', '髪', 0, 0.5, 1, 0],
    ]);
  });

  it('says that a camera motion has nothing to play', () => {
    const asset = read({ cameraKeys: 2, sections: 4 });
    expect(asset.clips).toEqual([]);
    expect(codes(asset)).toEqual(['camera-only']);
  });

  it('keeps the motion when junk follows it', () => {
    const asset = readVmd(join(buildVmd({ bones: [KEY], sections: 2 }), [9, 9, 9, 9, 9]));
    expect(asset.clips).toHaveLength(1);
    expect(codes(asset)).toEqual(['ends-early']);
  });

  it('reads NaN as 0 and an empty quaternion as no rotation', () => {
    const asset = read({
      bones: [{ name: 'a', position: [Number.NaN, 1, 0], rotation: [0, 0, 0, 0] }],
    });
    expect(asset.clips[0].tracks.flatMap(({ values }) => [...values])).toEqual([
      0, 0, 0, 1, 0, 1, 0,
    ]);
    expect(codes(asset)).toEqual(['bad-number']);
  });

  it('refuses a key at a huge time, a wrong count and a truncated key', () => {
    expect(() => read({ bones: [{ ...KEY, frame: -1 }] })).toThrow(/limit is 2 hours/);
    const bytes = buildVmd({ bones: [KEY] });
    expect(() => readVmd(bytes.subarray(0, 100))).toThrow(/cut short/);
    expect(() => readVmd(bytes.fill(0xff, 50, 54))).toThrow(/cut short/);
  });
});
