import {
  Color,
  Group,
  IcosahedronGeometry,
  InstancedMesh,
  LatheGeometry,
  Matrix4,
  MeshBasicMaterial,
  MeshLambertMaterial,
  type Object3D,
  Quaternion,
  Vector2,
  Vector3,
} from 'three';
import { ancestors, listBones, type Rig } from '../rig/rig';
import { type World, worldPosition, worldRotation } from '../rig/world';
import { PALETTE } from './palette';
import { disposeTree } from './tree';

/** A line from a bone to one of its children. It is shown, and picked, as part of `from`. */
export interface BoneLink {
  from: number;
  to: number;
}

/** Root and control bones above the hips get no links, which would stretch across the floor. */
export function listLinks(rig: Rig): BoneLink[] {
  const { hips } = rig.roles;
  const aboveHips = new Set(hips === undefined ? [] : ancestors(rig, hips));
  return listBones(rig)
    .filter(({ parent }) => parent > 0)
    .map(({ node, parent }) => ({ from: rig.bones[parent - 1], to: node }))
    .filter(({ from }) => !aboveHips.has(from));
}

/** A skeleton drawn as tapered links and round joints. */
export interface Bones {
  object: Object3D;
  update(world: World): void;
  /** Colours each bone, and hides those given null. Shows at the next `update`. */
  paint(colorOf: (node: number) => Color | null): void;
  dispose(): void;
}

/** Above every character's render order. */
const OVERLAY_ORDER = 1000;

/** Widths as shares of the character's size. A link is never wider than a tenth of its length. */
const STYLES = {
  solid: { link: 0.018, joint: 0.008 },
  overlay: { link: 0.008, joint: 0.0034 },
} as const;

const ON_TOP = { transparent: true, depthTest: false, depthWrite: false };

/** How much wider than a bone its dark rim is. The rim makes it show on white clothes too. */
const RIM = 1.5;

const UP = new Vector3(0, 1, 0);
const start = new Vector3();
const along = new Vector3();
const scale = new Vector3();
const roll = new Quaternion();
const turn = new Quaternion();
const matrix = new Matrix4();

/** `solid` bones stand in for a body; `overlay` bones show through one. */
export function createBones(rig: Rig, sizeMetres: number, kind: keyof typeof STYLES): Bones {
  const style = STYLES[kind];
  const links = listLinks(rig);
  const linkNodes = links.map(({ from }) => from);
  const profile = [new Vector2(0, 0), new Vector2(1, 0.15), new Vector2(0.08, 1)];
  const material = new MeshLambertMaterial({
    flatShading: true,
    ...(kind === 'overlay' && ON_TOP),
  });
  const shafts = new InstancedMesh(new LatheGeometry(profile, 4), material, links.length);
  const joints = new InstancedMesh(new IcosahedronGeometry(1, 1), material, rig.bones.length);
  const rims = kind === 'overlay' ? [rimOf(shafts, 1), rimOf(joints, RIM)] : [];
  const meshes = [...rims, shafts, joints];
  for (const [i, mesh] of meshes.entries()) {
    mesh.frustumCulled = false;
    mesh.castShadow = kind === 'solid';
    mesh.renderOrder = OVERLAY_ORDER + i;
  }
  const object = new Group().add(...meshes);
  const isShown = new Uint8Array(rig.nodes.length);

  const bones: Bones = {
    object,
    update(world) {
      for (const [i, link] of links.entries()) {
        shafts.setMatrixAt(
          i,
          linkMatrix(world, link, isShown[link.from] * style.link * sizeMetres),
        );
      }
      for (const [i, node] of rig.bones.entries()) {
        const radius = isShown[node] * style.joint * sizeMetres;
        matrix.makeScale(radius, radius, radius).setPosition(worldPosition(world, node, start));
        joints.setMatrixAt(i, matrix);
      }
      shafts.instanceMatrix.needsUpdate = true;
      joints.instanceMatrix.needsUpdate = true;
    },
    paint(colorOf) {
      const paintAll = (mesh: InstancedMesh, nodes: number[]): void => {
        for (const [i, node] of nodes.entries()) {
          const color = colorOf(node);
          isShown[node] = Number(color !== null);
          if (color) mesh.setColorAt(i, color);
        }
        if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
      };
      paintAll(shafts, linkNodes);
      paintAll(joints, rig.bones);
    },
    dispose: () => disposeTree(object),
  };
  const plain = new Color(PALETTE.bone);
  bones.paint(() => plain);
  return bones;
}

function rimOf({ geometry, count, instanceMatrix }: InstancedMesh, stretch: number): InstancedMesh {
  const material = new MeshBasicMaterial({ color: PALETTE.background, opacity: 0.8, ...ON_TOP });
  const rim = new InstancedMesh(geometry.clone().scale(RIM, stretch, RIM), material, count);
  rim.instanceMatrix = instanceMatrix;
  return rim;
}

/** Maps the unit shaft along +Y onto a link. It rolls with its bone, so that twist shows. */
function linkMatrix(world: World, { from, to }: BoneLink, mostWidth: number): Matrix4 {
  worldPosition(world, from, start);
  const length = worldPosition(world, to, along).sub(start).length();
  if (length === 0 || mostWidth === 0) return matrix.makeScale(0, 0, 0);
  along.divideScalar(length).applyQuaternion(worldRotation(world, from, roll).invert());
  turn.setFromUnitVectors(UP, along).premultiply(roll.invert());
  const width = Math.min(length / 10, mostWidth);
  return matrix.compose(start, turn, scale.set(width, length, width));
}
