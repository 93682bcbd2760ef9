import {
  Box3,
  Color,
  LinearToneMapping,
  Mesh,
  PerspectiveCamera,
  Scene,
  Vector3,
  WebGLRenderer,
} from 'three';
import { createFloor } from './floor';
import type { ModelInstance } from './instance';
import { createLights } from './lights';
import { PALETTE } from './palette';
import { disposeTree, materialsOf, meshesOf, texturesOf } from './tree';
import { createPacer } from './yield';

/** A lit floor with characters on it, drawn on request to a canvas on or off the screen. */
export interface Stage {
  scene: Scene;
  camera: PerspectiveCamera;
  renderer: WebGLRenderer;
  /** The point that the camera looks at. The floor and the clipping planes go by it. */
  target: Vector3;
  /** Uploads an instance's textures and builds its shaders in short steps, to spare its first frame. */
  prepare(instance: ModelInstance): Promise<void>;
  add(instance: ModelInstance): void;
  /** Suits a prop's materials to the lights, as `add` does a character's. */
  light(prop: ModelInstance): void;
  /** The caller still owns the instance, and disposes of it. */
  remove(instance: ModelInstance): void;
  /** Sets the size of the picture in device pixels. The canvas's size on the page is left alone. */
  setSize(width: number, height: number): void;
  render(): void;
  dispose(): void;
}

export interface StageOptions {
  /** `draft` has no antialiasing and a coarser shadow, for WebGL that runs in software. */
  quality: 'draft' | 'full';
  /** Draws the instances alone, with no background, floor or shadow on it. */
  isClear?: boolean;
}

const HUMAN_METRES = 1.7;

/** Throws where there is no WebGL 2. */
export function createStage(
  canvas: HTMLCanvasElement | OffscreenCanvas,
  { quality, isClear = false }: StageOptions,
): Stage {
  const renderer = new WebGLRenderer({ canvas, antialias: quality === 'full' });
  renderer.shadowMap.enabled = true;
  renderer.toneMapping = LinearToneMapping;
  renderer.toneMappingExposure = 1.25;
  const camera = new PerspectiveCamera(30);
  const target = new Vector3(0, HUMAN_METRES / 2, 0);
  camera.position.set(2, 1.8, 4);
  camera.lookAt(target);
  const floor = createFloor();
  const lights = createLights(quality === 'full' ? 1024 : 512);
  const scene = new Scene().add(floor.object, lights.object);
  if (isClear) {
    renderer.setClearAlpha(0);
    scene.traverse((part) => {
      part.visible = !(part instanceof Mesh);
    });
  } else scene.background = new Color(PALETTE.background);

  const instances = new Set<ModelInstance>();
  const bounds = new Box3();
  const box = new Box3();

  return {
    scene,
    camera,
    renderer,
    target,
    async prepare({ object }) {
      lights.adapt(object);
      const textures = new Set([...materialsOf(object)].flatMap(texturesOf));
      const steps = [
        ...[...textures].map((texture) => () => renderer.initTexture(texture)),
        ...meshesOf(object).map((mesh) => () => renderer.compile(mesh, camera, scene)),
      ];
      const pace = createPacer();
      for (const step of steps) {
        await pace();
        if (renderer.getContext().isContextLost()) return;
        step();
      }
    },
    add(instance) {
      instances.add(instance);
      lights.adapt(instance.object);
      scene.add(instance.object);
    },
    light: (prop) => lights.adapt(prop.object),
    remove(instance) {
      instances.delete(instance);
      scene.remove(instance.object);
    },
    setSize(width, height) {
      camera.aspect = width / height;
      if (canvas.width !== width || canvas.height !== height)
        renderer.setSize(width, height, false);
    },
    render() {
      let size = instances.size > 0 ? 0 : HUMAN_METRES;
      bounds.makeEmpty();
      for (const instance of instances) {
        bounds.union(placedBounds(instance, box));
        size = Math.max(size, instance.sizeMetres);
      }
      const distance = camera.position.distanceTo(target);
      const floorRadius = Math.max(7 * size, 2.5 * distance);
      camera.near = distance / 40;
      camera.far = distance + 20 * floorRadius;
      camera.updateProjectionMatrix();
      floor.place(target, floorRadius, size);
      lights.aimAt(bounds, camera);
      renderer.render(scene, camera);
    },
    dispose() {
      disposeTree(floor.object);
      lights.dispose();
      renderer.dispose();
      // Browsers allow few contexts, and would otherwise free this one only when it is collected.
      if (!renderer.getContext().isContextLost()) renderer.forceContextLoss();
    },
  };
}

/** The box around an instance's last pose, where it stands on the stage. */
export function placedBounds(instance: ModelInstance, out = new Box3()): Box3 {
  instance.object.updateWorldMatrix(true, false);
  return instance.measure(out).applyMatrix4(instance.object.matrixWorld);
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
