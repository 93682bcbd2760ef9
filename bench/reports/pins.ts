import { Vector3 } from 'three';
import { createPin } from '../../src/project/create';
import type { Pin } from '../../src/project/schema';
import { type LimbChain, limbsOf } from '../../src/rig/limbs';
import { createPose } from '../../src/rig/pose';
import { createWorld, worldPosition } from '../../src/rig/world';
import { compileCharacter } from '../../src/runtime/evaluator';
import { loadCharacter } from '../../src/runtime/load';
import { corpusLibrary, projectOf } from '../../src/testing/library';

/** How closely pins within reach hold on the corpus's humanoids, in the middle of a walk. */

const MODELS = [
  'appearance-miku/Appearance Miku_BDEF_mod-v04.pmx',
  'astroboy-max/astro_max.dae',
  'astroboy-maya/astro_maya.dae',
  'churro/ChurroChurro.vrm',
  'cool-loops/cool_loops.vrm',
  'cowboy/model.dae',
  'gene/Gene_light.pmx',
  'godette/Godette_vrm_v4.vrm',
  'human-male-vrm1/human_male.vrm',
  'kenney-character/maya_kenney_character_7700_binary.fbx',
  'mannequin-ue-names/human-male.glb',
  'mokou/mokou_A.pmd',
  'pab-arnaud/arnaud.fbx',
  'quaternius-ual/AnimationLibrary_Godot_Standard.gltf',
  'robot-expressive/RobotExpressive.glb',
  'unitychan/unitychan.fbx',
];
const DIRECTIONS = 24;
/** In limb lengths from the shoulder or the hip. */
const SPANS = [0.4, 0.9, 1];
const FRAMES = 600;

/** Spreads directions evenly over a sphere. */
function direction(n: number): Vector3 {
  const polar = Math.acos(1 - (2 * (n % DIRECTIONS) + 1) / DIRECTIONS);
  return new Vector3().setFromSphericalCoords(1, polar, n * Math.PI * (3 - Math.sqrt(5)));
}

for (const model of MODELS) {
  const strips = [{ file: 'motions/bvh/cmu_12_01_walk.bvh', root: 'inPlace' as const }];
  const { bound } = await loadCharacter(
    corpusLibrary(),
    projectOf(`models/${model}`, [{ strips }]),
  );
  const { character, rig, clipOf } = bound;
  const pose = createPose(rig);
  const compile = (pins: Pin[]) => compileCharacter({ ...character, pins }, rig, clipOf);
  const joints = (pins: Pin[]): ((node: number) => Vector3) => {
    compile(pins).poseAt(pose, 1.5);
    const world = createWorld(rig, pose);
    return (node) => worldPosition(world, node);
  };
  const free = joints([]);
  const spot = ({ start, middle, end }: LimbChain, n: number, span: number): Vector3 => {
    const length = free(start).distanceTo(free(middle)) + free(middle).distanceTo(free(end));
    return free(start).addScaledVector(direction(n), span * length);
  };
  const pinAt = ({ role }: LimbChain, at: Vector3): Pin =>
    createPin(role, { position: at.toArray() });

  const limbs = limbsOf(rig);
  let [alone, pulled] = [0, 0];
  for (const limb of limbs) {
    const twin = limbs.find((other) => other !== limb && other.isArm === limb.isArm) ?? limb;
    for (let n = 0; n < DIRECTIONS; n++) {
      for (const goal of SPANS.map((span) => spot(limb, n, span))) {
        const miss = (...more: Pin[]): number =>
          1000 * joints([pinAt(limb, goal), ...more])(limb.end).distanceTo(goal);
        alone = Math.max(alone, miss());
        pulled = Math.max(pulled, miss(pinAt(twin, spot(twin, DIRECTIONS - 1 - n, 2))));
      }
    }
  }
  const { poseAt } = compile(limbs.slice(0, 2).map(({ role }) => createPin(role, { start: 1 })));
  const before = process.cpuUsage();
  for (let frame = 0; frame < FRAMES; frame++) poseAt(pose, 1 + frame / FRAMES);
  const milliseconds = process.cpuUsage(before).user / 1000 / FRAMES;
  console.log(
    `${model.split('/')[0].padEnd(20)}${limbs.length} limbs\talone ${alone.toFixed(2)} mm\t` +
      `the other out of reach ${pulled.toFixed(2)} mm\tframe with two pins ${milliseconds.toFixed(2)} ms`,
  );
}
