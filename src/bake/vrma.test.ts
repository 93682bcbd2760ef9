import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { measureStance } from '../bind/humanoid/stance';
import { createNode, createRig } from '../rig/rig';
import { roleEntries } from '../rig/roles';
import { createWorld, worldMatrix } from '../rig/world';
import { buildRig, degreesBetween, humanoidRows, type KeysByTrack, turn } from '../testing/build';
import { hasCorpus } from '../testing/corpus';
import {
  type CheckedExport,
  corpusBytes,
  exportCorpus,
  exportKeys,
  exportProject,
  SHELL,
  warningMessage,
} from '../testing/exports';
import { projectOf } from '../testing/library';
import { between, degreesApart, type Joints, jointsOf, LIMBS } from '../testing/likeness';
import { snapshotAt } from '../testing/play';
import { validationErrors } from '../testing/three-gltf';
import { openVrma, playOnVrm } from '../testing/three-vrm';

const open = ({ files }: CheckedExport) => openVrma(files[0]);

const swing = (degrees: number): [number, number[]][] => [
  [0, turn('z', 0)],
  [1, turn('z', degrees)],
];

describe('a VRMA, as three-vrm-animation reads it', () => {
  const rig = buildRig(
    [...humanoidRows(), ['tail', 'hips', [0, 0, -0.1]], ['leftEye', 'head', [0.03, 0.05, 0.08]]],
    ['あ', 'ears', 'lookUp', 'blink'],
  );

  it('is in metres with one translation, from a rig in centimetres under a scaled parent', async () => {
    const body = buildRig(humanoidRows(100));
    const top = body.nodes.length;
    const nodes = body.nodes.map((node) => (node.parent < 0 ? { ...node, parent: top } : node));
    const armature = createNode('Armature', -1, { scale: [0.01, 0.01, 0.01] });
    const keys: KeysByTrack = {
      ...Object.fromEntries(
        nodes.map(({ name, position }) => [`${name}.position`, [[0, position]]]),
      ),
      'hips.position': [[0, [0, 90, 0]]],
      'leftUpperArm.rotation': swing(50),
    };
    const scaled = createRig([...nodes, armature], { roles: body.roles });
    const exported = await exportKeys(scaled, keys, { format: 'vrma' });
    const { animation, json } = await open(exported);
    expect(JSON.stringify([json.nodes, json.animations])).not.toContain('scale');
    expect(JSON.stringify(json.animations).match(/translation/g)).toHaveLength(1);
    expect(animation.restHipsPosition.y).toBeCloseTo(1, 6);
    expect(animation.humanoidTracks.translation.get('hips')?.values[1]).toBeCloseTo(0.9, 6);
    const arm = animation.humanoidTracks.rotation.get('leftUpperArm')?.values ?? [];
    expect(degreesBetween(arm.slice(-4), turn('z', 50))).toBeLessThan(0.1);
    expect(await validationErrors(exported.files[0].bytes)).toEqual([]);
  });

  it('has only what was keyed, and reports what it cannot store', async () => {
    const keys = { 'leftLowerArm.rotation': swing(40), 'tail.rotation': swing(20) };
    const exported = await exportKeys(rig, keys, { format: 'vrma' });
    const { humanoidTracks, expressionTracks, lookAtTrack } = (await open(exported)).animation;
    expect([...humanoidTracks.rotation.keys()]).toEqual(['leftLowerArm']);
    expect([humanoidTracks.translation.size, expressionTracks.preset.size]).toEqual([0, 0]);
    expect(lookAtTrack).toBeNull();
    expect(exported.codes).toEqual(['bones-not-carried']);
    expect(warningMessage(exported, 'bones-not-carried')).toContain('tail');
  });

  it('turns morphs into expressions and eyes into gaze', async () => {
    const keys: KeysByTrack = {
      'あ.morph': [[0, 0.75]],
      'ears.morph': [[0, 0.5]],
      'lookUp.morph': [[0, 1]],
      'leftEye.rotation': [[0, turn('y', 15)]],
    };
    const exported = await exportKeys(rig, keys, { format: 'vrma' });
    const { animation, json } = await open(exported);
    const { preset, custom } = animation.expressionTracks;
    expect([...preset, ...custom].map(([name, { values }]) => [name, values[0]])).toEqual([
      ['aa', 0.75],
      ['ears', 0.5],
    ]);
    expect(degreesBetween(animation.lookAtTrack?.values ?? [], turn('y', 15))).toBeLessThan(1e-3);
    expect(json.extensions.VRMC_vrm_animation.humanoid.humanBones).not.toHaveProperty('leftEye');
    expect(warningMessage(exported, 'morphs-not-carried')).toContain('lookUp');
  });

  it('has its expression nodes last, where UniVRM can remove them', async () => {
    const keys: KeysByTrack = { 'あ.morph': [[0, 1]], 'leftEye.rotation': [[0, turn('y', 15)]] };
    const { json } = await open(await exportKeys(rig, keys, { format: 'vrma' }));
    const { expressions, lookAt } = json.extensions.VRMC_vrm_animation;
    const last = json.nodes.length - 1;
    expect([lookAt.node, expressions.preset.aa.node]).toEqual([last - 1, last]);
  });

  it('keys a bone that no source keys, if it does not rest in the T-pose', async () => {
    const lowered = buildRig(humanoidRows());
    lowered.nodes[lowered.roles.leftUpperArm].rotation = turn('z', -35);
    const exported = await exportKeys(lowered, { 'head.rotation': swing(5) }, { format: 'vrma' });
    const { rotation } = (await open(exported)).animation.humanoidTracks;
    expect([...rotation.keys()].sort()).toEqual(['head', 'leftUpperArm']);
    expect(degreesBetween(rotation.get('leftUpperArm').values, turn('z', -35))).toBeLessThan(1e-3);
  });

  it('reports the error of a stretched limb', async () => {
    const keys: KeysByTrack = { 'leftHand.position': [[0, [0.27, 0, 0]]] };
    const exported = await exportKeys(rig, keys, { format: 'vrma' });
    expect(warningMessage(exported, 'bones-approximated')).toMatch(/20\.0 mm.*: leftHand\.$/);
    expect(exported.worstBone).toMatchObject({ name: 'leftHand', error: expect.closeTo(20, 2) });
  });

  it('lifts a character that was modelled around the origin onto the floor', async () => {
    const [, ...rows] = humanoidRows();
    const sunken = buildRig([['hips', null, [0, 0, 0]], ...rows]);
    for (const node of sunken.nodes) node.name = `my ${node.name}`;
    // Its own motion keeps it at that height, so its floor is measured at its feet.
    const rest = createWorld(sunken);
    sunken.stance = measureStance(
      sunken,
      { worlds: [rest], isStraight: true, motion: () => [rest] },
      true,
    );
    const exported = await exportKeys(
      sunken,
      { 'my hips.position': [[0, [0, -0.1, 0]]] },
      { format: 'vrma' },
    );
    const { restHipsPosition, humanoidTracks } = (await open(exported)).animation;
    expect(restHipsPosition.y).toBeGreaterThan(0.9);
    expect(humanoidTracks.translation.get('hips')?.values[1]).toBeCloseTo(
      restHipsPosition.y - 0.1,
      5,
    );
    expect(exported.worstBone?.error).toBeLessThan(0.1);
  });

  it('carries the credits', async () => {
    const credits = { title: 'Wave', authors: ['Aoi'], terms: 'CC BY 4.0' };
    const exported = await exportKeys(
      rig,
      { 'head.rotation': swing(5) },
      { format: 'vrma', credits },
    );
    expect((await open(exported)).json.asset.copyright).toMatch(/Wave.*Aoi.*CC BY 4\.0/);
  });
});

describe.skipIf(!hasCorpus)('a VRMA, as three-vrm plays it', () => {
  const GODETTE = 'models/godette/Godette_vrm_v4.vrm';
  const DANCE = 'motions/vmd/wavefile_v2.vmd';
  const EXCERPT = { format: 'vrma', start: 60, end: 64 } as const;

  const playOn = (model: string, { files }: CheckedExport) =>
    playOnVrm(corpusBytes(model), files[0]);

  it.each([
    [GODETTE, 0, 0.1],
    ['models/human-male-vrm1/human_male.vrm', 0, 0.1],
    [GODETTE, 1, 1],
  ])('on %s at a tolerance of %d mm is within %d mm', async (model, toleranceMm, boundMm) => {
    const exported = await exportCorpus(model, DANCE, { ...EXCERPT, toleranceMm });
    const { seek, point } = await playOn(model, exported);
    const { rig } = exported.evaluator;
    const body = roleEntries(rig.roles).filter(([role]) => !role.endsWith('Eye'));
    let worst = 0;
    for (let frame = 0; frame <= 120; frame++) {
      seek(frame / 30);
      const world = createWorld(rig, snapshotAt(exported.evaluator, 60 + frame / 30).pose);
      for (const [role, node] of body) {
        for (const offset of SHELL) {
          const ours = offset.clone().applyMatrix4(worldMatrix(world, node));
          worst = Math.max(worst, point(role, offset)?.distanceTo(ours) ?? Number.NaN);
        }
      }
    }
    expect(1000 * worst).toBeLessThan(boundMm);
    if (toleranceMm) expect(exported.counts[0].value).toBeLessThan(0.5 * 121 * body.length);
  });

  it('from an A-posed PMX lowers the arms that nothing keys', async () => {
    const nod = { mask: { list: ['head'] }, strips: [{ file: DANCE }] };
    const project = projectOf('models/gene/Gene_light.pmx', [nod]);
    const exported = await exportProject(project, { format: 'vrma', end: 1 });
    const { seek, point } = await playOn('models/cool-loops/cool_loops.vrm', exported);
    seek(0.5);
    const arm = point('leftLowerArm').sub(point('leftUpperArm'));
    // Gene's arms rest 34° down.
    expect(Math.abs(degreesApart(arm, new Vector3(1, 0, 0)) - 34)).toBeLessThan(5);
  });

  it("from an A-posed PMX points a VRM's limbs the same way", async () => {
    const exported = await exportCorpus('models/gene/Gene_light.pmx', DANCE, EXCERPT);
    const { seek, point } = await playOn('models/cool-loops/cool_loops.vrm', exported);
    const { evaluator } = exported;
    for (const time of [0, 1.5, 3]) {
      seek(time);
      const ours = jointsOf(evaluator.rig, snapshotAt(evaluator, 60 + time).pose);
      const theirs: Joints = Object.fromEntries(LIMBS.flat().map((role) => [role, point(role)]));
      for (const limb of LIMBS) {
        // three-vrm assumes that a model rests in an exact T-pose, but its limbs are a few degrees
        // off.
        expect(degreesApart(between(ours, ...limb), between(theirs, ...limb))).toBeLessThan(8);
      }
    }
  });
});
