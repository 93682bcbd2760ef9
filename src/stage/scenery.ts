import {
  type Material,
  MathUtils,
  MeshBasicMaterial,
  MeshLambertMaterial,
  MeshStandardMaterial,
} from 'three';
import type { Vec3 } from '../rig/math';
import { createPose } from '../rig/pose';
import { createMmdFinisher } from '../solve/mmd/finish';
import type { ModelInstance } from './instance';
import { MmdShaderMaterial } from './mmd/lit-material';
import { SCENERY_SHADOW } from './palette';
import { patchShader } from './patch-shader';
import { materialsOf, meshesOf, texturesOf } from './tree';

/** Where a piece of scenery stands, and the weights of its morphs by name. */
export interface Arrangement {
  position: Vec3;
  /** Degrees. */
  heading: number;
  scale: number;
  morphs: Readonly<Record<string, number>>;
}

/** A model's own meshes are drawn in order from 0 to 1. */
const DRAWN = { beforeCast: -2, afterCast: 2 };

/**
 * Makes a new instance into scenery. It receives shadows and casts none, since a roof or a sky
 * would put the whole cast in shade.
 */
export function makeScenery({ object }: ModelInstance): void {
  const shaded = new Map([...materialsOf(object)].map((each) => [each, withShadows(each)]));
  // A floor is seen at a slant, which would blur it.
  for (const texture of [...shaded.values()].flatMap(texturesOf)) texture.anisotropy = 8;
  for (const mesh of meshesOf(object)) {
    const [material] = [mesh.material].flat();
    if (!Array.isArray(mesh.material)) mesh.material = shaded.get(material) ?? material;
    mesh.castShadow = false;
    mesh.receiveShadow = true;
    // MMD's materials all blend and write depth, so hair must follow walls, and glass follow hair.
    const isGlass =
      material instanceof MmdShaderMaterial ? material.isSeeThrough() : material.transparent;
    mesh.renderOrder += isGlass ? DRAWN.afterCast : DRAWN.beforeCast;
  }
}

export function arrangeScenery(instance: ModelInstance, arrangement: Arrangement): void {
  const { rig, object } = instance;
  const { position, heading, scale, morphs } = arrangement;
  object.position.fromArray(position);
  object.rotation.y = MathUtils.degToRad(heading);
  object.scale.setScalar(scale);
  const pose = createPose(rig);
  for (const [i, { name }] of rig.morphs.entries()) {
    if (Object.hasOwn(morphs, name)) pose.morphs[i] = morphs[name];
  }
  const finisher = createMmdFinisher(rig);
  finisher.beforePhysics(pose);
  finisher.afterPhysics(pose);
  instance.setPose(pose);
}

/** A physical material loses only the key light in a shadow, which leaves it too faint. */
const PHYSICAL_SHADOW = 0.6;

function withShadows(material: Material): Material {
  if (material instanceof MmdShaderMaterial) material.defines.SCENERY = true;
  if (material instanceof MeshStandardMaterial) darken(material, 'outgoingLight', PHYSICAL_SHADOW);
  if (!(material instanceof MeshBasicMaterial)) return material;
  // Stages often have their light baked into unlit materials, to which three.js gives no shadow map.
  const { name, color, map, opacity, transparent, depthWrite, alphaTest, side, vertexColors } =
    material;
  const lit = new MeshLambertMaterial({
    name,
    color,
    map,
    opacity,
    transparent,
    depthWrite,
    alphaTest,
    side,
    vertexColors,
  });
  darken(lit, 'diffuseColor.rgb', SCENERY_SHADOW ** 2.2);
  return lit;
}

/** Shows the shader's value `color`, times `share` of it where a shadow falls. */
function darken(material: Material, color: string, share: number): void {
  patchShader(material, 'scenery', (shader) => {
    shader.fragmentShader = shader.fragmentShader
      .replace('#include <shadowmap_pars_fragment>', '$&\n#include <shadowmask_pars_fragment>')
      .replace(
        '#include <opaque_fragment>',
        `outgoingLight = ${color} * mix(${share}, 1.0, getShadowMask());\n$&`,
      );
  });
}
