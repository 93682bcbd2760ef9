import { beforeAll, describe, expect, it } from 'vitest';
import { legGoals } from '../../rig/mmd/goals';
import { isWithin } from '../../rig/rig';
import { createWorld, worldPosition } from '../../rig/world';
import { type BabylonFrame, loadInBabylon } from '../../testing/babylon-player';
import { hasCorpus } from '../../testing/corpus';
import {
  type CheckedExport,
  corpusBytes,
  exportCorpus,
  pointOf,
  SHELL,
} from '../../testing/exports';
import { between, degreesApart, jointsOf } from '../../testing/likeness';
import { snapshotAt } from '../../testing/play';

const GENE = 'models/gene/Gene_light.pmx';
const MIKU = 'models/appearance-miku/Appearance Miku_BDEF_mod-v04.pmx';
const DANCE = 'motions/vmd/wavefile_v2.vmd';
const MOCAP = 'motions/bvh/cmu_12_01_walk.bvh';
const ANKLES = ['左足首', '右足首'];

describe.skipIf(!hasCorpus)("exports in babylon-mmd's runtime", () => {
  const players = new Map<string, Awaited<ReturnType<typeof loadInBabylon>>>();
  beforeAll(async () => {
    for (const model of [GENE, MIKU]) players.set(model, await loadInBabylon(corpusBytes(model)));
  });
  const open = (
    model: string,
    { files }: CheckedExport,
  ): Promise<(frame: number) => BabylonFrame> =>
    (players.get(model) ?? expect.unreachable())(files[0]);

  /**
   * The largest error on any frame, 3 cm from the bones in `names` (default: all but leg goals).
   */
  async function worstMm(
    model: string,
    exported: CheckedExport,
    [start, frames]: [seconds: number, frames: number],
    names = bodyBones(exported),
  ): Promise<number> {
    const seek = await open(model, exported);
    let worst = 0;
    for (let frame = 0; frame < frames; frame++) {
      const [ours, theirs] = [snapshotAt(exported.evaluator, start + frame / 30), seek(frame)];
      for (const name of names) {
        for (const offset of SHELL) {
          worst = Math.max(
            worst,
            theirs.point(name, offset).distanceTo(pointOf(ours, name, offset)),
          );
        }
      }
    }
    return 1000 * worst;
  }

  function bodyBones({ evaluator: { rig } }: CheckedExport): string[] {
    const goals = legGoals(rig).flatMap(({ node, handles }) => [node, ...handles]);
    const body = rig.bones.filter((node) => !goals.some((goal) => isWithin(rig, node, goal)));
    // A counterweight that hangs metres below the floor magnifies Babylon's own float32 rounding.
    const rest = createWorld(rig);
    const visible = body.filter((node) => worldPosition(rest, node).y > -1);
    return visible.map((node) => rig.nodes[node].name);
  }

  const EXCERPT = { start: 60, end: 66 };

  it.each([GENE, MIKU])('a dance on %s is within 0.1 mm, unreduced', async (model) => {
    const exported = await exportCorpus(model, DANCE, { format: 'vmd', ...EXCERPT });
    expect(exported.codes).toEqual([]);
    expect(await worstMm(model, exported, [60, 181])).toBeLessThan(0.1);
  });

  it.each(['ik', 'rotations'] as const)(
    'a dance reduced to 1 mm, with legs as %s, is within 1 mm',
    async (legs) => {
      const whole = await exportCorpus(MIKU, DANCE, { format: 'vmd', legs, ...EXCERPT });
      const exported = await exportCorpus(MIKU, DANCE, {
        format: 'vmd',
        legs,
        toleranceMm: 1,
        ...EXCERPT,
      });
      expect(exported.counts[0].value).toBeLessThan(0.8 * whole.counts[0].value);
      expect(exported.worstBone?.error).toBeLessThan(1);
      expect(await worstMm(MIKU, exported, [60, 181])).toBeLessThan(1);
    },
  );

  it('mocap is exact as rotations, and keeps its ankles within 5 mm under foot IK', async () => {
    const rotations = await exportCorpus(MIKU, MOCAP, { format: 'vmd', legs: 'rotations' });
    expect(await worstMm(MIKU, rotations, [0, 130])).toBeLessThan(0.1);
    const ik = await exportCorpus(MIKU, MOCAP, { format: 'vmd' });
    expect(await worstMm(MIKU, ik, [0, 130], ANKLES)).toBeLessThan(5);
  });

  it('morphs keep their weights', async () => {
    const exported = await exportCorpus(GENE, 'motions/vmd/gene_02_laugh.vmd', { format: 'vmd' });
    const [ours, theirs] = [snapshotAt(exported.evaluator, 2), (await open(GENE, exported))(60)];
    const shown = exported.evaluator.rig.morphs.filter(({ name }) => ours.morph(name) > 0.1);
    expect(shown.length).toBeGreaterThan(0);
    for (const { name } of shown) expect(theirs.weight(name)).toBeCloseTo(ours.morph(name), 5);
  });

  it('a VPD holds the frame that it was asked for', async () => {
    const exported = await exportCorpus(GENE, DANCE, { format: 'vpd', start: 62.5 });
    expect(await worstMm(GENE, exported, [62.5, 1])).toBeLessThan(0.1);
  });

  it('a VPD with legs as rotations keeps its pose, though it cannot switch IK off', async () => {
    const exported = await exportCorpus(MIKU, MOCAP, {
      format: 'vpd',
      legs: 'rotations',
      start: 1,
    });
    expect(await worstMm(MIKU, exported, [1, 1])).toBeLessThan(0.1);
  });

  it("a VRM's motion points a PMX's arms the same way", async () => {
    const exported = await exportCorpus('models/cool-loops/cool_loops.vrm', MOCAP, {
      format: 'vmd',
    });
    const seek = await open(MIKU, exported);
    for (const frame of [10, 50, 90]) {
      const ours = jointsOf(
        exported.evaluator.rig,
        snapshotAt(exported.evaluator, frame / 30).pose,
      );
      const [arm, elbow, wrist] = ['左腕', '左ひじ', '左手首'].map((name) =>
        seek(frame).point(name),
      );
      const forearm = wrist.sub(elbow);
      // Models differ by a few degrees in how far their arms hang at rest.
      expect(
        degreesApart(elbow.sub(arm), between(ours, 'leftUpperArm', 'leftLowerArm')),
      ).toBeLessThan(8);
      expect(degreesApart(forearm, between(ours, 'leftLowerArm', 'leftHand'))).toBeLessThan(8);
    }
  });
});
