import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { restoreProject } from '../project/restore';
import type { Vec3 } from '../rig/math';
import type { Evaluator } from '../runtime/evaluator';
import { loadCharacter } from '../runtime/load';
import { inventoryOf } from '../runtime/physics';
import { buildClip } from '../testing/build';
import { hasCorpus } from '../testing/corpus';
import { corpusLibrary, type LayersFile } from '../testing/library';
import { type CharacterFile, evaluatorOf, pendulum } from '../testing/physics';
import { ResumableRun } from './resumable-run';
import { type RunOptions, SimulationRun } from './run';
import { BRIEF_WARM_UP, createSimulation, type Simulation } from './simulation';

const OPTIONS: RunOptions = { fromSeconds: 0, warmUp: BRIEF_WARM_UP };

async function simulationOf(evaluator: Evaluator): Promise<Simulation> {
  const simulation = await createSimulation(inventoryOf(evaluator));
  onTestFinished(() => simulation.dispose());
  return simulation;
}

/** Keeps a run's frames, as the page does, and counts the steps that it simulates. */
class Viewer {
  readonly run: ResumableRun;
  private readonly frames: Float32Array[] = [];
  private steps = 0;

  constructor(
    readonly simulation: Simulation,
    first: Evaluator,
    checkpointBytes = Infinity,
  ) {
    const step = simulation.step.bind(simulation);
    simulation.step = (isCut) => {
      this.steps++;
      step(isCut);
    };
    this.run = new ResumableRun(simulation, first, OPTIONS);
    this.run.checkpoints.limit(checkpointBytes);
  }

  /** Follows a character up to `count` frames, and says how many steps that took. */
  play(character: Evaluator, count: number): number {
    const { run, frames } = this;
    this.steps = 0;
    run.follow(character);
    while (run.count < count) {
      const frame = run.next();
      if (frame) frames.splice(run.count - 1, Infinity, frame.slice());
    }
    return this.steps;
  }

  /** The first frame that a run from the start does not give bit for bit, or -1. */
  firstWrong(fresh: Simulation, character: Evaluator): number {
    const run = new SimulationRun(fresh, character, OPTIONS);
    const bytes = ({ buffer }: Float32Array): Buffer => Buffer.from(buffer);
    return this.frames
      .slice(0, this.run.count)
      .findIndex((frame) => !bytes(frame).equals(bytes(run.next())));
  }
}

describe
  .skipIf(!hasCorpus)
  .each(['models/gene/Gene_light.pmx', 'models/godette/Godette_vrm_v4.vrm'])(
  'a run on %s',
  (model) => {
    const FRAMES = 280;
    const file = 'motions/vmd/wavefile_v2.vmd';
    const dance = { file, in: 20, out: 26, root: 'authored' as const };
    const until = (end: number): typeof dance => ({ ...dance, out: dance.in + end });
    const later = (start: number): typeof dance & { start: number } => ({
      file,
      in: 50,
      out: 54,
      root: 'authored',
      start,
    });
    const over = (strip: object): LayersFile => [
      { strips: [dance] },
      { strips: [{ ...later(0), ...strip }] },
    ];

    /** Each changes the dance from about a time on, though some reach back from there. */
    const EDITS: Record<string, (at: number) => CharacterFile> = {
      none: () => ({}),
      trim: (at) => ({ layers: [{ strips: [until(at)] }] }),
      cut: (at) => ({ layers: [{ strips: [until(at), later(at)] }] }),
      window: (at) => ({
        layers: [{ strips: [until(at), { ...later(at - 0.5), blend: 'inertial' }] }],
      }),
      layer: (start) => ({ layers: over({ start, fadeIn: 0.3 }) }),
      blip: (start) => ({ layers: over({ start, out: 50.02 }) }),
      planting: (start) => ({ layers: over({ start, plantFeet: true }) }),
      switch: (start) => ({
        layers: over({ start, in: 20 + start, out: 20.5 + start, physics: false }),
      }),
      platform: (start) => ({ layers: over({ start, place: { position: [3, 1, 0] } }) }),
      pin: (start) => ({ pins: [{ bone: 'leftHand', start, end: start + 1 }] }),
      gravity: (at) => ({ gravity: at }),
    };

    async function load(character: CharacterFile): Promise<Evaluator> {
      const characters = [{ model, layers: [{ strips: [dance] }], ...character }];
      return (await loadCharacter(corpusLibrary(), restoreProject({ kasane: 1, characters })))
        .evaluator;
    }

    it('gives the bits of a fresh run after any edits, even ones that interrupt it', async () => {
      const first = await load({});
      const [viewer, fresh] = [
        new Viewer(await simulationOf(first), first),
        await simulationOf(first),
      ];
      const time = fc.integer({ min: 60, max: FRAMES }).map((step) => step / 60);
      const edit = fc.tuple(fc.constantFrom(...Object.keys(EDITS)), time);
      // One run lives through them all, as in a long session.
      const check = async ([name, at]: [string, number]): Promise<void> => {
        const edited = await load(EDITS[name](at));
        viewer.play(edited, FRAMES);
        expect(viewer.firstWrong(fresh, edited), name).toBe(-1);
      };
      for (const [i, name] of Object.keys(EDITS).entries()) await check([name, 2.2 + 0.2 * i]);
      const property = fc.asyncProperty(edit, fc.nat(FRAMES), edit, async (early, count, late) => {
        viewer.play(await load(EDITS[early[0]](early[1])), count);
        await check(late);
      });
      await fc.assert(property, { numRuns: 4, endOnFailure: true });
    });

    it('simulates only from the checkpoint before an edit', async () => {
      const first = await load({});
      const viewer = new Viewer(await simulationOf(first), first);
      viewer.play(first, FRAMES);
      for (const name of ['trim', 'cut', 'layer', 'pin', 'none']) {
        expect(viewer.play(await load(EDITS[name](4.5)), FRAMES), name).toBe(FRAMES - 4 * 60);
      }
      expect(viewer.play(await load({}), FRAMES)).toBe(0);
    });
  },
);

describe('a run on a pendulum', () => {
  const rig = pendulum();
  const FRAMES = 60 * 60;
  /** Its root sways for a minute, and from `changeSeconds` on it is at `x`. */
  function swaying(changeSeconds: number, x: number): Evaluator {
    const keys = Array.from({ length: 61 }, (_, t): [number, Vec3] => [
      t,
      [t > changeSeconds ? x : t % 2, 20, 0],
    ]);
    const layers = [{ strips: [{ root: 'authored' as const }] }];
    return evaluatorOf(rig, { '': buildClip(rig, { 'root.position': keys }) }, { layers });
  }

  it.each([0, 300_000])(
    'keeps its checkpoints within %i bytes, and is still exact',
    async (most) => {
      const [first, edited] = [swaying(60, 0), swaying(50, 5)];
      const viewer = new Viewer(await simulationOf(first), first, most);
      for (let count = 0; count <= FRAMES; count += 600) {
        viewer.play(first, count);
        expect(viewer.run.checkpoints.bytes).toBeLessThanOrEqual(most);
      }
      const steps = viewer.play(edited, FRAMES);
      // With room for all, it would go on from 50 s.
      expect(steps).toBeGreaterThan(FRAMES / 6);
      expect(steps < FRAMES / 2).toBe(most > 0);
      expect(viewer.firstWrong(await simulationOf(first), edited)).toBe(-1);
    },
  );

  it('comes back from a blow-up that an edit has removed', async () => {
    const [wild, calm] = [swaying(5, 1e30), swaying(5, 2)];
    const viewer = new Viewer(await simulationOf(wild), wild);
    viewer.play(wild, 600);
    expect(viewer.simulation.warnings).not.toEqual([]);
    expect(viewer.play(calm, 600)).toBe(600 - 4 * 60);
    expect(viewer.simulation.warnings).toEqual([]);
    expect(viewer.firstWrong(await simulationOf(calm), calm)).toBe(-1);
  });
});
