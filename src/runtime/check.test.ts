import { describe, expect, it } from 'vitest';
import type { Finding } from '../analyze/quality/finding';
import { applyRemedy } from '../project/edits/remedy';
import { updateStrips } from '../project/edits/strips';
import { restoreProject } from '../project/restore';
import type { Project } from '../project/schema';
import { hasCorpus } from '../testing/corpus';
import { corpusLibrary, type LayersFile, projectOf } from '../testing/library';
import { type BuildName, skinnedBody } from '../testing/skinned-bodies';
import { checkCharacter } from './check';
import { createLibrary, type Library, memoryHost } from './library';
import { loadCharacter } from './load';
import { adviseRemedy } from './remedy-advice';

/** The findings that name a part of the body. */
async function check(library: Library, project: Project, index = 0): Promise<Finding[]> {
  const { evaluator, durationSeconds } = await loadCharacter(library, project, index, 0);
  const findings = await checkCharacter(library, project, index, evaluator, durationSeconds);
  return findings.filter(({ part }) => part);
}

async function remedied(library: Library, project: Project, finding: Finding): Promise<Project> {
  const advice = await adviseRemedy(library, project, 0, finding);
  if ('refusal' in advice) throw new Error(advice.refusal.key);
  const { durationSeconds } = await loadCharacter(library, project, 0, 0);
  return applyRemedy(project, { character: 0, durationSeconds, layerName: '' }, advice);
}

const near = (metres: number, within: number): unknown =>
  expect.closeTo(metres, -Math.log10(2 * within));

describe('on bodies made in code', () => {
  const builds: BuildName[] = ['ordinary', 'stout', 'bigHeaded'];
  const library = createLibrary(
    memoryHost(new Map(builds.map((build) => [`${build}.glb`, skinnedBody(build)]))),
  );
  const posed = (build: BuildName, pose: Record<string, [number, number, number]>): Project =>
    projectOf(`${build}.glb`, [{ strips: [{ pose, loop: 2 }] }]);

  it('is quiet about an arm that only grazes the hip', async () => {
    expect(await check(library, posed('ordinary', { leftUpperArm: [0, 0, -90] }))).toEqual([]);
  });

  it('measures an arm in the waist as one stretch, and turns it out', async () => {
    // Just under the elbow, the forearm's inner side is 18.9 cm from the middle of a waist that
    // reaches 27.7 cm out.
    const project = posed('stout', { leftUpperArm: [0, 0, -90] });
    const findings = await check(library, project);
    const overlap = { kind: 'overlap', part: 'leftForearm', metres: near(0.088, 0.01) };
    expect(findings).toMatchObject([{ ...overlap, start: 0, end: 2, fix: { kind: 'poseFix' } }]);
    expect(await check(library, await remedied(library, project, findings[0]))).toEqual([]);
  });

  it('finds one shin in the other', async () => {
    // The middle of the shin, 6 cm in radius, swings 22 of the 28.6 cm to the other's axis.
    const project = posed('stout', { leftUpperLeg: [0, 0, -25] });
    expect(await check(library, project)).toMatchObject([
      { kind: 'overlap', part: expect.stringMatching(/Shin/), metres: near(0.055, 0.015) },
    ]);
  });

  it('measures a head under the floor', async () => {
    // The crown is 94.3 cm from the hips' joint, which is 60.9 cm high.
    expect(await check(library, posed('bigHeaded', { hips: [180, 0, 0] }))).toMatchObject([
      { kind: 'penetration', part: 'head', metres: near(0.334, 0.005) },
    ]);
  });

  it('lifts a head that fitting does not apply to out of the floor', async () => {
    const project = posed('bigHeaded', { hips: [125, 0, 0] });
    const findings = await check(library, project);
    expect(findings).toMatchObject([
      { kind: 'penetration', part: 'head', fix: { kind: 'poseFix' } },
    ]);
    expect(await check(library, await remedied(library, project, findings[0]))).toEqual([]);
  });

  it('measures a sole by its tip', async () => {
    // The tip is 19 cm ahead of the ankle and 8 cm under it: 19 sin 20° + 8 cos 20° − 8.
    expect(await check(library, posed('ordinary', { rightFoot: [20, 0, 0] }))).toMatchObject([
      { kind: 'penetration', part: 'rightFoot', side: 'right', metres: near(0.0602, 0.001) },
    ]);
  });
});

describe.skipIf(!hasCorpus)('on real characters', () => {
  const MANNEQUIN = 'models/quaternius-ual/AnimationLibrary_Godot_Standard.gltf';
  const GODETTE = 'models/godette/Godette_vrm_v4.vrm';
  const GENE = 'models/gene/Gene_light.pmx';
  const LOOPS = 'models/cool-loops/cool_loops.vrm';
  const clip = (name: string) => ({ file: MANNEQUIN, clip: name });
  const AIM = { ...clip('Pistol_Aim_Neutral'), loop: 6 };
  const CLAP = { file: 'motions/json/emote-clap-animation.json' };
  const IDLE = { file: 'motions/vrma/idle_loop.vrma', out: 1 };
  const APART = { kind: 'contact', part: 'leftHand', other: 'rightHand' };
  const contacts = async (project: Project, index = 0): Promise<Finding[]> =>
    (await check(corpusLibrary(), project, index)).filter(({ other }) => other === 'rightHand');

  // The sizes were measured on the whole skinned mesh, by other code.
  it.each([
    ['arms in the body', GODETTE, IDLE, { kind: 'overlap', side: 'left' }],
    ['an aim that crosses', GENE, AIM, { crossed: true, metres: near(0.08, 0.01) }],
    ['a clap that crosses', GENE, CLAP, { crossed: true }],
    ['an aim that parts', LOOPS, AIM, APART],
    ['a clap that misses', LOOPS, CLAP, APART],
    ['a head in the floor', GODETTE, clip('Roll_RM'), { part: 'head', metres: near(0.34, 0.01) }],
    [
      'a knee in the floor',
      LOOPS,
      clip('Fixing_Kneeling'),
      { part: 'rightKnee', metres: near(0.1, 0.015) },
    ],
  ])('finds %s, which fitting clears', async (_, model, strip, expected) => {
    const project = projectOf(model, [{ strips: [strip] }]);
    const { id } = project.characters[0].layers[0].strips[0];
    const found = expect.objectContaining(expected);
    expect(await check(corpusLibrary(), project)).toContainEqual(
      expect.objectContaining({ ...expected, fix: { kind: 'fit', strips: [id] } }),
    );
    const fitted = updateStrips(project, [id], { fitBody: true });
    expect(await check(corpusLibrary(), fitted)).not.toContainEqual(found);
  });

  it.each(['Idle_Loop', 'Walk_Loop', 'Dance_Loop', 'Pistol_Aim_Neutral', 'Sitting_Idle_Loop'])(
    "is quiet about a character's own %s",
    async (name) => {
      const project = projectOf(MANNEQUIN, [{ strips: [{ clip: name }] }]);
      expect(await check(corpusLibrary(), project)).toEqual([]);
    },
  );

  it('expects no clap of folded arms, whose hands go past each other', async () => {
    const strips = [{ file: 'motions/fbx/pab_crossarms.fbx', out: 1 }];
    expect(await contacts(projectOf(GENE, [{ strips }]))).toEqual([]);
  });

  it('follows a touch through mirror, reverse and speed', async () => {
    const kneel = { ...clip('Fixing_Kneeling'), out: 2 };
    const lost = async (more: object): Promise<string[]> => {
      const findings = await check(
        corpusLibrary(),
        projectOf(LOOPS, [{ strips: [{ ...kneel, ...more }] }]),
      );
      return findings.flatMap(({ kind, part }) => (kind === 'contact' && part ? [part] : []));
    };
    const swapped = (part: string) =>
      part.replace(/left|right/, (s) => (s === 'left' ? 'right' : 'left'));
    expect(await lost({ mirror: true })).toEqual((await lost({})).map(swapped));

    // The hands meet once in the first half second, 0.27 s in.
    const clap = { ...CLAP, in: 0.1, out: 0.5, start: 1, reverse: true, speed: 0.25 };
    const [{ start, end }] = await contacts(projectOf(LOOPS, [{ strips: [clap] }]));
    expect((start + end) / 2).toEqual(near(1 + (0.5 - 0.283) / 0.25, 0.1));
  });

  it.each<[string, LayersFile]>([
    ['at half weight', [{ strips: [IDLE] }, { weight: 0.5, strips: [AIM] }]],
    ['on one arm', [{ strips: [IDLE] }, { mask: { list: ['leftUpperArm'] }, strips: [AIM] }]],
    [
      'under another arm',
      [{ strips: [AIM] }, { mask: { list: ['leftUpperArm'] }, strips: [IDLE] }],
    ],
  ])('expects no touch of a strip %s', async (_, layers) => {
    expect(await contacts({ ...projectOf(LOOPS, layers), duration: 0.9 })).toEqual([]);
  });

  it('expects no touch of a hand that is pinned elsewhere', async () => {
    const pins = [{ bone: 'rightHand', start: 0 }];
    const layers = [{ strips: [{ ...AIM, fitBody: false }] }];
    const project = restoreProject({ kasane: 2, characters: [{ model: LOOPS, layers, pins }] });
    expect(await contacts(project)).toEqual([]);
  });

  it('offers to fit a cue on a borrowed layer', async () => {
    const cues = [{ clip: AIM.clip, loop: 6, event: 1 }];
    const layers = [{ cues, events: [{ time: 1, event: 1 }] }];
    const characters = [
      { name: 'lender', model: MANNEQUIN, layers },
      { model: LOOPS, layersFrom: 'lender' },
    ];
    const project = restoreProject({ kasane: 1, characters });
    const { id } = project.characters[0].layers[0].cues[0];
    expect(await contacts(project)).toEqual([]);
    expect(await contacts(project, 1)).toMatchObject([{ ...APART, fix: { strips: [id] } }]);
  });

  it('pins the hands together for each clap, and not between them', async () => {
    const project = projectOf(LOOPS, [{ strips: [CLAP] }]);
    const pinned = await remedied(corpusLibrary(), project, (await contacts(project))[0]);
    expect(pinned.characters[0].pins).toHaveLength(5);
    expect(await contacts(pinned)).toEqual([]);
  });
});
