import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runExport } from '../bake/export';
import { readAsset } from '../formats/table';
import { firedUntil } from '../project/compile';
import { sampleClip } from '../rig/clip';
import { createPose } from '../rig/pose';
import { degreesBetween } from '../testing/build';
import {
  apartMm,
  boundCharacterOf,
  CUE_SETTINGS,
  cueRig,
  randomCues,
  randomEvents,
  tenths,
} from '../testing/cues';
import { projectOf } from '../testing/library';
import { compileCharacter } from './evaluator';
import { HINDSIGHT_SECONDS, LiveCharacter } from './live';

const SECONDS = 6;
const FPS = 30;

const layersWith = (settings) =>
  fc.tuple(
    ...[
      { strips: [{ clip: 'a', loop: -1 }] },
      { mask: { list: ['hips'], notlist: ['spine'] } },
      { mask: { list: ['spine'] } },
    ].map((layer) =>
      fc
        .record({ cues: randomCues(settings), events: randomEvents(SECONDS - 1) })
        .map((random) => ({ ...layer, ...random })),
    ),
  );

const poseOf = (evaluator, time) => {
  const pose = createPose(cueRig);
  evaluator.poseAt(pose, time);
  return pose;
};

function replayOf(layers) {
  const { character, rig, clipOf } = boundCharacterOf(projectOf('model', layers));
  return compileCharacter(character, rig, clipOf, firedUntil(SECONDS));
}

/** Fires the events by hand as their times come, and gives the pose at each frame. */
function playLive(layers) {
  const bound = boundCharacterOf(
    projectOf(
      'model',
      layers.map((layer) => ({ ...layer, events: [] })),
    ),
  );
  const live = new LiveCharacter(bound);
  const queue = layers
    .flatMap(({ events }, i) => events.map((e) => ({ ...e, layer: bound.character.layers[i].id })))
    .sort((a, b) => a.time - b.time);
  return Array.from({ length: SECONDS * FPS + 1 }, (_, frame) => {
    while (queue[0]?.time <= frame / FPS + 1e-9) {
      const { time, layer, event } = queue.shift();
      live.advance(time);
      poseOf(live.evaluator, time);
      live.fire(layer, event);
    }
    live.advance(frame / FPS);
    return poseOf(live.evaluator, frame / FPS);
  });
}

test('live play and replay agree within 0.1 mm, whatever the cues and events', () => {
  fc.assert(
    fc.property(layersWith(CUE_SETTINGS), (layers) => {
      const replay = replayOf(layers);
      const errors = playLive(layers).map((pose, n) => apartMm(pose, poseOf(replay, n / FPS)));
      expect(Math.max(...errors)).toBeLessThan(0.1);
    }),
    { seed: 7, numRuns: 60 },
  );
}, 120_000);

test('an exported GLB agrees with live play within 0.1 mm', async () => {
  await fc.assert(
    fc.asyncProperty(layersWith(CUE_SETTINGS), async (layers) => {
      const { files } = await runExport(
        {
          model: { format: 'bvh', rig: cueRig },
          evaluator: replayOf(layers),
          durationSeconds: SECONDS,
          fps: FPS,
        },
        { format: 'glb', name: 'Take' },
      );
      const { rig, clips } = await readAsset(files[0].bytes, files[0].name);
      const [read, same] = [createPose(rig), createPose(cueRig)];
      const errors = playLive(layers).map((pose, frame) => {
        sampleClip(read, clips[0], frame / FPS);
        for (const [node, { name }] of cueRig.nodes.entries()) {
          const from = rig.nodes.findIndex((other) => other.name === name);
          same.rotations.set(read.rotations.subarray(4 * from, 4 * from + 4), 4 * node);
          same.positions.set(read.positions.subarray(3 * from, 3 * from + 3), 3 * node);
        }
        return apartMm(pose, same);
      });
      expect(Math.max(...errors)).toBeLessThan(0.1);
    }),
    { seed: 8, numRuns: 12 },
  );
}, 120_000);

test('nothing jumps by more than the fades allow', () => {
  const SHORTEST_FADE = 0.2;
  const STEP = 1 / 240;
  const fading = {
    ...CUE_SETTINGS,
    fadeIn: tenths(2, 8),
    fadeOut: tenths(2, 8),
    blend: fc.constant('linear'),
    root: fc.constantFrom('follow', 'inPlace'),
    matchHeading: fc.constant(false),
  };
  // The clips swing 30° each way, so two are at most 85° apart, and move at most 340° a second.
  // A bone is under two layers, each with a fade in and a fade out at work. A pop is ten times this.
  const mostDegrees = (340 + (4 * 85) / SHORTEST_FADE) * STEP;
  // The fastest clip covers 3 m a second and sways 0.4; heights and sways differ by 0.2 m at most.
  const mostMetres = (3.4 + (4 * 0.2) / SHORTEST_FADE) * STEP;
  fc.assert(
    fc.property(layersWith(fading), (layers) => {
      const replay = replayOf(layers);
      let [degrees, metres] = [0, 0];
      let before = poseOf(replay, 0);
      for (let step = 1; step * STEP < SECONDS; step++) {
        const now = poseOf(replay, step * STEP);
        for (let o = 0; o < now.rotations.length; o += 4) {
          const turned = degreesBetween(before.rotations.subarray(o), now.rotations.subarray(o));
          degrees = Math.max(degrees, turned);
        }
        const moved = [0, 1, 2].map((k) => now.positions[k] - before.positions[k]);
        metres = Math.max(metres, Math.hypot(...moved));
        before = now;
      }
      expect(degrees).toBeLessThan(mostDegrees);
      expect(metres).toBeLessThan(mostMetres);
    }),
    { seed: 9, numRuns: 30 },
  );
}, 120_000);

test('after an hour of events it holds only the last few, and stands where a replay does', () => {
  const cues = ['a', 'b', 'c'].map((clip, i) => ({
    event: i + 1,
    clip,
    fadeIn: 0.3,
    fadeOut: 0.2,
    matchHeading: true,
    blend: i === 2 ? 'inertial' : 'linear',
  }));
  const events = [];
  for (let n = 0, time = 0.5; time < 3600; n++, time += 0.1 + ((n * 7) % 19) / 10) {
    events.push({ time, event: (n * n + (n >> 2)) % 4 });
  }
  const idle = { strips: [{ clip: 'a', loop: -1, root: 'inPlace' }] };
  const live = new LiveCharacter(boundCharacterOf(projectOf('model', [idle, { cues }])));
  let mostStrips = 0;
  for (const { time, event } of events) {
    live.advance(time);
    live.fire(live.bound.character.layers[1].id, event);
    mostStrips = Math.max(mostStrips, live.evaluator.compiled.layers[1].strips.length);
  }
  expect(mostStrips).toBeLessThan(10);
  const replay = replayOf([idle, { cues, events }]);
  for (const time of [live.time, live.time - HINDSIGHT_SECONDS]) {
    expect(apartMm(poseOf(live.evaluator, time), poseOf(replay, time))).toBeLessThan(0.1);
  }
  const [x, , z] = poseOf(replay, live.time).positions;
  expect(Math.hypot(x, z)).toBeGreaterThan(1);
}, 120_000);
