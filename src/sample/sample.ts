import { writeMannequin } from './files/vrm';
import { writeMotion } from './files/vrma';
import { run, walk } from './motion/gait';
import { aim, bow, idle, wave } from './motion/gestures';
import type { ProceduralMotion } from './motion/posture';

const MODEL = 'mannequin.vrm';
const MOTIONS = [idle, walk, run, wave, aim, bow];
const FPS = 30;
const WINDOW_SECONDS = 0.6;

/** Every file of the sample, by name. The same code always gives the same bytes. */
export async function sampleFiles(): Promise<Map<string, Uint8Array>> {
  const files = new Map([[MODEL, await writeMannequin()]]);
  for (const motion of MOTIONS) files.set(fileOf(motion), writeMotion(motion));
  const library = Object.fromEntries([...files.keys()].map((file) => [file, {}]));
  for (const [stem, { name, layers, more }] of Object.entries(PROJECTS)) {
    const characters = [
      { name: 'Mannequin', model: MODEL, layers: layers(), blink: true, ...more?.character },
    ];
    const json = JSON.stringify(
      { kasane: 2, name, fps: FPS, files: library, characters, ...more?.project },
      null,
      2,
    );
    files.set(`${stem}.kasane.json`, new TextEncoder().encode(`${json}\n`));
  }
  return files;
}

interface SampleProject {
  name: string;
  layers(): object[];
  more?: { character: object; project: object };
}

/** Looks at the camera while it waves. The audience sits where the editor's view starts. */
const GLANCE = {
  character: {
    looks: [{ at: 'camera', start: 1, end: 3.6, fadeIn: 0.5, fadeOut: 0.6, head: 0.7 }],
  },
  project: { stage: { audience: { azimuth: 27, elevation: 4 } } },
};

/** The first opens on a first visit. Each of the others shows one feature. */
const PROJECTS: Record<string, SampleProject> = {
  sample: { name: 'Sample', layers: overview, more: GLANCE },
  crossfade: { name: 'Crossfade', layers: crossfade },
  masked: { name: 'Masked layer', layers: masked },
  live: { name: 'Live cues', layers: live },
};

const WAVING_ARM = { list: ['rightShoulder'], face: true };
const UPPER_BODY = { list: ['spine'] };

/** Waves while it goes from a walk to a run. */
function overview(): object[] {
  const greeting = { ...strip(wave, 0.6, 4.2), fadeIn: 0.5, fadeOut: 0.6 };
  return [...crossfade(), { name: 'Wave', mask: WAVING_ARM, strips: [greeting] }];
}

/** Walks, runs, and walks again, ending on the step with which it began. */
function crossfade(): object[] {
  const runStart = startInStep(walk, 2, run);
  const walkStart = runStart + startInStep(run, 5, walk);
  const end = walkStart + 2 * walk.seconds;
  const strips = [
    strip(walk, 0, runStart + WINDOW_SECONDS),
    { ...strip(run, runStart, walkStart + WINDOW_SECONDS), ...easeFrom(walk, run) },
    { ...strip(walk, walkStart, end), ...easeFrom(run, walk), clamp: true },
  ];
  return [{ name: 'Base', strips: strips.map((each) => ({ ...each, plantFeet: true })) }];
}

/** Runs with the legs, and aims with the upper body. */
function masked(): object[] {
  const end = 8 * run.seconds;
  const aiming = { ...strip(aim, 0.8, end - 0.6), fadeIn: 0.4, fadeOut: 0.4 };
  return [
    { name: 'Base', strips: [{ ...strip(run, 0, end), clamp: true }] },
    { name: 'Aim', mask: UPPER_BODY, space: 'model', strips: [aiming] },
  ];
}

/** Idles, with a pad of cues for the whole body and another for the upper body over it. */
function live(): object[] {
  const cue = (event: number, motion: ProceduralMotion, more: object = {}): object => ({
    event,
    key: String(event),
    file: fileOf(motion),
    fadeIn: 0.3,
    fadeOut: 0.3,
    ...more,
  });
  const moves = [cue(1, walk, { loop: -1 }), cue(2, run, { loop: 5, next: 1 }), cue(3, bow)];
  const gestures = [cue(4, wave), cue(5, aim, { loop: -1 })];
  return [
    { name: 'Idle', strips: [{ file: fileOf(idle), loop: -1 }] },
    { name: 'Moves', cues: moves },
    { name: 'Gestures', mask: UPPER_BODY, cues: gestures },
  ];
}

/**
 * The frame, about `cycles` into `from`, on which `to` should start. Their cadences differ, so
 * their phases are matched in the middle of the window, where each has half the weight.
 */
function startInStep(from: ProceduralMotion, cycles: number, to: ProceduralMotion): number {
  const half = WINDOW_SECONDS / 2;
  return Math.round(((cycles + half / to.seconds) * from.seconds - half) * FPS) / FPS;
}

/** A blend window in which two gaits share one cadence. */
function easeFrom(from: ProceduralMotion, to: ProceduralMotion): object {
  return { blend: 'ease', pace: Number((from.seconds / to.seconds).toFixed(3)) };
}

function strip(motion: ProceduralMotion, start: number, end: number): object {
  const tidy = (value: number): number => Number(value.toFixed(7));
  return { file: fileOf(motion), start: tidy(start), loop: tidy((end - start) / motion.seconds) };
}

function fileOf({ name }: ProceduralMotion): string {
  return `${name.toLowerCase()}.vrma`;
}
