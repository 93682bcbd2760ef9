import { describe, expect, it } from 'vitest';
import { bake } from '../bake/bake';
import { restoreProject } from '../project/restore';
import type { ProjectFile } from '../project/schema';
import { degreesBetween, turn } from '../testing/build';
import { hasCorpus } from '../testing/corpus';
import { collada, library as daeLibrary, geometry, input } from '../testing/dae';
import { FbxScene } from '../testing/fbx';
import { corpusLibrary } from '../testing/library';
import { buildMixamo, MIXAMO_ROWS } from '../testing/mixamo';
import { buildPmx } from '../testing/mmd-pmx';
import { buildWand } from '../testing/wand';
import { describeFrames, type Frame } from './frames';
import { createLibrary, memoryHost } from './library';
import { loadCharacter } from './load';

type Characters = ProjectFile['characters'];

const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];

function staticFbx(): Uint8Array {
  const scene = new FbxScene({ UnitScaleFactor: 100 });
  scene.geometry(scene.model('plate', 0n, {}, 'Mesh'), TRIANGLE, [[0, 1, 2]]);
  return scene.encode();
}

/** Both men stand in a T, and in a second walk 1.2 m and drop the left arm, which is 0.54 m long. */
const files = new Map([
  ['man.fbx', buildMixamo({ skin: true })],
  ['other.fbx', buildMixamo({ skin: true, prefix: 'rig_', viaBlender: true })],
  ['bare.fbx', buildMixamo({ skin: false })],
  ['wand.gltf', buildWand()],
  ['plate.fbx', staticFbx()],
  [
    'plate.dae',
    collada(
      '<node id="plate"><instance_geometry url="#g"/></node>',
      daeLibrary(
        'geometries',
        geometry(
          'g',
          TRIANGLE,
          `<triangles count="1">${input('VERTEX', 'g-vertices')}<p>0 1 2</p></triangles>`,
        ),
      ),
    ),
  ],
  [
    'plate.pmx',
    buildPmx({
      bones: [{ name: 'センター' }],
      vertices: [0, 3, 6].map((at) => ({ position: TRIANGLE.slice(at, at + 3) })),
      indices: [0, 1, 2],
      materials: [{ indexCount: 3 }],
    }),
  ],
]);
const library = createLibrary(memoryHost(files));

const castOf = (characters: Characters) => restoreProject({ kasane: 1, characters });

async function frameOf(characters: Characters, index: number, time: number): Promise<Frame> {
  return describeFrames(await loadCharacter(library, castOf(characters), index), [time])[0];
}

function expectAt(found: number[] | undefined, wanted: number[]): void {
  expect(found).toEqual(wanted.map((metres) => expect.closeTo(metres, 3)));
}

const boneOf = ({ bones }: Frame, role: string) => bones.find((bone) => bone.role === role);

describe('layersFrom', () => {
  const armNumber = MIXAMO_ROWS.findIndex(([name]) => name === 'LeftArm') + 1;
  const lead = (list: (string | number)[]): Characters[number] => ({
    name: 'Lead',
    model: 'man.fbx',
    layers: [{ mask: { list }, strips: [{}] }],
  });

  it.each([armNumber, 'mixamorig:LeftArm', 'leftUpperArm'])(
    "plays the lender's own clip through the mask entry %s, where the borrower stands",
    async (entry) => {
      const cast: Characters = [
        lead([entry]),
        { name: 'Second', model: 'other.fbx', layersFrom: 'Lead' },
        { model: 'other.fbx', layersFrom: 'Second', position: [2, 0, 0] },
      ];
      expectAt(boneOf(await frameOf(cast, 2, 1), 'leftHand')?.position, [2.18, 0.9, 0]);
    },
  );

  it("lays a character's own layers over those that it borrows", async () => {
    const layers = [
      { mode: 'additive' as const, strips: [{ pose: { leftLowerArm: turn('y', -90) } }] },
    ];
    const cast = [lead(['leftUpperArm']), { model: 'other.fbx', layersFrom: 'Lead', layers }];
    expectAt(boneOf(await frameOf(cast, 1, 1), 'leftHand')?.position, [0.18, 1.17, 0.27]);
  });

  it('bakes the borrower, without its place', async () => {
    const project = castOf([
      lead(['leftUpperArm']),
      { model: 'other.fbx', layersFrom: 'Lead', position: [2, 0, 0] },
    ]);
    const [{ bytes }] = (await bake(library, project, { format: 'glb', name: 'out', character: 1 }))
      .files;
    files.set('out.glb', bytes);
    const frame = await frameOf([{ model: 'out.glb', layers: [{ strips: [{}] }] }], 0, 1);
    expectAt(boneOf(frame, 'leftHand')?.position, [0.18, 0.9, 0]);
  });

  it.each([
    [{ A: 'A' }, 'makes a cycle: "A" → "A".'],
    [{ A: 'B', B: 'C', C: 'B' }, 'makes a cycle: "B" → "C" → "B".'],
    [{ A: 'B', B: 'C', C: 'A' }, 'makes a cycle: "A" → "B" → "C" → "A".'],
    [{ A: 'Z' }, 'Character "A" has "layersFrom" "Z", and there is no character of that name.'],
  ])('refuses %o', (links, message) => {
    const cast = Object.entries(links).map(([name, layersFrom]) => ({
      name,
      layersFrom,
      model: 'man.fbx',
    }));
    expect(() => castOf(cast)).toThrow(message);
  });
});

describe('props', () => {
  it.each(['man.fbx', 'other.fbx'])('follow a bone of %s in body axes', async (model) => {
    const cast: Characters = [
      {
        model,
        position: [0, 0, 5],
        props: [{ model: 'wand.gltf', bone: 'leftHand', position: [0.1, 0, 0.05] }],
        layers: [{ strips: [{}] }],
      },
    ];
    const [raised, dropped] = await Promise.all([0, 1].map((time) => frameOf(cast, 0, time)));
    expectAt(raised.props?.[0].position, [0.82, 1.44, 5.05]);
    expect(degreesBetween(raised.props?.[0].rotation ?? [])).toBeCloseTo(0, 2);
    expectAt(dropped.props?.[0].position, [0.18, 0.8, 6.25]);
    expect(degreesBetween(dropped.props?.[0].rotation ?? [], turn('z', -90))).toBeCloseTo(0, 2);
  });

  it.each(['wand.gltf', 'plate.fbx', 'plate.dae', 'plate.pmx'])(
    'can be the mesh %s',
    async (model) => {
      const project = castOf([{ model: 'man.fbx', props: [{ model, bone: 'head' }] }]);
      const { props } = await loadCharacter(library, project);
      expect(props[0].asset.surface).toBeDefined();
    },
  );

  it.each([
    ['wand.gltf', 'rihgtHand', 'has no bone "rihgtHand". Did you mean "rightHand"?'],
    ['wand.gltf', 999, 'has no bone 999.'],
    ['lost.glb', 'head', 'The prop is left out. The file was not found.'],
    ['bare.fbx', 'head', 'has no mesh'],
  ])('say why %s on %s is left out', async (model, bone, message) => {
    const loaded = await loadCharacter(
      library,
      castOf([{ model: 'man.fbx', props: [{ model, bone }] }]),
    );
    expect(loaded.props).toEqual([]);
    expect(loaded.warnings.at(-1)).toMatchObject({
      file: model,
      message: expect.stringContaining(message),
    });
  });
});

describe('a pose strip', () => {
  const fixed = (more: object = {}): Characters => [
    {
      model: 'man.fbx',
      layers: [
        {
          mode: 'additive',
          strips: [{ pose: { leftUpperArm: [0, 0, 60] }, start: 1, loop: 2, fadeIn: 1, ...more }],
        },
      ],
    },
  ];
  const handAt = (degrees: number, side = 1): number[] => {
    const radians = (degrees * Math.PI) / 180;
    return [side * (0.18 + 0.54 * Math.cos(radians)), 1.44 + 0.54 * Math.sin(radians), 0];
  };

  it.each([
    [0.5, 0],
    [1.5, 30],
    [2.5, 60],
    [3.5, 0],
  ])('at %f s has raised the arm by %f°', async (time, degrees) => {
    expectAt(boneOf(await frameOf(fixed(), 0, time), 'leftHand')?.position, handAt(degrees));
  });

  it('mirrors', async () => {
    const frame = await frameOf(fixed({ mirror: true }), 0, 2.5);
    expectAt(boneOf(frame, 'rightHand')?.position, handAt(60, -1));
  });

  it('names the bones that the model lacks', async () => {
    const { warnings } = await loadCharacter(library, castOf(fixed({ pose: { Tail: [1, 2, 3] } })));
    expect(warnings.at(-1)?.message).toBe(
      'A pose strip turns bones that the character lacks: Tail.',
    );
  });
});

it
  .skipIf(!hasCorpus)
  .each([
    'models/godette/Godette_vrm_v4.vrm',
    'models/gene/Gene_light.pmx',
    'models/pab-arnaud/arnaud.fbx',
  ])(
  'a prop along +X of the left hand of %s goes on from its forearm',
  async (model) => {
    const props = [
      { model: 'models/fox/fox-animations.glb', bone: 'leftHand', position: [1, 0, 0] },
    ];
    const project = restoreProject({ kasane: 1, characters: [{ model, props }] });
    const [frame] = describeFrames(await loadCharacter(corpusLibrary(), project), [0]);
    const [elbow, wrist] = ['leftLowerArm', 'leftHand'].map(
      (role) => boneOf(frame, role)?.position ?? [],
    );
    const forearm = wrist.map((part, i) => part - elbow[i]);
    const reach = frame.props?.[0].position.map((part, i) => part - wrist[i]) ?? [];
    const cosine =
      forearm.reduce((sum, part, i) => sum + part * reach[i], 0) / Math.hypot(...forearm);
    expect(cosine).toBeGreaterThan(0.95);
  },
  60_000,
);
