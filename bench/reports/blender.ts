import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Quaternion, Vector3 } from 'three';
import type { BakedFile } from '../../src/bake/writer';
import { createWorld, worldPosition, worldRotation } from '../../src/rig/world';
import {
  type CheckedExport,
  exportCorpus,
  SHELL,
  type TestExportOptions,
} from '../../src/testing/exports';
import { snapshotAt } from '../../src/testing/play';

/** How far Blender plays exports from the preview. It needs `blender` on PATH, with NumPy. */

const SECONDS = 93;
const FRAMES = 30 * SECONDS + 1;

/** For each frame and bone: a position, then a quaternion. */
type Poses = Record<string, number[]>[];

function playInBlender({ name, bytes }: BakedFile): Poses {
  const folder = mkdtempSync(join(tmpdir(), 'kasane-blender-'));
  const [input, output] = [name, 'poses.json'].map((each) => join(folder, each));
  try {
    writeFileSync(input, bytes);
    const script = ['--python-exit-code', '1', '--python', 'bench/reports/blender.py'];
    execFileSync('blender', [
      '-b',
      '--factory-startup',
      ...script,
      '--',
      input,
      `${FRAMES}`,
      output,
    ]);
    return JSON.parse(readFileSync(output, 'utf8'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Over the bones above the floor: counterweights far below it magnify Blender's float32. */
function worstMm({ evaluator, files }: CheckedExport): number {
  const { rig } = evaluator;
  const rest = createWorld(rig);
  const bones = rig.bones.filter((bone) => worldPosition(rest, bone).y > -0.1);
  let worst = 0;
  for (const [frame, theirs] of playInBlender(files[0]).entries()) {
    const world = createWorld(rig, snapshotAt(evaluator, frame / 30).pose);
    for (const bone of bones) {
      const found = theirs[rig.nodes[bone].name];
      const turn = worldRotation(world, bone).multiply(worldRotation(rest, bone).invert());
      for (const offset of SHELL) {
        const ours = offset.clone().applyQuaternion(turn).add(worldPosition(world, bone));
        const point = offset.clone().applyQuaternion(new Quaternion().fromArray(found, 3));
        worst = Math.max(worst, point.add(new Vector3().fromArray(found)).distanceTo(ours));
      }
    }
  }
  return 1000 * worst;
}

const KINDS: [string, TestExportOptions][] = [
  ['GLB', { format: 'glb' }],
  ['GLB at 1 mm', { format: 'glb', toleranceMm: 1 }],
  ['BVH', { format: 'bvh' }],
];

for (const model of [
  'gene/Gene_light.pmx',
  'godette/Godette_vrm_v4.vrm',
  'mannequin-ue-names/human-male.glb',
]) {
  for (const [label, options] of KINDS) {
    const dance = 'motions/vmd/wavefile_v2.vmd';
    const exported = await exportCorpus(`models/${model}`, dance, { ...options, end: SECONDS });
    console.log(`${model.padEnd(36)}${label.padEnd(14)}${worstMm(exported).toFixed(3)} mm`);
  }
}
