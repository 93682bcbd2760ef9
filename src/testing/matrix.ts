import { templateRig } from '../bind/retarget/template';
import type { Clip } from '../rig/clip';
import { createPose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { ROLES, roleEntries } from '../rig/roles';
import { loadCharacter } from '../runtime/load';
import { solveMmdMotion } from '../solve/mmd/solve';
import { standardMmdRig } from '../solve/mmd/standard';
import { corpusLibrary, projectOf } from './library';
import {
  between,
  degreesApart,
  type Joints,
  jointsOf,
  legOf,
  limbDegrees,
  lowerAnkle,
  pelvisOf,
  percentile,
  playJoints,
  trunkOf,
} from './likeness';

/** The corpus's humanoids and body motions, and the retargeting error of each pair. */

export const MODELS = [
  'godette/Godette_vrm_v4.vrm',
  'churro/ChurroChurro.vrm',
  'cool-loops/cool_loops.vrm',
  'human-male-vrm1/human_male.vrm',
  'vrm1-spring-collider/springbone_collider_sphere_x0p02_r0p05.vrm',
  'vrm1-expressions/VRMC_vrm_expressions_isBinary_Overrides.vrm',
  'gene/Gene_light.pmx',
  'appearance-miku/Appearance Miku_BDEF_mod-v04.pmx',
  'mokou/mokou_A.pmd',
  'unitychan/unitychan.fbx',
  'pab-arnaud/arnaud.fbx',
  'kenney-character/maya_kenney_character_7700_binary.fbx',
  'quaternius-ual/AnimationLibrary_Godot_Standard.gltf',
  'mannequin-ue-names/human-male.glb',
  'mannequin-meshopt/mannequin.glb',
  'robot-expressive/RobotExpressive.glb',
  'astroboy-maya/astro_maya.dae',
  'astroboy-max/astro_max.dae',
  'cowboy/model.dae',
].map((path) => `models/${path}`);

export const MOTIONS: [file: string, clip?: string][] = [
  ['motions/bvh/cmu_12_01_walk.bvh'],
  ['motions/bvh/bandai_dataset-1_walk_normal_001.bvh'],
  ['motions/bvh/mocopi_jump.bvh'],
  ['motions/bvh/perfume_A_test.bvh'],
  ['motions/bvh/pirouette.bvh'],
  ['motions/bvh/pybvh_test1_zup.bvh'],
  ['motions/bvh/pybvh_test2_arms_down.bvh'],
  ['motions/vrma/idle_loop.vrma'],
  ['motions/vrma/grabbed.vrma'],
  ['motions/fbx/unitychan_RUN00_F.fbx'],
  ['motions/fbx/pab_walk.fbx'],
  ['motions/fbx/pab_run.fbx'],
  ['motions/fbx/pab_crossarms.fbx'],
  ['motions/fbx/cmu_91_50.fbx'],
  ['motions/dae/pab_walk.dae'],
  ['motions/glb/viverse_walk.glb'],
  ['motions/json/emote-clap-animation.json'],
  ['motions/vmd/wavefile_v2.vmd'],
  ['motions/vmd/walk_A01_f0-40_s9.85.vmd'],
  ['motions/vmd/run_H01_f0-24.vmd'],
  ['motions/vmd/gene_02_laugh.vmd'],
  ['motions/vpd/keitel_01.vpd'],
  ['motions/vpd/keitel_09.vpd'],
  ['models/quaternius-ual/AnimationLibrary_Godot_Standard.gltf', 'Jog_Fwd_Loop'],
  ['models/robot-expressive/RobotExpressive.glb', 'Walking'],
  ['models/kenney-character/maya_kenney_character_7700_binary.fbx'],
  ['models/astroboy-maya/astro_maya.dae'],
  ['models/astroboy-max/astro_max.dae'],
  ['models/cowboy/model.dae'],
];

/** Limbs and trunk in degrees; foot height as a share of a leg; travel as a share of the source's. */
export const BOUNDS = { limbs: 3, trunk: 20, foot: 0.05, travel: 0.05 };
export type Errors = typeof BOUNDS;

const SAMPLES = 40;

/** The motion on a skeleton that it plays on with no retargeting. */
async function original(file: string, name: string | undefined, target: Rig): Promise<[Rig, Clip]> {
  const { rig, clips } = (await corpusLibrary().load(file)).asset;
  const clip = clips.find((each) => each.name === name) ?? clips[0];
  if (rig.kind === 'skeleton') return [rig, clip];
  if (rig.kind === 'names') {
    // This file's tracks are normalised rotations of a VRM 0.x, which faces -Z.
    const roleOf = new Map(
      roleEntries(rig.roles).map(([role, node]) => [node, ROLES.indexOf(role)]),
    );
    const tracks = clip.tracks.map((track) => ({
      ...track,
      target: roleOf.get(track.target) ?? -1,
    }));
    return [templateRig('normalised', 1.07, [0, 1, 0, 0]), { ...clip, tracks }];
  }
  const rest = jointsOf(target);
  const model = target.mmd
    ? target
    : standardMmdRig({
        thigh: between(rest, 'leftUpperLeg', 'leftLowerLeg')?.length() ?? 0,
        shin: between(rest, 'leftLowerLeg', 'leftFoot')?.length() ?? 0,
        hipSpacing: between(rest, 'leftUpperLeg', 'rightUpperLeg')?.length() ?? 0,
      });
  const times = Float64Array.from(timesOf(clip));
  return [model, solveMmdMotion(clip, rig, model, { ik: true }, times).clip];
}

/** Whole frames, spread over the motion after any calibration pose. */
function timesOf({ durationSeconds, fps, calibrationSeconds = 0 }: Clip): number[] {
  const [first, last] = [
    Math.round(calibrationSeconds * fps),
    Math.floor(durationSeconds * fps + 1e-3),
  ];
  const frames = Array.from(
    { length: SAMPLES },
    (_, i) => first + ((last - first) * i) / (SAMPLES - 1),
  );
  return [...new Set(frames.map(Math.round))].map((frame) =>
    Math.min(frame / fps, durationSeconds),
  );
}

/** The ankle's standing height: at rest if that is on the floor, or else its lowest in motion. */
function standingAnkle(rest: Joints, frames: Joints[]): number {
  const { leftFoot, rightFoot } = rest;
  const [leg, height] = [legOf(rest), lowerAnkle(rest)];
  const isLevel = Math.abs((leftFoot?.y ?? 0) - (rightFoot?.y ?? 0)) < 0.02 * leg;
  return isLevel && height > -0.02 * leg && height < 0.3 * leg
    ? height
    : percentile(frames.map(lowerAnkle), 5);
}

function compare(
  source: Joints[],
  sourceRest: Joints,
  target: Joints[],
  targetRest: Joints,
): Errors {
  const lift = (frames: Joints[], rest: Joints, standing: number): number =>
    (percentile(frames.map(lowerAnkle), 50) - standing) / legOf(rest);
  const paths = [source, target].map((frames, i) =>
    frames.map((f) =>
      pelvisOf(f)
        .sub(pelvisOf(frames[0]))
        .setY(0)
        .divideScalar(legOf(i ? targetRest : sourceRest)),
    ),
  );
  const furthest = Math.max(0.2, ...paths[0].map((step) => step.length()));
  return {
    limbs: Math.max(...source.map((frame, i) => limbDegrees(frame, target[i]))),
    trunk: percentile(
      source.map((frame, i) => degreesApart(trunkOf(frame), trunkOf(target[i]))),
      50,
    ),
    foot: Math.abs(
      lift(source, sourceRest, standingAnkle(sourceRest, source)) -
        lift(target, targetRest, lowerAnkle(targetRest)),
    ),
    travel: Math.max(...paths[0].map((step, i) => step.distanceTo(paths[1][i]))) / furthest,
  };
}

export async function measure(model: string, file: string, name?: string): Promise<Errors> {
  const project = projectOf(model, [{ strips: [{ file, clip: name, root: 'authored' }] }]);
  const { evaluator } = await loadCharacter(corpusLibrary(), project);
  const [rig, clip] = await original(file, name, evaluator.rig);
  const times = timesOf(clip);
  const pose = createPose(evaluator.rig);
  const played = times.map((time) => {
    evaluator.poseAt(pose, time);
    if (!pose.values.every(Number.isFinite)) throw new Error(`${model} has NaN at ${time} s.`);
    return jointsOf(evaluator.rig, pose);
  });
  return compare(playJoints(rig, clip, times), jointsOf(rig), played, jointsOf(evaluator.rig));
}
