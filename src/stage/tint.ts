import { BufferAttribute, Color, type Material } from 'three';
import { clamp } from '../rig/math';
import { PALETTE } from './palette';
import { patchShader } from './patch-shader';
import type { VertexSet } from './vertex-sets';

/** How much of each node a mask lets through, or null for no tint. */
export type NodeWeights = ArrayLike<number> | null;

/** A vertex's byte is 0 with no tint, and otherwise runs from here (unmasked) to 255. */
const UNMASKED = 127;

const FRAGMENT = /* glsl */ `
  if (vMaskTint > 0.25) {
    float brightness = dot(gl_FragColor.rgb, vec3(0.2126, 0.7152, 0.0722));
    // The rest is desaturated a little, so that the mask shows on a character of the same colour.
    vec3 muted = mix(gl_FragColor.rgb, vec3(brightness), 0.5) * 0.8;
    vec3 tinted = maskColor * (0.3 + 0.85 * sqrt(brightness));
    gl_FragColor.rgb = mix(muted, tinted, 0.92 * max(0.0, 2.0 * vMaskTint - 1.0));
  }
`;

/**
 * Makes materials of any kind tintable, and returns the function that sets the tint.
 * The shaders always hold the code, so that selecting a mask never waits for a compile.
 */
export function createTint(
  sets: VertexSet[],
  materials: Iterable<Material>,
): (weights: NodeWeights) => void {
  for (const material of materials) addTintCode(material);
  const attributes = sets.map(({ geometries }) => {
    const { position, maskTint } = geometries[0].attributes;
    const attribute = maskTint ?? new BufferAttribute(new Uint8Array(position.count), 1, true);
    for (const geometry of geometries) geometry.setAttribute('maskTint', attribute);
    return attribute;
  });
  return (weights) => {
    for (const [i, attribute] of attributes.entries()) {
      for (let vertex = 0; vertex < attribute.count; vertex++) {
        const share = weights ? clamp(shareOf(sets[i], vertex, weights), 0, 1) : undefined;
        attribute.array[vertex] = share === undefined ? 0 : UNMASKED + Math.round(128 * share);
      }
      attribute.needsUpdate = true;
    }
  };
}

function shareOf(set: VertexSet, vertex: number, weights: ArrayLike<number>): number {
  if (!set.skin) return weights[set.node] ?? 0;
  const { skinIndex, skinWeight } = set.geometries[0].attributes;
  let share = 0;
  for (let k = 0; k < 4; k++) {
    const node = set.skin.nodes[skinIndex.getComponent(vertex, k)];
    share += skinWeight.getComponent(vertex, k) * (weights[node] ?? 0);
  }
  return share;
}

function addTintCode(material: Material): void {
  patchShader(material, 'maskTint', (shader) => {
    const color = new Color(PALETTE.accent).toArray().join(', ');
    shader.vertexShader =
      `attribute float maskTint;\nvarying float vMaskTint;\n${shader.vertexShader}`.replace(
        '#include <project_vertex>',
        '$&\nvMaskTint = maskTint;',
      );
    shader.fragmentShader =
      `const vec3 maskColor = vec3(${color});\nvarying float vMaskTint;\n${shader.fragmentShader}`.replace(
        '#include <colorspace_fragment>',
        `${FRAGMENT}\n$&`,
      );
  });
}
