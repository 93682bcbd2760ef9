import { Color, Mesh, PlaneGeometry, ShaderMaterial, SRGBColorSpace, type Vector3 } from 'three';
import { STUDIO_GREY } from '../media/backdrop';
import { UNDERLAY, UNDERLAY_ORDER } from './underlay';

const VERTEX_SHADER = /* glsl */ `
  uniform float cellMetres;
  varying vec2 vCells;
  varying vec2 vFromCenter;

  void main() {
    vCells = (modelMatrix * vec4(position, 1.0)).xz / cellMetres;
    vFromCenter = position.xz;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }
`;

const FRAGMENT_SHADER = /* glsl */ `
  uniform vec3 ground;
  uniform vec3 grid;
  uniform float gridShare;
  varying vec2 vCells;
  varying vec2 vFromCenter;

  // Lines a pixel wide, which fade out before they crowd into moiré.
  float lines(vec2 cells) {
    vec2 perPixel = fwidth(cells) + 1e-6;
    vec2 cover = max(1.0 - abs(fract(cells + 0.5) - 0.5) / perPixel, 0.0);
    cover *= 1.0 - smoothstep(0.04, 0.3, perPixel);
    return max(cover.x, cover.y);
  }

  void main() {
    float light = pow(max(1.0 - length(vFromCenter), 0.0), 2.0);
    float line = gridShare * max(0.8 * lines(vCells), 0.22 * lines(4.0 * vCells));
    gl_FragColor = vec4(mix(ground, grid, line), light);
    #include <colorspace_fragment>
    // About a step of noise, once it is blended, hides the bands of so faint a gradient.
    float noise = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;
    gl_FragColor.a += min(light, 0.03) * noise;
  }
`;

export interface Floor {
  object: Mesh;
  /** Takes a shade that stands out a little from the background's colour. */
  paint(background: string | undefined, hasGrid: boolean): void;
  /** Centres the lit patch, while the grid stays put. At human size, a square is a metre. */
  place(center: Vector3, radiusMetres: number, subjectMetres: number): void;
}

/** A patch of ground that fades into the background. */
export function createFloor(): Floor {
  const uniforms = {
    cellMetres: { value: 1 },
    ground: { value: new Color() },
    grid: { value: new Color() },
    gridShare: { value: 0 },
  };
  const material = new ShaderMaterial({
    ...UNDERLAY,
    vertexShader: VERTEX_SHADER,
    fragmentShader: FRAGMENT_SHADER,
    uniforms,
  });
  const object = new Mesh(new PlaneGeometry(2, 2).rotateX(-Math.PI / 2), material);
  object.renderOrder = UNDERLAY_ORDER.floor;
  return {
    object,
    paint(background, hasGrid) {
      const { ground, grid, gridShare } = uniforms;
      const { h, s, l } = ground.value
        .set(background ?? STUDIO_GREY)
        .getHSL({ h: 0, s: 0, l: 0 }, SRGBColorSpace);
      const away = l < 0.7 ? 1 : -0.6;
      ground.value.setHSL(h, 0.9 * s, l + 0.15 * away, SRGBColorSpace);
      grid.value.setHSL(h, 0.75 * s, l + 0.33 * away, SRGBColorSpace);
      gridShare.value = Number(hasGrid);
    },
    place({ x, z }, radiusMetres, subjectMetres) {
      object.position.set(x, 0, z);
      object.scale.setScalar(radiusMetres);
      uniforms.cellMetres.value = 10 ** Math.round(Math.log10(subjectMetres / 1.7));
    },
  };
}
