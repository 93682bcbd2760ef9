import { movesNode, sampleClip, sampleTrack, type Track } from '../core/clip';
import { readGaze } from '../core/face/gaze';
import { stanceOf } from '../core/humanoid/stance';
import { copyPose, createPose } from '../core/pose';
import { type Warning, warning } from '../core/problem';
import type { Rig } from '../core/rig';
import { type Role, roleEntries, SIDES } from '../core/roles';
import { listNames, text } from '../core/text';
import type { Asset } from '../formats/asset';
import { creditLine } from '../formats/credit-line';
import { encodeVrma, VRMA_PRESETS } from '../formats/gltf/vrm/write-animation';
import { EXACT_METRES, measureLoss, warnOfLoss, warnOfLostBones, warnOfStillness } from './carried';
import { comparableMorphs, type NamedFace, nameFace } from './face-names';
import { createFigure, type Figure, requireHumanoid } from './figure';
import { within } from './progress';
import { reduceKeys } from './reduce';
import { heldTurn, samplePoses } from './sample';
import type { ExportModel, Replay, Take, Writer } from './writer';

const FORMAT = 'VRMA';
const LOOKS = /^look(Up|Down|Left|Right)$/;
const LIMBS = ['UpperLeg', 'LowerLeg', 'Foot', 'UpperArm', 'LowerArm', 'Hand'] as const;
const REQUIRED: Role[] = [
  ...(['hips', 'spine', 'head'] as const),
  ...SIDES.flatMap((side) => LIMBS.map((part): Role => `${side}${part}`)),
];

export const writeVrma: Writer = async (request) => {
  const { name, model, credits, toleranceMetres, onProgress } = request;
  const [take] = request.takes;
  const { rig, times, durationSeconds, fps } = take;
  requireHumanoid(rig, FORMAT);
  const finished = samplePoses(take, times, within(onProgress, 0, 0.2));
  const keyed = samplePoses(
    { ...take, poseAt: take.blendAt },
    times,
    within(onProgress, 0.2, 0.35),
  );
  const figure = createFigure(rig, finished, times, rig.vrm ? 'rest' : 'stance');
  const face = nameExpressions(model, keyed);
  const gaze = readGaze(keyed, rig);
  const { bones, warnings } = checkFigure(take, figure);
  onProgress(0.5);

  const liftMetres = liftOf(figure, rig);
  const written = lifted(
    { ...figure.rig, morphs: face.names.map((name) => ({ name })) },
    liftMetres,
  );
  let tracks = [...figure.tracks.map((t) => raised(t, liftMetres)), ...face.tracks];
  if (gaze) tracks.push(gaze);
  if (tracks.length === 0) {
    warnings.push(warnOfStillness());
    tracks.push(heldTurn(0, figure.resting.rotations, times));
  }
  if (toleranceMetres > 0) {
    tracks = reduceKeys(
      written,
      tracks,
      Math.max(0.5 * toleranceMetres, toleranceMetres - EXACT_METRES),
      within(onProgress, 0.5, 0.95),
    );
  }
  const clip = { name: take.name, durationSeconds, fps, tracks };
  const keys = tracks.reduce((sum, track) => sum + track.times.length, 0);
  const morphs = comparableMorphs(
    rig,
    keyed,
    face.kept.map(([own]) => own),
  );
  return {
    files: [{ name: `${name}.vrma`, bytes: encodeVrma(written, clip, creditLine(credits)) }],
    warnings: [...warnings, ...face.warnings],
    counts: [{ label: text`Keys`, value: keys }],
    replay: ([asset]) => ({ ...play(asset, rig, figure, face, liftMetres), bones, morphs }),
  };
};

/** A VRM keeps its own expressions. Other morphs become presets, or else custom expressions. */
function nameExpressions({ rig, faces = {} }: ExportModel, keyed: Track[]): NamedFace {
  const accepts = (name: string): boolean => name !== '' && !LOOKS.test(name);
  const own = rig.morphs.filter(({ expression }) => expression).map(({ name }) => name);
  const names = [...new Set([...VRMA_PRESETS, ...own.filter(accepts)])];
  const others = Object.fromEntries(Object.entries(faces).filter(([name]) => !own.includes(name)));
  return nameFace({ rig, settings: { faces: others } }, keyed, {
    format: FORMAT,
    names,
    accepts,
    clamps: true,
  });
}

/** The bones that turning joints and moving the hips can place, and warnings about all others. */
function checkFigure(take: Take, figure: Figure): { bones: Replay['bones']; warnings: Warning[] } {
  const { rig, durationSeconds, fps } = take;
  const clip = { name: '', durationSeconds, fps, tracks: figure.tracks };
  const loss = measureLoss(take, {
    rig: figure.rig,
    poseAt(out, time) {
      copyPose(out, figure.resting);
      sampleClip(out, clip, time);
    },
    bones: figure.bones,
    morphs: [],
    restPose: figure.tPose,
  });
  const inexact = figure.bones.map(([own]) => own).filter((own) => !(loss[own] <= EXACT_METRES));
  const warnings = [
    ...warnOfLostBones(rig, figure.lost, FORMAT),
    ...warnOfLoss(
      rig,
      inexact,
      loss,
      'bones-approximated',
      (names, mm) =>
        text`VRMA turns only humanoid bones, moves only the hips and scales nothing, so these bones are up to ${mm} mm from the preview: ${names}.`,
    ),
  ];
  const missing = REQUIRED.filter((role) => rig.roles[role] === undefined);
  if (missing.length > 0) {
    const what = text`The character lacks bones that VRMA requires, so some apps may refuse the file: ${listNames(missing)}.`;
    warnings.push(warning('required-bones-missing', what));
  }
  return { bones: figure.bones.filter(([own]) => !inexact.includes(own)), warnings };
}

/** Players divide by the hips' height, so a character modelled around the origin is stood on the floor. */
function liftOf(figure: Figure, character: Rig): number {
  const { legMetres } = stanceOf(character);
  const [, height] = figure.rig.nodes[0].position;
  return height > 0.5 * legMetres ? 0 : 1.15 * legMetres - height;
}

function lifted(rig: Rig, metres: number): Rig {
  const [hips, ...others] = rig.nodes;
  const [x, y, z] = hips.position;
  return { ...rig, nodes: [{ ...hips, position: [x, y + metres, z] }, ...others] };
}

function raised(track: Track, metres: number): Track {
  if (track.channel !== 'position' || metres === 0) return track;
  return { ...track, values: track.values.map((v, i) => (i % 3 === 1 ? v + metres : v)) };
}

/** The file on its own skeleton, with the character's face. What it does not key rests as the character does. */
function play(
  asset: Asset,
  character: Rig,
  figure: Figure,
  { kept }: NamedFace,
  liftMetres: number,
): Pick<Replay, 'rig' | 'poseAt' | 'restPose'> {
  const [clip] = asset.clips;
  const rig = { ...asset.rig, morphs: character.morphs };
  const body = { ...clip, tracks: clip.tracks.filter(movesNode) };
  const weights = kept.flatMap(([own, name]) =>
    clip.tracks
      .filter((t) => t.channel === 'morph' && asset.rig.morphs[t.target].name === name)
      .map((track) => ({ own, track })),
  );
  const resting = createPose(rig);
  for (const [role, node] of roleEntries(rig.roles)) {
    const from = 4 * (figure.rig.roles[role] ?? 0);
    resting.rotations.set(figure.resting.rotations.subarray(from, from + 4), 4 * node);
  }
  return {
    rig,
    restPose: figure.tPose,
    poseAt(out, time) {
      copyPose(out, resting);
      sampleClip(out, body, time);
      out.positions[3 * (rig.roles.hips ?? 0) + 1] -= liftMetres;
      for (const { own, track } of weights) sampleTrack(out.morphs, own, track, time);
    },
  };
}
