import type { Vec3 } from '../../src/rig/math';
import { MMD_FPS, MMD_METRES_PER_UNIT } from '../../src/rig/mmd/types';
import { createWorld, worldPosition } from '../../src/rig/world';
import { standardMmdRig } from '../../src/solve/mmd/standard';
import { turn } from '../../src/testing/build';
import type { BodyFixture, JointFixture } from '../../src/testing/mmd-bytes';
import { buildPmx, type PmxBone } from '../../src/testing/mmd-pmx';
import { buildVmd } from '../../src/testing/mmd-vmd';
import { balls } from './shapes';

const BONES = 600;
const BODIES = 400;
const MORPHS = Array.from({ length: 200 }, (_, n) => `表情${n + 1}`);
const CHAIN_LINKS = 7;
const CHAINS = (BODIES - 1) / CHAIN_LINKS;
const FRAMES = 5 * 60 * MMD_FPS;
const KNEE = [-Math.PI, 0, 0, -Math.PI / 360, 0, 0];
const DANCING = /^(上半身|下半身|首|頭|[左右](肩|腕|ひじ|手首|.指[１２３]))$/;

export const PMX_TEXTURES = Array.from({ length: 8 }, (_, n) => `cloth${n}.png`);

/** The standard skeleton, in the file's left-handed terms. */
function bodyBones(): (PmxBone & { position: Vec3 })[] {
  const rig = standardMmdRig();
  const world = createWorld(rig);
  return rig.nodes.map(({ name, parent }, node) => {
    const { x, y, z } = worldPosition(world, node).divideScalar(MMD_METRES_PER_UNIT);
    const { ik, append } = rig.mmd?.bones[node] ?? {};
    return {
      name,
      parent,
      position: [x, y, -z],
      append: append && { source: append.source, ratio: append.ratio },
      ik: ik && {
        effector: ik.effector,
        links: ik.links.map((link) => [link.node, link.limits && KNEE]),
        iterations: ik.iterations,
        step: ik.stepRadians,
      },
    };
  });
}

/** 600 bones, 200 morphs, 38,400 vertices, and 400 bodies that make a skirt of 57 chains. */
export function heavyPmx(): Uint8Array {
  const bones = bodyBones();
  const hips = bones.findIndex(({ name }) => name === '下半身');
  const bodies: BodyFixture[] = [
    { name: '腰', bone: hips, mode: 0, position: bones[hips].position },
  ];
  const joints: JointFixture[] = [];
  for (let n = 0; n < BODIES - 1; n++) {
    const link = n % CHAIN_LINKS;
    const [round, radius] = [(2 * Math.PI * (n - link)) / CHAIN_LINKS / CHAINS, 2 + 0.3 * link];
    const position: Vec3 = [radius * Math.cos(round), 11 - link, radius * Math.sin(round)];
    const name = `裾${n}`;
    const bone = bones.push({ name, parent: link ? bones.length - 1 : hips, position }) - 1;
    bodies.push({ name, bone, position, size: [0.1, 0.1, 0.1], mask: 0 });
    const angular = [-0.5, -0.1, -0.5, 0.5, 0.1, 0.5];
    joints.push({ name, bodies: [link ? n : 0, n + 1], position, angular });
  }
  for (let n = 0; bones.length < BONES; n++) {
    bones.push({ name: `飾${n}`, parent: '頭', position: [Math.cos(n), 18 + n / 80, Math.sin(n)] });
  }
  const { vertices, indices } = balls(
    bones.map(({ position }) => position),
    0.35,
    8,
  );
  return buildPmx({
    indexBytes: 4,
    vertices: vertices.map(({ position, joint }) => ({ position, bones: [joint] })),
    indices,
    textures: PMX_TEXTURES,
    materials: PMX_TEXTURES.map((_, texture) => ({
      indexCount: indices.length / PMX_TEXTURES.length,
      texture,
      flags: 0x1f,
    })),
    bones,
    morphs: MORPHS.map((name, n) => ({
      name,
      kind: 1,
      items: Array.from({ length: 500 }, (_, k) => [100 * n + k, [0, 0.2, 0]]),
    })),
    bodies,
    joints,
  });
}

/** Five minutes, with three keys a second on the body, the fingers and the leg goals. */
export function longDance(): Uint8Array {
  const frames = Array.from({ length: FRAMES / 10 + 1 }, (_, n) => 10 * n);
  const turning = bodyBones().filter(({ name }) => DANCING.test(name));
  const bones = frames.flatMap((frame) => {
    const wave = (n: number): number => Math.sin(frame / 13 + n);
    return [
      ...turning.map(({ name }, n) => ({ name, frame, rotation: turn('z', 20 * wave(n)) })),
      { name: 'センター', frame, position: [2 * wave(0), wave(1) / 2 - 1, 0] },
      { name: '左足ＩＫ', frame, position: [wave(0), Math.max(0, wave(2)), 0] },
      { name: '右足ＩＫ', frame, position: [wave(0), Math.max(0, -wave(2)), 0] },
    ];
  });
  const morphs = frames.flatMap((frame, n) =>
    [0, 1, 0].map((weight, k): [string, number, number] => [
      MORPHS[n % MORPHS.length],
      Math.min(frame + 10 * k, FRAMES),
      weight,
    ]),
  );
  return buildVmd({ bones, morphs });
}
