import { Color, Mesh, Scene, WebGLRenderer } from 'three';
import type { ModelInstance } from './instance';
import { PALETTE } from './palette';
import {
  createOrbitCamera,
  createScenery,
  type OrbitCamera,
  type RenderQuality,
  type Scenery,
  TONE_MAPPING,
} from './scenery';

/** The viewport's scenery with a renderer of its own, for video and still pictures. */
export interface Stage extends OrbitCamera, Pick<Scenery, 'light'> {
  renderer: WebGLRenderer;
  /** Draws `characters`, which the caller has passed to `light` and still owns. */
  render(characters: readonly ModelInstance[]): void;
  dispose(): void;
}

export interface StageOptions {
  width: number;
  height: number;
  quality: RenderQuality;
  /** Leaves out the background, the floor and the shadow on it. */
  isClear?: boolean;
}

/** Throws where there is no WebGL 2. */
export function createStage({ width, height, quality, isClear }: StageOptions): Stage {
  const renderer = new WebGLRenderer({ antialias: quality === 'full' });
  Object.assign(renderer, TONE_MAPPING);
  renderer.shadowMap.enabled = true;
  renderer.setSize(width, height, false);
  const view = createOrbitCamera();
  view.camera.aspect = width / height;
  const scenery = createScenery(quality);
  const scene = new Scene();
  if (isClear) {
    renderer.setClearAlpha(0);
    scenery.object.traverse((part) => {
      part.visible = !(part instanceof Mesh);
    });
  } else scene.background = new Color(PALETTE.background);

  return {
    ...view,
    renderer,
    light: scenery.light,
    render(characters) {
      scene.clear().add(scenery.object, ...characters.map(({ object }) => object));
      scenery.fit(characters, view);
      renderer.render(scene, view.camera);
    },
    dispose() {
      renderer.dispose();
      // Browsers allow few contexts, and would otherwise free this one only when it is collected.
      if (!renderer.getContext().isContextLost()) renderer.forceContextLoss();
    },
  };
}

/** Whether this browser has WebGL 2, and whether a GPU runs it. */
export function probeWebGl(): 'none' | 'software' | 'hardware' {
  const gl = document.createElement('canvas').getContext('webgl2');
  if (!gl) return 'none';
  const info = gl.getExtension('WEBGL_debug_renderer_info');
  const name = String(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return /swiftshader|llvmpipe|softpipe|software|basic render/i.test(name)
    ? 'software'
    : 'hardware';
}
