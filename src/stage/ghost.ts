import {
  type Bone,
  type BufferGeometry,
  Color,
  DoubleSide,
  Group,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  type Object3D,
  Skeleton,
  SkinnedMesh,
  Sphere,
} from 'three';
import type { Pose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { createWorld, updateWorld, type World } from '../rig/world';
import { createAnchors, placeAnchors } from './body';
import { createBones } from './bones';
import { meshesOf } from './tree';

/** A translucent copy of an instance, with its own pose. */
export interface GhostModel {
  object: Object3D;
  /** Where the nodes are in the last pose, in the space of `object`. */
  world: World;
  setPose(pose: Pose): void;
  dispose(): void;
}

export interface GhostStyle {
  color: string;
  opacity: number;
  /** Ghosts are drawn after the characters, the lowest `order` first. Each needs its own. */
  order: number;
}

const FIRST_ORDER = 100;

/** Where a ghost and its instance coincide, the instance shows. */
const BEHIND = { polygonOffset: true, polygonOffsetFactor: 2, polygonOffsetUnits: 4 };

/** It shares the geometry of the meshes under `anchors`, so dispose of it before them. */
export function createMeshGhost(rig: Rig, anchors: Object3D[], style: GhostStyle): GhostModel {
  const { color, opacity, order } = style;
  const shared = { transparent: true, side: DoubleSide, forceSinglePass: true, ...BEHIND };
  // Depth goes first, so that only the nearest surface is tinted and the insides do not show.
  const passes = [
    new MeshBasicMaterial({ ...shared, colorWrite: false }),
    new MeshLambertMaterial({
      ...shared,
      color,
      opacity,
      emissive: new Color(color).multiplyScalar(0.25),
      depthWrite: false,
    }),
  ];
  const own = createAnchors(anchors.length);
  const copies = new Map(anchors.map((anchor, node) => [anchor, own[node]]));
  const skeletons = new Map<Skeleton, Skeleton>();
  const object = new Group();
  for (const [node, anchor] of anchors.entries()) {
    own[node].matrixAutoUpdate = false;
    object.add(own[node]);
    for (const mesh of shownMeshes(anchor)) {
      for (const [pass, material] of passes.entries()) {
        const copy = copyOf(mesh, material, copies, skeletons);
        copy.frustumCulled = false;
        copy.renderOrder = FIRST_ORDER + 2 * order + pass;
        own[node].add(copy);
      }
    }
  }
  const world = createWorld(rig);
  return {
    object,
    world,
    setPose(pose) {
      updateWorld(world, rig, pose);
      placeAnchors(own, world);
    },
    dispose() {
      for (const each of [...passes, ...skeletons.values()]) each.dispose();
    },
  };
}

/** For an instance with no meshes. */
export function createBoneGhost(rig: Rig, sizeMetres: number, style: GhostStyle): GhostModel {
  const bones = createBones(rig, sizeMetres, 'solid');
  const color = new Color(style.color);
  bones.paint(() => color);
  for (const mesh of meshesOf(bones.object)) {
    mesh.castShadow = false;
    Object.assign(mesh.material, { transparent: true, opacity: style.opacity, ...BEHIND });
  }
  const world = createWorld(rig);
  return {
    object: bones.object,
    world,
    setPose(pose) {
      updateWorld(world, rig, pose);
      bones.update(world);
    },
    dispose: bones.dispose,
  };
}

/** One for each geometry, since an outline draws the same geometry again. */
function shownMeshes(anchor: Object3D): Iterable<Mesh> {
  const shown = new Map<BufferGeometry, Mesh>();
  for (const mesh of anchor.visible ? meshesOf(anchor) : []) {
    const isSeen = [mesh.material].flat().some(({ visible, opacity }) => visible && opacity > 0);
    if (mesh.visible && isSeen) shown.set(mesh.geometry, mesh);
  }
  return shown.values();
}

function copyOf(
  mesh: Mesh,
  material: Material,
  copies: Map<Object3D, Bone>,
  skeletons: Map<Skeleton, Skeleton>,
): Mesh {
  if (!(mesh instanceof SkinnedMesh)) return new Mesh(mesh.geometry, material);
  const { bones, boneInverses } = mesh.skeleton;
  const skeleton =
    skeletons.get(mesh.skeleton) ??
    new Skeleton(
      bones.map((bone) => copies.get(bone) ?? bone),
      boneInverses,
    );
  skeletons.set(mesh.skeleton, skeleton);
  const copy = new SkinnedMesh(mesh.geometry, material);
  copy.bind(skeleton, mesh.bindMatrix);
  copy.boundingSphere = new Sphere();
  return copy;
}
