import { describe, expect, it } from 'vitest';
import { loadPlayer } from '../player';
import { packArchive } from '../project/pack-archive';
import { projectJson } from '../project/save';
import { morphReader } from '../testing/faces';
import { castOf, PIN_FILES, stageCharacter } from '../testing/pins';

const withLayers = (...layers) => castOf({ model: 'mannequin.vrm', layers });

async function play(...layers) {
  const loaded = await stageCharacter(withLayers(...layers));
  return { ...loaded, weight: morphReader(loaded.evaluator) };
}

describe('a morphs strip', () => {
  const blink = [
    [0, 0],
    [0.5, 1],
    [2, 0.25],
  ];

  it('joins keys by straight lines from its start, and lasts to the last', async () => {
    const { weight, durationSeconds } = await play({
      strips: [{ start: 1, morphs: { happy: 0.5, blink } }],
    });
    expect(durationSeconds).toBe(3);
    expect([0.9, 1.25, 1.5, 2.25].map((time) => weight('blink', time))).toEqual([0, 0.5, 1, 0.625]);
    expect([0.9, 1, 2.9, 3.1].map((time) => weight('happy', time))).toEqual([0, 0.5, 0.5, 0]);
  });

  it('lasts a second if nothing is keyed', async () => {
    expect((await play({ strips: [{ morphs: { happy: 1 }, loop: 2.5 }] })).durationSeconds).toBe(
      2.5,
    );
  });

  it('takes keys in any order, and jumps between two at one time', async () => {
    const { weight } = await play({
      strips: [
        {
          morphs: {
            aa: [
              [2, 1],
              [0, 0],
              [1, 0],
              [1, 1],
            ],
          },
        },
      ],
    });
    expect([0.5, 0.999, 1].map((time) => weight('aa', time))).toEqual([0, 0, 1]);
  });

  it('is measured from rest on an additive layer, and so is its pose', async () => {
    const strip = {
      morphs: {
        aa: [
          [0, 0.25],
          [2, 0.75],
        ],
      },
      pose: { head: [0, 90, 0] },
    };
    const { weight, bone } = await play(
      { strips: [{ morphs: { aa: 0.25 }, loop: 2 }] },
      { mode: 'additive', strips: [strip] },
    );
    expect(weight('aa', 1)).toBe(0.75);
    expect(bone('head', 1).rotation[1]).toBeCloseTo(Math.SQRT1_2, 5);
  });

  it("plays another model's names by their standard shapes, and names the rest", async () => {
    const { weight, warnings } = await play({ strips: [{ morphs: { あ: 0.5, joy: 1, 照れ: 1 } }] });
    expect([weight('aa', 0), weight('happy', 0)]).toEqual([0.5, 1]);
    expect(warnings.map(({ message }) => message)).toEqual([
      'A face strip sets morphs that the character lacks: 照れ.',
    ]);
  });

  it.each([2, 'yes', [], [[0]], [[-1, 0]], [[0, 2]]].map((each) => [each]))('refuses %j', (aa) => {
    expect(() => withLayers({ strips: [{ morphs: { aa } }] })).toThrow(/strips\[0\]\.morphs\.aa/);
  });
});

describe("the player's setFace", () => {
  const open = (strips) =>
    loadPlayer(packArchive(projectJson(withLayers({ strips })), PIN_FILES), { physics: false });
  const vertices = ({ object }) =>
    object
      .getObjectsByProperty('isMesh', true)
      .flatMap(({ geometry }) => [...geometry.attributes.position.array]);

  it('fades from face to face, holds, and lets go', async () => {
    const player = await open([{ morphs: { aa: 0.25 }, loop: -1 }]);
    const faces = [
      [0.25, 0.5],
      [0.25, 1],
      [0.5, 0.5],
      [0.25, 0],
    ];
    const written = await open(
      faces.map(([aa, happy], start) => ({ start, morphs: { aa, happy } })),
    );
    const meshes = faces.map((_, start) => {
      written.seek(start + 0.5);
      return vertices(written);
    });
    /** Which of `faces` the mesh shows after some more seconds. */
    const after = (seconds) => {
      player.update(seconds);
      const shown = vertices(player);
      return meshes.findIndex((mesh) =>
        mesh.every((value, i) => Math.abs(value - shown[i]) < 1e-6),
      );
    };
    const heard = [];
    player.on('finished', (event) => heard.push(event));
    player.setFace({ happy: 1 }, { fade: 1 });
    expect([after(0.5), after(10)]).toEqual([0, 1]);
    player.setFace({ あ: 0.75 }, { fade: 1 });
    expect(after(0.5)).toBe(2);
    player.setFace({});
    expect(after(2)).toBe(3);
    expect(heard).toEqual([]);
    expect(() => player.setFace({ hapy: 1 })).toThrow('Did you mean "happy"?');
    expect(() => player.setFace({ happy: 2 })).toThrow('morphs.happy');
  });
});
