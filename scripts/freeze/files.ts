import { encode as encodePng } from 'fast-png';
import { bake } from '../../src/bake/bake';
import type { ExportFormat } from '../../src/bake/formats';
import { GlbBuilder } from '../../src/formats/gltf/glb-builder';
import { WavFile } from '../../src/formats/wav/write';
import { restoreProject } from '../../src/project/restore';
import { createLibrary, memoryHost } from '../../src/runtime/library';
import { avatarExtension, boneNodes, springExtension } from '../../src/sample/files/vrm-extensions';
import { writeMotion } from '../../src/sample/files/vrma';
import { run, walk } from '../../src/sample/motion/gait';
import { aim, bow, wave } from '../../src/sample/motion/gestures';
import type { ProceduralMotion } from '../../src/sample/motion/posture';
import { BONES } from '../../src/sample/skeleton';
import { animation, collada, library } from '../../src/testing/dae';
import { buildMixamo } from '../../src/testing/mixamo';
import { buildPmd } from '../../src/testing/mmd-pmd';
import { buildPmx, legBones } from '../../src/testing/mmd-pmx';
import { buildVmd } from '../../src/testing/mmd-vmd';
import { skinnedBody } from '../../src/testing/skinned-bodies';
import { buildWand } from '../../src/testing/wand';

/** A small file of every format, all made by code. */
export async function frozenFiles(): Promise<Map<string, Uint8Array>> {
  return new Map(
    Object.entries({
      'models/hero.vrm': bareMannequin(),
      'models/stout.glb': skinnedBody('stout'),
      'models/mixamo.fbx': buildMixamo(),
      'models/脚.pmx': buildPmx({ bones: legBones() }),
      'models/stalk.pmd': stalk(),
      'models/crane.dae': crane(),
      '../props/wand.gltf': buildWand(),
      'motions/walk.vrma': await coarse(walk, 'vrma'),
      'motions/wave.vrma': await coarse(wave, 'vrma'),
      'motions/run.bvh': await coarse(run, 'bvh'),
      'motions/aim.vpd': await coarse(aim, 'vpd'),
      'motions/bow.json': await coarse(bow, 'json'),
      'motions/step.vmd': step(),
      'camera.vmd': buildVmd({ cameraKeys: 1 }),
      'sky.png': encodePng({ width: 1, height: 1, data: Uint8Array.of(90, 140, 255, 255) }),
      'song.wav': new WavFile(16_000, 8000).bytes,
    }),
  );
}

/** The sample's skeleton, springs and expressions, without its meshes. */
function bareMannequin(): Uint8Array {
  const glb = new GlbBuilder();
  const expressions = { preset: { happy: {}, aa: {}, blink: {} } };
  glb.accessor(new Float32Array(1), 'SCALAR');
  return glb.finish({
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: boneNodes(BONES),
    extensionsUsed: ['VRMC_vrm', 'VRMC_springBone'],
    extensions: {
      VRMC_vrm: { ...avatarExtension(0), expressions },
      VRMC_springBone: springExtension(),
    },
  });
}

async function coarse(motion: ProceduralMotion, format: ExportFormat): Promise<Uint8Array> {
  const files = new Map([
    ['a.vrm', bareMannequin()],
    ['a.vrma', writeMotion(motion)],
  ]);
  const characters = [{ model: 'a.vrm', layers: [{ strips: [{ file: 'a.vrma' }] }] }];
  const project = restoreProject({ kasane: 1, characters });
  const options = { format, name: motion.name, fps: 6, physics: false };
  return (await bake(createLibrary(memoryHost(files)), project, options)).files[0].bytes;
}

function step(): Uint8Array {
  return buildVmd({
    bones: [
      { name: '左足ＩＫ' },
      { name: '左足ＩＫ', frame: 30, position: [0, 3, -2] },
      { name: 'センター' },
      { name: 'センター', frame: 45, position: [0, -1, -4], rotation: [0, 0.6, 0, 0.8] },
    ],
  });
}

/** Its first bone's parent comes later in the file. */
function stalk(): Uint8Array {
  const bones = [
    { name: '頭', parent: 1, position: [0, 16, 0] },
    { name: 'センター', position: [0, 8, 0] },
  ];
  return buildPmd({ bones });
}

function crane(): Uint8Array {
  const joint = (id: string, inside = ''): string =>
    `<node id="${id}" name="${id}" type="JOINT"><translate>0 1 0</translate><rotate sid="z">0 0 1 0</rotate>${inside}</node>`;
  const swing = animation('swing', 'boom/z.ANGLE', { INPUT: [0, 2], OUTPUT: [0, 90] });
  return collada(joint('mast', joint('boom', joint('hook'))), library('animations', swing));
}
