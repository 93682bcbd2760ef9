import { describe, expect, it } from 'vitest';
import { runExport } from '../bake/export';
import { render } from '../base/text';
import { restoreProject } from '../project/restore';
import { type ProjectFile, rangeSchema } from '../project/schema';
import type { Clip } from '../rig/clip';
import { DEGREE, wrapAngle } from '../rig/math';
import type { Evaluator } from '../runtime/evaluator';
import { LiveCharacter } from '../runtime/live';
import { loadCharacter } from '../runtime/load';
import { buildClip, turn } from '../testing/build';
import { hasCorpus } from '../testing/corpus';
import { measureSteps } from '../testing/footprints';
import { bindAll, buildWalk, playClips, WALKER } from '../testing/gait';
import { corpusLibrary, type LayersFile } from '../testing/library';
import { snapshotAt } from '../testing/play';
import { playAsEngine } from '../testing/root-motion';
import { loadInThree } from '../testing/three-gltf';
import { film } from '../testing/transitions';
import { type PathPoints, Route } from './route';

/** From the origin along +Z, turning left about (2, 0). */
function arc(...degrees: number[]): [number, number][] {
  return degrees.map((angle) => [2 - 2 * Math.cos(angle * DEGREE), 2 * Math.sin(angle * DEGREE)]);
}
const HALF_CIRCLE = arc(0, 45, 90, 135, 180);
const offArc = ({ x, z }: { x: number; z: number }): number => Math.abs(Math.hypot(x - 2, z) - 2);
const pointAt = (path: PathPoints, metres: number) =>
  new Route(path).at({ x: 0, z: 0, heading: 0 }, metres);

describe('the curve', () => {
  it.each([[[0, 90, 180]], [[0, 20, 70, 100, 180]], [[0, 90, 180, 270, 360]]])(
    'through points at %j degrees on a circle is that circle',
    (angles) => {
      for (let metres = 0; metres < 6.2; metres += 0.23) {
        const point = pointAt(arc(...angles), metres);
        expect(offArc(point)).toBeLessThan(1e-3);
        expect(point.heading).toBeCloseTo(metres / 2, 2);
      }
    },
  );

  it('goes straight on past both ends, and ignores a repeated point', () => {
    const path = [
      [1, 1],
      [1, 1],
      [4, 5],
    ] as const;
    const heading = expect.closeTo(Math.atan2(3, 4));
    expect(pointAt(path, 10)).toEqual({ x: expect.closeTo(7), z: expect.closeTo(9), heading });
    expect(pointAt(path, -5)).toEqual({ x: expect.closeTo(-2), z: expect.closeTo(-3), heading });
    expect(pointAt(path.slice(0, 2), 2)).toEqual({ x: 1, z: 3, heading: 0 });
  });

  it.each([0.001, 0.02, 0.09])('takes a slip of %d m beside a point for that point', (slip) => {
    const path = [0, 3, 6].flatMap(
      (z): PathPoints => [
        [0, z],
        [slip, z],
      ],
    );
    for (let metres = 0; metres < 8; metres += 0.01) {
      expect(pointAt(path, metres)).toEqual({ x: 0, z: expect.closeTo(metres), heading: 0 });
    }
  });

  it('keeps every point of a path that is drawn finely', () => {
    const { x, z } = pointAt(arc(...Array.from({ length: 361 }, (_, i) => i / 4)), Math.PI + 1);
    expect([x, z]).toEqual([expect.closeTo(3, 3), expect.closeTo(2, 3)]);
  });

  it('does not swing wide on a long leg before a short one', () => {
    const { samples } = new Route([
      [0, 0],
      [0, 5],
      [0, 15],
      [1, 15],
    ]);
    expect(Math.min(...samples.map(({ x }) => x))).toBeGreaterThan(-1);
  });
});

/** A walk of two cycles, whose hips have these headings and go where they face. */
function steered(headingAt: (time: number) => number): Clip {
  const walk = buildWalk({ cycles: 2 });
  const [hips, ...legs] = walk.tracks;
  const at = [0, hips.values[1], 0];
  const times = [...hips.times];
  const positions = times.map((time, i): [number, number[]] => {
    const step = 0.9 * (time - times[Math.max(0, i - 1)]);
    at[0] += step * Math.sin(headingAt(time) * DEGREE);
    at[2] += step * Math.cos(headingAt(time) * DEGREE);
    return [time, [...at]];
  });
  const { tracks } = buildClip(WALKER, {
    'hips.position': positions,
    'hips.rotation': times.map((time) => [time, turn('y', headingAt(time))]),
  });
  return { ...walk, tracks: [...tracks, ...legs] };
}

const CLIPS = {
  walk: buildWalk(),
  quick: buildWalk({ seconds: 0.5 }),
  onSpot: buildWalk({ travelMetres: 0 }),
  eastward: steered(() => 90),
  winding: steered((time) => -40 * time),
};
const WALK = [{ strips: [{ file: 'walk', loop: -1 }] }];

function projectWith(path: unknown, layers: LayersFile, model = 'walker') {
  return restoreProject({ kasane: 2, characters: [{ model, path, layers }] } as ProjectFile);
}
const play = (layers: LayersFile): Evaluator => playClips(projectWith(HALF_CIRCLE, layers), CLIPS);

/** Where the hips are, which way they face, and how far they lean to the left. */
function bodyAt(evaluator: Evaluator, time: number) {
  const { hips, leftUpperLeg, rightUpperLeg } = film(evaluator, 1)(time);
  const left = leftUpperLeg.clone().sub(rightUpperLeg).normalize();
  return { x: hips.x, z: hips.z, heading: Math.atan2(-left.z, left.x), lean: -Math.asin(left.y) };
}

describe('a character on a path', () => {
  it.each(['walk', 'eastward', 'winding'])(
    'walks %s along it at its own speed, facing along it',
    (file) => {
      const walker = play([{ strips: [{ file, loop: -1 }] }]);
      for (const time of [5.5, 0.01, 3, 1.25]) {
        const { x, z, heading } = bodyAt(walker, time);
        const angle = (0.9 * time) / 2;
        expect(Math.hypot(x - 2 + 2 * Math.cos(angle), z - 2 * Math.sin(angle))).toBeLessThan(0.02);
        expect(Math.abs(wrapAngle(heading - angle))).toBeLessThan(1 * DEGREE);
      }
    },
  );

  it('leans into a turn as far as balances it, and goes on straight and upright past the end', () => {
    const walker = play(WALK);
    expect(bodyAt(walker, 3).lean).toBeCloseTo(Math.atan(0.9 ** 2 / 2 / 9.81), 2);
    const { x, z, lean } = bodyAt(walker, 10);
    expect([x, z, lean]).toEqual([4, 2 * Math.PI - 9, 0].map((value) => expect.closeTo(value, 2)));
  });

  it('backs along it in reverse', () => {
    const { x, z, heading } = bodyAt(
      play([{ strips: [{ file: 'walk', loop: -1, reverse: true }] }]),
      Math.PI / 0.9,
    );
    expect([x, z, heading]).toEqual([2, 2, -Math.PI / 2].map((value) => expect.closeTo(value, 2)));
  });

  it('goes at the pace that sync mixes', () => {
    const mixed = play([
      ...WALK,
      { sync: true, weight: 0.5, strips: [{ file: 'quick', loop: -1 }] },
    ]);
    expect(bodyAt(mixed, 2).heading).toBeCloseTo((3 * 0.9) / 2, 2);
  });

  it('leaves an authored strip where its clip has it, and says what does not move', () => {
    const authored = play([{ strips: [{ file: 'walk', root: 'authored' }] }]);
    expect(snapshotAt(authored, 0.5).position('hips')).toEqual(
      [0, 0.93, 0.45].map((v) => expect.closeTo(v, 5)),
    );
    const said = ({ warnings }: Evaluator) => warnings.map(({ text }) => render(text));
    expect(said(authored)).toEqual([expect.stringContaining('Nothing moves along the "path"')]);
    expect(said(play([{ strips: [{ file: 'onSpot' }] }]))).toEqual([
      expect.stringContaining('"travel"'),
    ]);
    expect(said(play(WALK))).toEqual([]);
  });

  it('is steered in live play as on the timeline', () => {
    const cues = [{ event: 1, file: 'eastward', fadeIn: 0.3, fadeOut: 0.3 }];
    const starts = [0.5, 2, 3.5, 4.4];
    const replay = play([{ ...WALK[0], cues, events: starts.map((time) => ({ time, event: 1 })) }]);
    const [character] = projectWith(HALF_CIRCLE, [{ ...WALK[0], cues }]).characters;
    const live = new LiveCharacter({ character, rig: WALKER, clipOf: bindAll(CLIPS) });
    for (const time of starts) {
      live.advance(time);
      live.fire(character.layers[0].id, 1);
    }
    live.advance(6);
    const [is, was] = [live.evaluator, replay].map((each) => bodyAt(each, 6));
    expect([is.x, is.z, is.heading]).toEqual(
      [was.x, was.z, was.heading].map((v) => expect.closeTo(v, 4)),
    );
  });

  it('exports one cycle on an arc as a loop that an engine plays round the circle', async () => {
    const evaluator = play(WALK);
    const ranges = [rangeSchema.parse({ name: 'Turn', end: 1, loop: true, root: 'node' })];
    const input = {
      evaluator,
      model: { format: 'bvh', rig: WALKER },
      durationSeconds: 1,
      fps: 30,
    };
    const { files } = await runExport(input, { format: 'glb', name: 'Take', ranges });
    const engine = playAsEngine(await loadInThree(files[0].bytes), 'Root');
    for (const laps of [1, 2, 3, 4]) {
      const { position, degrees } = engine.capsule(0, laps);
      expect(offArc({ x: position[0], z: position[2] })).toBeLessThan(0.02);
      expect(Math.abs(degrees - (laps * 0.45) / DEGREE)).toBeLessThan(0.5);
      const [before, after] = [
        engine.bone('leftFoot', 1, laps - 1),
        engine.bone('leftFoot', 0, laps),
      ];
      expect(before.distanceTo(after)).toBeLessThan(1e-3);
    }
  });

  it('refuses a path of one point, or of too many', () => {
    expect(() => projectWith([[0, 0]], WALK)).toThrow(/path/);
    expect(() => projectWith(new Array(20_001).fill([0, 0]), WALK)).toThrow(/path.*limit/);
  });

  it.skipIf(!hasCorpus)(
    'keeps pab_walk on an arc of 2 m, with its feet planted',
    { timeout: 60_000 },
    async () => {
      const layers = [{ strips: [{ file: 'motions/fbx/pab_walk.fbx', loop: -1 }] }];
      const project = projectWith(HALF_CIRCLE, layers, 'models/pab-arnaud/arnaud.fbx');
      const { evaluator } = await loadCharacter(corpusLibrary(), project);
      const shot = film(evaluator, 30);
      for (let frame = 0; frame <= 150; frame++)
        expect(offArc(shot(frame).hips)).toBeLessThan(0.02);
      const { slideMetres, contactSeconds } = measureSteps(evaluator, 5);
      expect(slideMetres).toBeLessThan(0.01);
      expect(contactSeconds).toBeGreaterThan(0.4);
    },
  );
});
