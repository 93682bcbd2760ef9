import { checkLimit } from '../../base/limits';
import { type Warning, warning } from '../../base/problem';
import { listNames, text } from '../../base/text';
import type { Vec3 } from '../../rig/math';
import { type IkLink, MMD_METRES_PER_UNIT, type MmdBone } from '../../rig/mmd/types';
import { createNode, createRig, type Morph, type Rig, type RigNode } from '../../rig/rig';
import { type BoneRecord, isIndex, type MmdModel, type MorphRecord } from './model';
import { buildPhysics } from './physics';

/** Whether an index is valid. An invalid one is reported, unless it is -1, which means none. */
type IndexCheck = (index: number) => boolean;

/** The model's rig, in which node i is bone i and morph i is the model's morph i. */
export function buildMmdRig(model: MmdModel, warnings: Warning[]): Rig {
  const { bones, morphs, materials } = model;
  checkLimit('bones', bones.length);
  const broken = new Set<string>();
  const check =
    (name: string, count: number, self = -1): IndexCheck =>
    (index) => {
      const isUsable = isIndex(index, count) && index !== self;
      if (!isUsable && index !== -1) broken.add(name);
      return isUsable;
    };
  const isOtherBone = bones.map(({ name }, node) => check(name, bones.length, node));
  for (const { name, materials: changes = [] } of morphs) {
    for (const { material } of changes) check(name, materials.length)(material);
  }
  const rig = createRig(
    bones.map((bone, node) => buildNode(bone, bones, isOtherBone[node])),
    {
      morphs: morphs.map((morph, i) => buildMorph(morph, check(morph.name, morphs.length, i))),
      space: { metresPerUnit: MMD_METRES_PER_UNIT, rotation: [0, 0, 0, 1] },
      mmd: {
        name: model.name,
        bones: bones.map((bone, node) => buildBone(bone, isOtherBone[node])),
        boneMorphs: morphs.flatMap(({ name, bones: moves = [] }, morph) =>
          moves
            .filter(({ node }) => check(name, bones.length)(node))
            .map((move) => ({ morph, ...move })),
        ),
        ...buildPhysics(model, warnings),
      },
    },
  );
  if (broken.size > 0) {
    const what = text`These bones and morphs refer to themselves or to missing parts, and those links were dropped: ${listNames([...broken])}.`;
    warnings.push(warning('bad-link', what));
  }
  return rig;
}

function buildNode(
  { name, parent, position }: BoneRecord,
  all: BoneRecord[],
  ok: IndexCheck,
): RigNode {
  if (!ok(parent)) return createNode(name, -1, { position });
  const [x, y, z] = all[parent].position;
  return createNode(name, parent, {
    position: [position[0] - x, position[1] - y, position[2] - z],
  });
}

function buildBone(
  { layer, afterPhysics, append, ik, fixedAxis }: BoneRecord,
  ok: IndexCheck,
): MmdBone {
  const bone: MmdBone = { layer, afterPhysics };
  if (append && ok(append.source)) bone.append = append;
  if (ik && ok(ik.effector)) {
    const links = ik.links.filter(({ node }) => ok(node)).map(withOrderedLimits);
    if (links.length > 0) bone.ik = { ...ik, links };
  }
  const length = fixedAxis ? Math.hypot(...fixedAxis) : 0;
  if (fixedAxis && length > 0) {
    bone.fixedAxis = [fixedAxis[0] / length, fixedAxis[1] / length, fixedAxis[2] / length];
  }
  return bone;
}

/** MMD takes an IK link's two limits in either order. */
function withOrderedLimits({ node, limits }: IkLink): IkLink {
  if (!limits) return { node };
  const { min: a, max: b } = limits;
  const each = (pick: typeof Math.min): Vec3 => [
    pick(a[0], b[0]),
    pick(a[1], b[1]),
    pick(a[2], b[2]),
  ];
  return { node, limits: { min: each(Math.min), max: each(Math.max) } };
}

function buildMorph({ name, group, members, flip }: MorphRecord, ok: IndexCheck): Morph {
  return {
    name,
    ...(group && { group }),
    ...(members && { members: members.filter(({ morph }) => ok(morph)) }),
    ...(flip && { flip }),
  };
}
