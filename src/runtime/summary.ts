import { baseName } from '../base/paths';
import type { Warning } from '../base/problem';
import type { Assumptions } from '../bind/humanoid/interpret';
import type { Credits, FormatName } from '../formats/asset';
import type { CameraMotion } from '../media/camera/keys';
import type { LightMotion } from '../media/light/keys';
import type { Strip } from '../project/schema';
import { lastKeySeconds, type MorphCurves } from '../rig/face/curves';
import type { Rig } from '../rig/rig';

/** What a file holds, without its keys and meshes: light enough to keep for every file. */
export interface FileSummary {
  path: string;
  format: FormatName;
  /** With the user's corrections applied. */
  rig: Rig;
  hasMesh: boolean;
  clips: ClipSummary[];
  /** A VMD's camera and light keys, which are few and need no binding. */
  camera?: CameraMotion;
  light?: LightMotion;
  credits?: Credits;
  assumptions: Assumptions;
  /** Textures and buffers that it refers to and that were found, by their path in the project. */
  uses: string[];
  /** Those that were not found, as the file wrote them. */
  missing: string[];
  warnings: Warning[];
}

export interface ClipSummary {
  /** What is shown, and what a strip's `clip` says. Unique within the file. */
  name: string;
  /** As the file has it. A strip's `clip` may say this too. */
  fileName: string;
  /** A single pose counts as one second. */
  durationSeconds: number;
  /** The time that its file gives to its start, which a strip's `in` and `out` go by. */
  startSeconds: number;
  isPose: boolean;
  fps: number;
  /** Where the motion proper starts: past a calibration pose, otherwise 0. */
  calibrationSeconds: number;
  /** Whether it moves the body, as opposed to the face and eyes alone. */
  movesBody: boolean;
  /** Whether the root ends more than a stride from where it began. */
  travels: boolean;
  /** As on its `Clip`. */
  isExport?: boolean;
  /** Whether it is made to be repeated, as a walk or an idle is. */
  isCycle: boolean;
  /** Whether it travels or is in motion at both ends, as a captured walk is and a bow is not. */
  keepsMoving: boolean;
}

/** The `in` of a strip that plays all of a clip's motion. Only a calibration pose calls for one. */
export function defaultIn({ startSeconds, calibrationSeconds }: ClipSummary): number | undefined {
  return calibrationSeconds > 0 ? startSeconds + calibrationSeconds : undefined;
}

/** The clip that a strip's `clip` names, or the first if it names none. */
export function findClip(file: FileSummary, name: string | undefined): ClipSummary | undefined {
  if (name === undefined) return file.clips[0];
  const named =
    file.clips.find((c) => c.name === name) ?? file.clips.find((c) => c.fileName === name);
  return (
    named ??
    (name === baseName(file.path) ? file.clips.find((c) => c.name !== c.fileName) : undefined)
  );
}

/** What every pose strip plays, as far as its timing goes. */
const OWN_POSE: ClipSummary = {
  name: '',
  fileName: '',
  durationSeconds: 1,
  startSeconds: 0,
  isPose: true,
  fps: 30,
  calibrationSeconds: 0,
  movesBody: true,
  travels: false,
  isCycle: false,
  keepsMoving: false,
};

const faces = new WeakMap<MorphCurves, ClipSummary>();

function summarizeFace(morphs: MorphCurves): ClipSummary {
  let summary = faces.get(morphs);
  if (!summary) {
    const last = lastKeySeconds(morphs);
    summary = { ...OWN_POSE, durationSeconds: last || 1, isPose: last === 0, movesBody: false };
    faces.set(morphs, summary);
  }
  return summary;
}

/** The clip that `strip` plays for a character whose model is `model`, if its file has been read. */
export function clipOfStrip(
  files: Readonly<Record<string, FileSummary>>,
  model: string,
  strip: Strip,
): ClipSummary | undefined {
  if (strip.morphs) return summarizeFace(strip.morphs);
  if (strip.pose) return OWN_POSE;
  const file: FileSummary | undefined = files[strip.file ?? model];
  return file && findClip(file, strip.clip);
}
