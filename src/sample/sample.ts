import { writeMannequin } from './files/vrm';
import { writeMotion } from './files/vrma';
import { run, walk } from './motion/gait';
import { aim, bow, idle, wave } from './motion/gestures';
import type { Motion } from './motion/posture';

const MODEL = 'mannequin.vrm';
const MOTIONS = [idle, walk, run, wave, aim, bow];
const FPS = 30;
const WINDOW_SECONDS = 0.6;

/** Every file of the sample, by name. The same code always gives the same bytes. */
export async function sampleFiles(): Promise<Map<string, Uint8Array>> {
  const files = new Map([[MODEL, await writeMannequin()]]);
  for (const motion of MOTIONS) files.set(fileOf(motion), writeMotion(motion));
  const project = JSON.stringify(sampleProject([...files.keys()]), null, 2);
  return files.set('sample.kasane.json', new TextEncoder().encode(`${project}\n`));
}

/** Walks, runs while waving, and walks again, ending on the step with which it began. */
function sampleProject(files: string[]): object {
  const runStart = startInStep(walk, 2, run);
  const walkStart = runStart + startInStep(run, 5, walk);
  const end = walkStart + 2 * walk.seconds;
  const base = [
    strip(walk, 0, runStart + WINDOW_SECONDS),
    { ...strip(run, runStart, walkStart + WINDOW_SECONDS), blend: 'ease' },
    { ...strip(walk, walkStart, end), blend: 'ease', clamp: true },
  ];
  const greeting = { ...strip(wave, 0.6, 4.2), fadeIn: 0.5, fadeOut: 0.6 };
  const layers = [
    { name: 'Base', strips: base },
    { name: 'Wave', mask: { list: ['rightShoulder'], face: true }, strips: [greeting] },
  ];
  return {
    kasane: 1,
    name: 'Sample',
    fps: FPS,
    files: Object.fromEntries(files.map((file) => [file, {}])),
    characters: [{ name: 'Mannequin', model: MODEL, layers }],
  };
}

/**
 * The frame, about `cycles` into `from`, on which `to` should start. Their cadences differ, so
 * they are put exactly in step in the middle of the window, where each counts for half.
 */
function startInStep(from: Motion, cycles: number, to: Motion): number {
  const half = WINDOW_SECONDS / 2;
  return Math.round(((cycles + half / to.seconds) * from.seconds - half) * FPS) / FPS;
}

function strip(motion: Motion, start: number, end: number): object {
  const tidy = (value: number): number => Number(value.toFixed(7));
  return { file: fileOf(motion), start: tidy(start), loop: tidy((end - start) / motion.seconds) };
}

function fileOf({ name }: Motion): string {
  return `${name.toLowerCase()}.vrma`;
}
