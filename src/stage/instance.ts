import {
  Box3,
  Color,
  Group,
  MeshDepthMaterial,
  type Object3D,
  SkinnedMesh,
  Sphere,
  Vector3,
} from 'three';
import type { Warning } from '../base/problem';
import type { Surface } from '../formats/surface';
import { resolveMorphs } from '../rig/morphs';
import { createPose, type Pose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { createWorld, updateWorld, type World } from '../rig/world';
import { Armature } from './armature';
import type { Body } from './body';
import { createBones } from './bones';
import { boxJoints, boxVertices, measureBoxes, type NodeBoxes } from './bounds';
import { createBoneGhost, createMeshGhost, type GhostModel, type GhostStyle } from './ghost';
import { PALETTE } from './palette';
import { createTint, type NodeWeights } from './tint';
import { disposeTree, materialsOf, meshesOf } from './tree';
import { listVertexSets } from './vertex-sets';
import { yieldToPage } from './yield';

/** A character in a three.js scene. It draws the pose that it is given, and has no clock. */
export interface ModelInstance {
  rig: Rig;
  /** In metres, Y up. Move and turn it to place the character. */
  object: Object3D;
  /** Where the nodes are in the last pose, in the space of `object`. */
  world: World;
  /** The longest side of the box around it at rest, or 1 if it has no extent. */
  sizeMetres: number;
  warnings: Warning[];
  setPose(pose: Pose): void;
  /** Colours the masked part, given how much of each node the mask lets through. */
  setTint(nodeWeights: NodeWeights): void;
  /** The box around the last pose, in the space of `object`. */
  measure(out: Box3): Box3;
  /** The caller places the ghost, and disposes of it before the instance. */
  createGhost(style: GhostStyle): GhostModel;
  /** Takes it out of its scene and frees everything that it holds. */
  dispose(): void;
}

/** The part of an instance that differs between one with meshes and one without. */
interface Appearance extends Pick<ModelInstance, 'warnings' | 'setTint' | 'createGhost'> {
  boxes: NodeBoxes;
  /** Shows the instance's `world`, and the morphs of `pose`. */
  show(pose: Pose): void;
  dispose(): void;
}

/** Builds a character at rest. A rig with no surface is drawn as bones. */
export async function createModelInstance(
  rig: Rig,
  surface: Surface | undefined,
): Promise<ModelInstance> {
  return instanceOf(rig, surface && (await loadBody(rig, surface)));
}

/** Called as an instance is disposed of. Returns the resources that others still draw with. */
type Release = () => ReadonlySet<unknown> | undefined;

/** The instance takes `body` over. */
export function instanceOf(rig: Rig, body?: Body, release?: Release): ModelInstance {
  const object = new Group();
  const rest = createPose(rig);
  const world = createWorld(rig, rest);
  const appearance = body
    ? bodyAppearance(object, rig, world, body, release)
    : bonesAppearance(object, rig, world);
  appearance.show(rest);
  return {
    rig,
    object,
    world,
    sizeMetres: sizeOf(appearance.boxes, world),
    warnings: appearance.warnings,
    setPose(pose) {
      updateWorld(world, rig, pose);
      appearance.show(pose);
    },
    setTint: appearance.setTint,
    createGhost: appearance.createGhost,
    measure: (out) => measureBoxes(out, appearance.boxes, world),
    dispose() {
      appearance.dispose();
      object.removeFromParent().clear();
    },
  };
}

export async function loadBody(rig: Rig, surface: Surface): Promise<Body> {
  const body =
    surface.kind === 'gltf'
      ? await (await import('./gltf/body')).createGltfBody(rig, surface)
      : await (await import('./mesh/body')).createMeshBody(rig, surface);
  await yieldToPage();
  return body;
}

function sizeOf(boxes: NodeBoxes, world: World): number {
  return Math.max(...measureBoxes(new Box3(), boxes, world).getSize(new Vector3())) || 1;
}

function bodyAppearance(
  object: Object3D,
  rig: Rig,
  world: World,
  body: Body,
  release?: Release,
): Appearance {
  const { anchors, warnings } = body;
  const root = new Armature(anchors, world);
  object.add(root);
  for (const mesh of meshesOf(root)) {
    // three.js measures a mesh once, and would cull it after a skin or a morph has moved it.
    mesh.frustumCulled = false;
    if (mesh instanceof SkinnedMesh) mesh.boundingSphere = new Sphere();
    // three.js's shared depth material keeps the last map that it used, and uploads that again after disposal.
    if (mesh.castShadow) mesh.customDepthMaterial = new MeshDepthMaterial();
  }
  const sets = listVertexSets(anchors);
  const keyed = new Float64Array(rig.morphs.length);
  const morphs = keyed.slice();
  body.setMorphs(morphs);
  return {
    boxes: boxVertices(sets),
    warnings,
    show(pose) {
      if (isSame(pose.morphs, keyed)) return;
      keyed.set(pose.morphs);
      resolveMorphs(morphs, rig, pose.morphs);
      body.setMorphs(morphs);
    },
    setTint: createTint(sets, materialsOf(root)),
    createGhost: (style) => createMeshGhost(rig, anchors, style),
    dispose: () => disposeTree(root, release?.()),
  };
}

function isSame(a: Float64Array, b: Float64Array): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

function bonesAppearance(object: Object3D, rig: Rig, world: World): Appearance {
  const boxes = boxJoints(rig.bones);
  const sizeMetres = sizeOf(boxes, world);
  const bones = createBones(rig, sizeMetres, 'solid');
  const accent = new Color(PALETTE.accent);
  object.add(bones.object);
  return {
    boxes,
    warnings: [],
    show: () => bones.update(world),
    setTint: (weights) =>
      bones.paint((node) => new Color(PALETTE.bone).lerp(accent, weights?.[node] ?? 0)),
    createGhost: (style) => createBoneGhost(rig, sizeMetres, style),
    dispose: bones.dispose,
  };
}
