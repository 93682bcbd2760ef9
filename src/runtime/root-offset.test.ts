import { expect, it } from 'vitest';
import { utf8 } from '../testing/specimens';
import { createLibrary, memoryHost } from './library';

/** Centimetres. The ankles stand 8 above the floor, and the toes 2. */
function stepping(rootHeight: number): string {
  const joint = (name: string, offset: string, ...children: string[]): string =>
    `JOINT ${name}\n{\nOFFSET ${offset}\nCHANNELS 1 Xrotation\n${children.join('\n')}\n}`;
  const chain = (side: string, ...links: [string, string][]): string =>
    links.reduceRight((below, [name, offset]) => joint(side + name, offset, below), '');
  const sides = (make: (side: string, x: number) => string): string[] => [
    make('Left', 1),
    make('Right', -1),
  ];
  const arms = sides((side, x) =>
    chain(side, ['Arm', `${18 * x} 30 0`], ['ForeArm', `${28 * x} 0 0`], ['Hand', `${25 * x} 0 0`]),
  );
  const legs = sides((side, x) =>
    chain(
      side,
      ['UpLeg', `${9 * x} -6 0`],
      ['Leg', '0 -42 0'],
      ['Foot', '0 -42 0'],
      ['ToeBase', '0 -6 13'],
    ),
  );
  // One leg stands, with its toes turned down through the floor, while the other is lifted.
  const [standing, lifted] = ['0 0 25 0', '-40 70 0 0'];
  const rows = [0, 1, 2, 3].map(
    (n) => `0 98 0 0 0 0 0 0 0 0 0 0 ${n % 2 ? `${standing} ${lifted}` : `${lifted} ${standing}`}`,
  );
  return `HIERARCHY\nROOT Hips\n{\nOFFSET 0 ${rootHeight} 0
CHANNELS 4 Xposition Yposition Zposition Xrotation
${joint('Spine', '0 15 0', joint('Head', '0 45 0'), ...arms)}\n${legs.join('\n')}\n}
MOTION\nFrames: 4\nFrame Time: 0.5\n${rows.join('\n')}\n`;
}

it.each([98, 0])(
  'finds standing height under dipping toes, with a root OFFSET of %d',
  async (y) => {
    const library = createLibrary(memoryHost(new Map([['a.bvh', utf8(stepping(y))]])));
    const { stance } = (await library.load('a.bvh')).asset.rig;
    expect(stance.pelvis[1]).toBeCloseTo(0.92, 2);
  },
);
