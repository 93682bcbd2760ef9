import { type Warning, warning } from '../base/problem';
import { listNames, text } from '../base/text';
import { readGaze } from '../bind/face/gaze';
import { stanceOf } from '../bind/humanoid/stance';
import { creditLine } from '../formats/credit-line';
import { encodeVrma, VRMA_PRESETS } from '../formats/gltf/vrm/write-animation';
import { leavesRest, sampleClip, type Track } from '../rig/clip';
import { copyPose, createPose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { type Role, roleEntries, SIDES } from '../rig/roles';
import { comparableMorphs, type NamedFace, nameFace } from './face-names';
import {
  type NormalizedHumanoid,
  normalizeHumanoid,
  requireHumanoid,
  twistApproximation,
} from './humanoid';
import { clipOf } from './keyframes';
import { gazeApproximation, withLookAt } from './look-at';
import { EXACT_METRES, measureLoss, warnOfLostBones, warnOfStillness } from './losses';
import { within } from './progress';
import { reduceKeys } from './reduce';
import { constantRotation, sampleFace, samplePoses } from './sample';
import type { Approximation, ExportModel, ExportSegment, Writer } from './writer';

const FORMAT = 'VRMA';
const LOOKS = /^look(Up|Down|Left|Right)$/;
const LIMBS = ['UpperLeg', 'LowerLeg', 'Foot', 'UpperArm', 'LowerArm', 'Hand'] as const;
const REQUIRED: Role[] = [
  ...(['hips', 'spine', 'head'] as const),
  ...SIDES.flatMap((side) => LIMBS.map((part): Role => `${side}${part}`)),
];

export const writeVrma: Writer = async (request) => {
  const { name, model, credits, toleranceMetres, onProgress } = request;
  const [segment] = request.segments;
  const { rig, times } = segment;
  requireHumanoid(rig, FORMAT);
  const finished = samplePoses(segment, times, within(onProgress, 0, 0.2));
  const keyed = sampleFace(segment, within(onProgress, 0.2, 0.35));
  const humanoid = normalizeHumanoid(rig, finished, times, rig.vrm ? 'rest' : 'stance');
  const face = nameExpressions(model, keyed);
  const gaze = readGaze(keyed, rig);
  const inexact = findInexact(segment, humanoid);
  const warnings = [...warnOfLostBones(rig, humanoid.lost, FORMAT), ...warnOfMissingBones(rig)];
  onProgress(0.5);

  const liftMetres = liftOf(humanoid, rig);
  const morphs = face.names.map(
    (name) => rig.morphs.find((m) => m.expression && m.name === name) ?? { name },
  );
  const written = lifted({ ...humanoid.rig, morphs }, liftMetres);
  const looking = withLookAt(written, rig, gaze);
  let tracks = [
    ...humanoid.tracks.map((t) => raised(t, liftMetres)),
    ...face.tracks,
    ...looking.tracks,
  ];
  if (tracks.length === 0) warnings.push(warnOfStillness());
  tracks.push(...restingTracks(humanoid, times));
  if (tracks.length === 0) tracks.push(constantRotation(0, humanoid.resting.rotations, times));
  if (toleranceMetres > 0) {
    tracks = reduceKeys(
      looking.rig,
      tracks,
      Math.max(0.5 * toleranceMetres, toleranceMetres - EXACT_METRES),
      within(onProgress, 0.5, 0.95),
    );
  }
  const lookAt = tracks.find((t) => t.channel === 'rotation' && t.target === looking.node);
  const clip = clipOf(
    segment,
    model,
    tracks.filter((track) => track !== lookAt),
  );
  const keys = tracks.reduce((sum, track) => sum + track.times.length, 0);
  const eyes = gazeApproximation(rig, FORMAT);
  return {
    files: [
      { name: `${name}.vrma`, bytes: encodeVrma(written, clip, lookAt, creditLine(credits)) },
    ],
    warnings: [...warnings, ...face.warnings],
    counts: [{ label: text`Keys`, value: keys }],
    coverage: [
      {
        bones: [...humanoid.bones.map(([own]) => own), ...eyes.bones],
        morphs: comparableMorphs(rig, keyed, face),
        approximations: [twistApproximation(rig, FORMAT), inexact, eyes],
      },
    ],
  };
};

/** A player leaves a bone with no track in the T-pose, so one with another rest pose gets one. */
function restingTracks({ rig, tracks, resting }: NormalizedHumanoid, times: Float64Array): Track[] {
  const tPose = createPose(rig);
  return roleEntries(rig.roles)
    .filter(([, node]) => !tracks.some((t) => t.channel === 'rotation' && t.target === node))
    .map(([, node]) => constantRotation(node, resting.rotations.subarray(4 * node), times))
    .filter((track) => leavesRest(track, tPose));
}

/** A VRM keeps its own expressions. Other morphs become presets, or else custom expressions. */
function nameExpressions({ rig, settings }: ExportModel, keyed: Track[]): NamedFace {
  const faces = settings?.faces ?? {};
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

/** The bones that joint rotations and a hips position cannot place exactly. */
function findInexact(segment: ExportSegment, humanoid: NormalizedHumanoid): Approximation {
  const { durationSeconds, fps } = segment;
  const clip = { name: '', durationSeconds, fps, tracks: humanoid.tracks };
  const loss = measureLoss(segment, {
    rig: humanoid.rig,
    poseAt(out, time) {
      copyPose(out, humanoid.resting);
      sampleClip(out, clip, time);
    },
    bones: humanoid.bones,
    restPose: humanoid.tPose,
  });
  return {
    bones: humanoid.bones.map(([own]) => own).filter((own) => !(loss[own] <= EXACT_METRES)),
    code: 'bones-approximated',
    describe: (names, mm) =>
      text`VRMA turns only humanoid bones, moves only the hips and scales nothing, so these bones are up to ${mm} mm from the preview: ${names}.`,
  };
}

function warnOfMissingBones({ roles }: Rig): Warning[] {
  const missing = REQUIRED.filter((role) => roles[role] === undefined);
  if (missing.length === 0) return [];
  const what = text`The character lacks bones that VRMA requires, so some apps may refuse the file: ${listNames(missing)}.`;
  return [warning('required-bones-missing', what)];
}

/** Players divide by the hips' height, so a character modelled around the origin is lifted. */
function liftOf(humanoid: NormalizedHumanoid, character: Rig): number {
  const { legMetres } = stanceOf(character);
  const [, height] = humanoid.rig.nodes[0].position;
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
