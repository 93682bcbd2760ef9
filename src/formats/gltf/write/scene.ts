import type { Node } from '@gltf-transform/core';
import { type Rig, topmost } from '../../../rig/rig';
import { createWorld, worldMatrix } from '../../../rig/world';
import { MORPH_CARRIER } from '../nodes';
import { addAccessor, dropUnused, type GltfModel, type MorphHost } from './model';

/**
 * Reduces the model to one scene, in metres and facing +Z. If the rig's space is not ours, or a
 * skin has several roots, a wrapper node is added, so that the other nodes keep the file's values.
 */
export function arrangeScene({ document }: GltfModel, rig: Rig): void {
  const root = document.getRoot();
  const scene = root.getDefaultScene() ?? document.createScene();
  const others = root.listScenes().filter((other) => other !== scene);
  const elsewhere = new Set(others.flatMap((other) => other.listChildren()));
  for (const other of others) other.dispose();
  root.setDefaultScene(scene);

  const jointRoots = root.listSkins().map((skin) => new Set(skin.listJoints().map(topOf)));
  const tops = new Set([
    ...scene.listChildren(),
    ...root.listNodes().filter((node) => !node.getParentNode() && !elsewhere.has(node)),
    ...jointRoots.flatMap((roots) => [...roots]),
  ]);
  const { metresPerUnit: size, rotation } = rig.space;
  const isOurs = size === 1 && Math.abs(rotation[3]) === 1;
  if (isOurs && jointRoots.every((roots) => roots.size <= 1)) {
    for (const top of tops) scene.addChild(top);
    return;
  }
  const names = new Set(rig.nodes.map(({ name }) => name));
  let name = 'Character';
  while (names.has(name)) name += '_';
  const wrapper = document
    .createNode(name)
    .setRotation([...rotation])
    .setScale([size, size, size]);
  for (const top of tops) wrapper.addChild(top);
  scene.addChild(wrapper);
}

function topOf(node: Node): Node {
  const parent = node.getParentNode();
  return parent ? topOf(parent) : node;
}

/**
 * Makes the skeleton's one top bone a joint of every skin, if it is a joint of none.
 * Engines take root motion only from a bone of the mesh's own skeleton.
 */
export function joinRootBone({ document, nodes }: GltfModel, rig: Rig): void {
  const tops = topmost(rig, rig.bones);
  const skins = document.getRoot().listSkins();
  const root = nodes[tops[0]];
  if (tops.length !== 1 || skins.some((skin) => skin.listJoints().includes(root))) return;
  const rest = createWorld({ ...rig, space: { metresPerUnit: 1, rotation: [0, 0, 0, 1] } });
  const inverseBind = worldMatrix(rest, tops[0]).invert().elements;
  for (const skin of skins) {
    const count = skin.listJoints().length;
    const binds = skin
      .getInverseBindMatrices()
      ?.getArray()
      ?.subarray(0, 16 * count);
    skin.addJoint(root);
    if (!binds) continue;
    const more = Float32Array.from([...binds, ...inverseBind]);
    skin.setInverseBindMatrices(addAccessor(document, 'MAT4', more));
  }
}

/** Adds a skin of all the bones unless they are all joints already. Importers find bones by skins. */
export function ensureSkeleton({ document, nodes }: GltfModel, rig: Rig): void {
  const joints = new Set(
    document
      .getRoot()
      .listSkins()
      .flatMap((skin) => skin.listJoints()),
  );
  if (rig.bones.every((bone) => joints.has(nodes[bone]))) return;
  const rest = createWorld(rig);
  const inverseBinds = new Float32Array(16 * rig.bones.length);
  const skin = document.createSkin();
  for (const [i, bone] of rig.bones.entries()) {
    skin.addJoint(nodes[bone]);
    worldMatrix(rest, bone)
      .invert()
      .toArray(inverseBinds, 16 * i);
  }
  skin.setInverseBindMatrices(addAccessor(document, 'MAT4', inverseBinds));
}

/**
 * Removes all meshes, and keeps nodes and skins. glTF can key morphs only on a mesh, so each of
 * `animated` gets a placeholder with the same names and an invisible triangle for each primitive.
 */
export function stripMeshes(model: GltfModel, animated: MorphHost[]): void {
  const { document } = model;
  const root = document.getRoot();
  const carriers = new Set(animated.map(({ node }) => node));
  const nothing = addAccessor(document, 'VEC3', new Float32Array(9));
  for (const node of root.listNodes()) {
    const mesh = node.getMesh();
    node.setMesh(null).setSkin(null);
    if (!mesh || !carriers.has(node)) {
      node.setWeights([]);
      continue;
    }
    const carrier = document.createMesh(mesh.getName()).setExtras({ [MORPH_CARRIER]: true });
    for (const primitive of mesh.listPrimitives()) {
      const triangle = document.createPrimitive().setAttribute('POSITION', nothing);
      for (const target of primitive.listTargets()) {
        triangle.addTarget(
          document.createPrimitiveTarget(target.getName()).setAttribute('POSITION', nothing),
        );
      }
      carrier.addPrimitive(triangle);
    }
    node.setMesh(carrier.setWeights(mesh.getWeights()));
  }
  dropUnused(document);
  for (const extension of root.listExtensionsUsed()) extension.dispose();
  model.morphHosts = animated;
}
