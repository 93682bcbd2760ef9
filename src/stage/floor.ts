import { Color, Mesh, PlaneGeometry, ShaderMaterial, type Vector3 } from 'three';
import { PALETTE } from './palette';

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
  uniform vec3 background;
  uniform vec3 ground;
  uniform vec3 grid;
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
    float light = pow(max(1.0 - length(vFromCenter), 0.0), 2.5);
    vec3 color = mix(ground, grid, max(0.8 * lines(vCells), 0.22 * lines(4.0 * vCells)));
    gl_FragColor = vec4(mix(background, color, light), 1.0);
    #include <colorspace_fragment>
    // Half a step of noise hides the bands of so dark a gradient.
    gl_FragColor.rgb += (fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5) / 255.0;
  }
`;

export interface Floor {
  object: Mesh;
  /** Centres the lit patch, while the grid stays put. At human size, a square is a metre. */
  place(center: Vector3, radiusMetres: number, subjectMetres: number): void;
}

/** A grid that fades into the background. It writes no depth, so what is below it still shows. */
export function createFloor(): Floor {
  const cellMetres = { value: 1 };
  const material = new ShaderMaterial({
    vertexShader: VERTEX_SHADER,
    fragmentShader: FRAGMENT_SHADER,
    uniforms: {
      cellMetres,
      background: { value: new Color(PALETTE.background) },
      ground: { value: new Color(PALETTE.floor) },
      grid: { value: new Color(PALETTE.grid) },
    },
    depthWrite: false,
    depthTest: false,
  });
  const object = new Mesh(new PlaneGeometry(2, 2).rotateX(-Math.PI / 2), material);
  object.renderOrder = -1000;
  return {
    object,
    place({ x, z }, radiusMetres, subjectMetres) {
      object.position.set(x, 0, z);
      object.scale.setScalar(radiusMetres);
      cellMetres.value = 10 ** Math.round(Math.log10(subjectMetres / 1.7));
    },
  };
}
