import { Vector3 } from 'three';
import { render } from '../base/text';
import { contactsOf } from '../bind/feet/contacts';
import { legsOf } from '../bind/feet/legs';
import type { PlannedStrip } from '../blend/plan';
import { clipTime, takeover } from '../blend/timing';
import { applyJoin } from '../project/edits/apply-join';
import { replaceStrips } from '../project/edits/edit-layers';
import { updateStrips } from '../project/edits/strips';
import type { Project, Strip } from '../project/schema';
import { intervalAt } from '../rig/contacts';
import { FOOT_PARTS } from '../rig/legs';
import { createPose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { roleEntries } from '../rig/roles';
import { createWorld, updateWorld, worldPosition, worldRotation } from '../rig/world';
import { adviseLoop } from '../runtime/advice';
import type { Evaluator } from '../runtime/evaluator';
import { adviseJoin } from '../runtime/join-advice';
import { loadCharacter } from '../runtime/load';
import { findClip } from '../runtime/summary';
import { corpusLibrary, projectOf } from './library';

/** Real joins, measured on finished poses by code that shares nothing with the search or the lane. */

const QUATERNIUS = 'models/quaternius-ual/AnimationLibrary_Godot_Standard.gltf';
const CMU_WALK = 'motions/bvh/cmu_12_01_walk.bvh';

export const VRM = 'models/cool-loops/cool_loops.vrm';
export const PMX = 'models/gene/Gene_light.pmx';

export interface Pair {
  name: string;
  /** The rig that the first clip was made on, or for. */
  own: string;
  strips: [Partial<Strip>, Partial<Strip>];
}

const inPlace = { travel: true, loop: 3 };

export const PAIRS: Pair[] = [
  {
    name: 'pab_walk → pab_run',
    own: 'models/pab-arnaud/arnaud.fbx',
    strips: [
      { file: 'motions/fbx/pab_walk.fbx', loop: 3 },
      { file: 'motions/fbx/pab_run.fbx', loop: 3 },
    ],
  },
  {
    name: 'cmu_12_01_walk → Bandai walk',
    own: CMU_WALK,
    strips: [
      { file: CMU_WALK },
      { file: 'motions/bvh/bandai_dataset-1_walk_normal_001.bvh', matchHeading: true },
    ],
  },
  {
    name: 'Walk_Loop → Jog_Fwd_Loop',
    own: QUATERNIUS,
    strips: [
      { file: QUATERNIUS, clip: 'Walk_Loop', ...inPlace },
      { file: QUATERNIUS, clip: 'Jog_Fwd_Loop', ...inPlace },
    ],
  },
  {
    name: 'walk_A01 → run_H01',
    own: 'models/appearance-miku/Appearance Miku_BDEF_mod-v04.pmx',
    strips: [
      { file: 'motions/vmd/walk_A01_f0-40_s9.85.vmd', ...inPlace },
      { file: 'motions/vmd/run_H01_f0-24.vmd', ...inPlace },
    ],
  },
];

/** With no links, a join has no need of lengths. */
export const NO_LINKS = { clipSeconds: () => 0, media: { files: {}, sounds: {} } };

const FPS = 30;
const PLAIN_WINDOW_SECONDS = 0.5;
/** Planting eases in and out around a window, so acceleration is measured this far beyond it too. */
const MARGIN_SECONDS = 0.2;

export interface Figures {
  windowSeconds: number;
  /** How many contacts fall in the window, wholly or in part. */
  contacts: number;
  /** The most that a heel or a ball moves over the ground in one contact: inside the window, and anywhere. */
  windowSlideMetres: number;
  slideMetres: number;
  sinkMetres: number;
  /** The most that a joint accelerates, over its own peak in the two clips. */
  acceleration: number;
  acceleratesMost: string;
  /** The furthest that ground speed is outside the two clips' speeds, as a share of the nearer. */
  speedError: number;
  /** The most that a thigh or a shin differs from its length in the clips alone. */
  stretchMetres: number;
}

/** The pair with a plain `linear` window and an `offset` root, past any calibration frame. */
export async function plainJoin(model: string, { strips }: Pair): Promise<Project> {
  const [a, b] = await Promise.all(
    strips.map(async (strip) => {
      const { summary } = await corpusLibrary().load(strip.file ?? model);
      const { calibrationSeconds = 0, durationSeconds = 0 } = findClip(summary, strip.clip) ?? {};
      const seconds = (durationSeconds - calibrationSeconds) * (strip.loop ?? 1);
      return { strip: { ...strip, in: calibrationSeconds }, seconds };
    }),
  );
  const start = Math.floor((a.seconds - PLAIN_WINDOW_SECONDS) * FPS + 1e-3) / FPS;
  // An `offset` loop starts over with each pass, so the plain result has one.
  return projectOf(model, [{ strips: [a.strip, { ...b.strip, start, root: 'offset', loop: 1 }] }]);
}

/** The plain window as it stands, with a `follow` root and planted feet. */
export function plantedJoin(plain: Project, pair: Pair): Project {
  const [a, b] = plain.characters[0].layers[0].strips;
  const followed = updateStrips(plain, [b.id], { root: 'follow', loop: pair.strips[1].loop ?? 1 });
  return updateStrips(followed, [a.id, b.id], { plantFeet: true });
}

/** What Smart join offers first. */
export async function smartJoin(plain: Project, pair: Pair): Promise<Project> {
  const [, { id }] = plain.characters[0].layers[0].strips;
  const project = updateStrips(plain, [id], { loop: pair.strips[1].loop ?? 1 });
  const found = await adviseJoin(corpusLibrary(), project, id);
  if ('refusal' in found) throw new Error(render(found.refusal));
  return applyJoin(project, found.options[0], NO_LINKS);
}

/** Measures a project of two strips at 30 frames a second. */
export async function measureJoin(project: Project): Promise<Figures> {
  const { evaluator } = await loadCharacter(corpusLibrary(), project);
  const { rig } = evaluator;
  const [a, b] = evaluator.compiled.layers[0].strips;
  const frames = (from: number, to: number): number[] => {
    const first = Math.ceil(from * FPS - 1e-4);
    return Array.from({ length: Math.floor(to * FPS + 1e-4) - first + 1 }, (_, i) => first + i);
  };
  const joined = film(evaluator);
  const alone = await Promise.all(
    project.characters[0].layers[0].strips.map(async (strip) => {
      const only = replaceStrips(project, () => [{ ...strip, plantFeet: false, root: 'follow' }]);
      return film((await loadCharacter(corpusLibrary(), only)).evaluator);
    }),
  );
  const window = frames(b.start, b.windowEnd);
  const contacts = (all: number[]): Vector3[][] => contactPaths(rig, a, b, all, joined);
  const slide = (paths: Vector3[][]): number =>
    Math.max(0, ...paths.flatMap((path) => path.map((point) => groundDistance(point, path[0]))));

  const roles = roleEntries(rig.roles).map(([role]) => role);
  const peak = (shot: Film, all: number[], role: string): number =>
    Math.max(...all.slice(1, -1).map((n) => kink(shot, n, role)));
  const around = frames(
    Math.max(a.start, b.start - MARGIN_SECONDS),
    Math.min(b.playEnd, b.windowEnd + MARGIN_SECONDS),
  );
  const ratios = roles.map((role) => {
    const own = [a, b].map((strip, i) => peak(alone[i], frames(strip.start, strip.playEnd), role));
    return peak(joined, around, role) / Math.max(...own);
  });
  const speed = (shot: Film, n: number): number =>
    shot(n)
      .hips.clone()
      .sub(shot(n - 1).hips)
      .setY(0)
      .length();
  const speedErrors = window.slice(1).map((n) => {
    const own = alone.map((shot) => speed(shot, n));
    return Math.max(
      speed(joined, n) / Math.max(...own) - 1,
      1 - speed(joined, n) / Math.min(...own),
    );
  });
  const bones = ['left', 'right'].flatMap((side) => [
    [`${side}UpperLeg`, `${side}LowerLeg`],
    [`${side}LowerLeg`, `${side}Foot`],
  ]);
  const stretches = window.flatMap((n) =>
    bones.map(([top, end]) => {
      const [shown, ...own] = [joined, ...alone].map((shot) =>
        shot(n)[top].distanceTo(shot(n)[end]),
      );
      return Math.max(shown - Math.max(...own), Math.min(...own) - shown);
    }),
  );
  const everywhere = contacts(frames(a.start, b.playEnd));
  return {
    windowSeconds: b.windowEnd - b.start,
    contacts: contacts(window).filter((path) => path.length > 1).length,
    windowSlideMetres: slide(contacts(window)),
    slideMetres: slide(everywhere),
    sinkMetres: Math.max(0, ...everywhere.flat().map(({ y }) => -y)),
    acceleration: Math.max(...ratios),
    acceleratesMost: roles[ratios.indexOf(Math.max(...ratios))],
    speedError: Math.max(0, ...speedErrors),
    stretchMetres: Math.max(0, ...stretches),
  };
}

/**
 * The most that planting adds to a knee's kink, in metres: the length of the second difference of
 * its position at 30 frames a second, on the frames and halfway between them.
 */
export async function addedKink(project: Project): Promise<number> {
  const ids = project.characters[0].layers[0].strips.map(({ id }) => id);
  const [planted, loose] = await Promise.all(
    [true, false].map((plantFeet) =>
      loadCharacter(corpusLibrary(), updateStrips(project, ids, { plantFeet })),
    ),
  );
  const [shot, own] = [planted, loose].map(({ evaluator }) => film(evaluator, 2 * FPS));
  return addedKinkBetween(shot, own, planted.durationSeconds);
}

/** Likewise for two films at 60 frames a second. */
export function addedKinkBetween(planted: Film, loose: Film, seconds: number): number {
  let most = 0;
  for (let n = 2; n + 2 < seconds * 2 * FPS; n++) {
    for (const knee of ['leftLowerLeg', 'rightLowerLeg']) {
      most = Math.max(most, kink(planted, n, knee, 2) - kink(loose, n, knee, 2));
    }
  }
  return most;
}

export function groundDistance(a: Vector3, b: Vector3): number {
  return Math.hypot(a.x - b.x, a.z - b.z);
}

function kink(shot: Film, frame: number, role: string, step = 1): number {
  const [before, now, after] = [frame - step, frame, frame + step].map((n) => shot(n)[role]);
  return before.clone().add(after).addScaledVector(now, -2).length();
}

/** By frame: where each role is, and `left0` to `right1`, the heels and balls above their floor. */
export type Film = (frame: number) => Record<string, Vector3>;

export function film({ rig, poseAt }: Evaluator, fps = FPS): Film {
  const pose = createPose(rig);
  const world = createWorld(rig);
  const known = new Map<number, Record<string, Vector3>>();
  const snapshotAt = (frame: number): Record<string, Vector3> => {
    poseAt(pose, frame / fps);
    updateWorld(world, rig, pose);
    const points: Record<string, Vector3> = {};
    for (const [role, node] of roleEntries(rig.roles)) points[role] = worldPosition(world, node);
    for (const { side, ankle, toBall, floor } of legsOf(rig)?.both ?? []) {
      const ball = new Vector3(...toBall).applyQuaternion(worldRotation(world, ankle));
      for (const part of FOOT_PARTS) {
        const point = worldPosition(world, ankle).addScaledVector(ball, part);
        points[`${side}${part}`] = point.setY(point.y - floor[part]);
      }
    }
    return points;
  };
  return (frame) => known.get(frame) ?? known.set(frame, snapshotAt(frame)).get(frame) ?? {};
}

/** The path of each heel and ball through each of its contacts. The clip with more say has the word. */
function contactPaths(
  rig: Rig,
  a: PlannedStrip,
  b: PlannedStrip,
  frames: number[],
  shot: Film,
): Vector3[][] {
  return ['left', 'right'].flatMap((side, foot) =>
    FOOT_PARTS.flatMap((part) => {
      const paths: Vector3[][] = [[]];
      for (const frame of frames) {
        const time = frame / FPS;
        const strip = time > b.start && takeover(b, time) > 0.5 ? b : a;
        const intervals = contactsOf(rig, strip.clip)?.feet[foot].parts[part] ?? [];
        if (intervalAt(intervals, clipTime(strip, time)))
          paths.at(-1)?.push(shot(frame)[`${side}${part}`]);
        else paths.push([]);
      }
      return paths.filter((path) => path.length > 0);
    }),
  );
}

export const LOOPS = ['motions/vrma/idle_loop.vrma', CMU_WALK];

/** The furthest that any joint moves in the frame before a seam, across it and after it, in metres. */
type SeamSteps = [before: number, across: number, after: number];

/** A whole clip looped as it is, past any calibration frame, and then after Make loop. */
export async function measureLoop(
  model: string,
  file: string,
): Promise<Record<'plain' | 'made', SeamSteps>> {
  const [{ calibrationSeconds }] = (await corpusLibrary().load(file)).summary.clips;
  const plain = projectOf(model, [{ strips: [{ file, in: calibrationSeconds, loop: -1 }] }]);
  const [{ id }] = plain.characters[0].layers[0].strips;
  const advice = await adviseLoop(corpusLibrary(), plain, id);
  if ('refusal' in advice) throw new Error(render(advice.refusal));
  const steps = async (project: Project): Promise<SeamSteps> => {
    const { evaluator } = await loadCharacter(corpusLibrary(), project);
    const last = Math.ceil(evaluator.compiled.layers[0].strips[0].cycleSeconds * FPS - 1e-4) - 1;
    const shot = film(evaluator);
    const step = (n: number): number =>
      Math.max(...Object.entries(shot(n)).map(([role, at]) => at.distanceTo(shot(n + 1)[role])));
    return [step(last - 1), step(last), step(last + 1)];
  };
  return {
    plain: await steps(plain),
    made: await steps(updateStrips(plain, [id], advice.settings)),
  };
}
