import { expect, test } from 'vitest';
import { readVmd } from '../../formats/vmd/read';
import { pmxRig } from '../../testing/mmd-play';
import { legBones } from '../../testing/mmd-pmx';
import { buildVmd } from '../../testing/mmd-vmd';
import { bindClip } from '../bind';

test('skipRest reduces a lip-sync file to its lips', async () => {
  const morphs = ['あ', 'まばたき'].map((name) => ({ name, kind: 1, items: [] }));
  const rig = await pmxRig({ bones: legBones(), morphs });
  const lips = readVmd(
    buildVmd({
      bones: legBones().map(({ name }) => ({ name })),
      morphs: [
        ['まばたき', 0, 0],
        ['あ', 0, 0],
        ['あ', 10, 1],
      ],
    }),
  );
  const [source, target] = [lips.rig, rig].map((each) => ({ rig: each, settings: {} }));
  const keyed = (skipRest: boolean) => {
    const { channels } = bindClip(lips.clips[0], source, target, { ik: true, skipRest }).clip;
    return { bones: channels.rotation.targets.length, morphs: [...channels.morph.targets].sort() };
  };
  expect(keyed(true)).toEqual({ bones: 0, morphs: [0] });
  expect(keyed(false)).toEqual({ bones: legBones().length, morphs: [0, 1] });
});
