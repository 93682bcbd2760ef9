import { Scene, WebGLRenderer } from 'three';
import type { ModelInstance } from './instance';
import {
  createOrbitCamera,
  createStudio,
  type OrbitCamera,
  type RenderQuality,
  type StageLook,
  type Studio,
  TONE_MAPPING,
} from './studio';

/** The viewport's studio with a renderer of its own, for video and still pictures. */
export interface Stage extends OrbitCamera, Pick<Studio, 'light' | 'scenery'> {
  renderer: WebGLRenderer;
  /** Draws `characters` and `scenery`, which the caller has passed to `light` and still owns. */
  render(characters: readonly ModelInstance[], look?: StageLook): void;
  dispose(): void;
}

export interface StageOptions {
  width: number;
  height: number;
  quality: RenderQuality;
}

/** Throws where there is no WebGL 2. */
export function createStage({ width, height, quality }: StageOptions): Stage {
  const renderer = createRenderer(quality);
  renderer.setSize(width, height, false);
  const view = createOrbitCamera();
  view.camera.aspect = width / height;
  const studio = createStudio(quality);
  const scene = new Scene();

  return {
    ...view,
    renderer,
    light: studio.light,
    scenery: studio.scenery,
    render(characters, look) {
      scene
        .clear()
        .add(studio.object, ...[...studio.scenery, ...characters].map(({ object }) => object));
      studio.fit(characters, view, look);
      renderer.render(scene, view.camera);
    },
    dispose: () => disposeRenderer(renderer),
  };
}

/** A renderer with a clear background, set up for a studio. Throws where there is no WebGL 2. */
export function createRenderer(quality: RenderQuality): WebGLRenderer {
  const renderer = new WebGLRenderer({ alpha: true, antialias: quality === 'full' });
  Object.assign(renderer, TONE_MAPPING);
  renderer.shadowMap.enabled = true;
  return renderer;
}

export function disposeRenderer(renderer: WebGLRenderer): void {
  renderer.dispose();
  // Browsers allow few contexts, and would otherwise free this one only when it is collected.
  if (!renderer.getContext().isContextLost()) renderer.forceContextLoss();
}

/** The best quality that this browser can draw in real time. */
export function liveQuality(): RenderQuality {
  return probeWebGl() === 'hardware' ? 'full' : 'draft';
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
