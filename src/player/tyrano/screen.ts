import { Scene, type WebGLRenderer } from 'three';
import { DAYLIGHT } from '../../media/light/light';
import { createRenderer, liveQuality } from '../../stage/stage';
import { createOrbitCamera, createStudio, type StageLook } from '../../stage/studio';
import type { Actor } from './actor';
import type { ScenarioCamera } from './camera';

const LOOK: StageLook = { floor: false, shadow: false, grid: false, light: DAYLIGHT };
/** The engine's background has none, and its picture layers start at 10. */
const Z_INDEX = '9';
const MOST_PIXEL_RATIO = 2;

/** The plugin's canvas in the game. It is 2D, so that a save's thumbnail can read it at any time. */
export class Screen {
  private readonly layer = document.createElement('div');
  private readonly canvas = document.createElement('canvas');
  private readonly studio = createStudio('full');
  private readonly scene = new Scene();
  private readonly view = createOrbitCamera();
  private renderer?: WebGLRenderer;

  /** The size is the game's. */
  constructor(
    private readonly width: number,
    private readonly height: number,
  ) {
    // With this class the engine's [camera] moves it, and its config screen empties it.
    this.layer.className = 'layer_camera kasane_layer';
    const size = { position: 'absolute', width: `${width}px`, height: `${height}px` };
    Object.assign(this.layer.style, size, { zIndex: Z_INDEX, pointerEvents: 'none' });
    Object.assign(this.canvas.style, size);
    this.view.camera.aspect = width / height;
  }

  get isMounted(): boolean {
    return this.canvas.isConnected;
  }

  /** Throws where there is no WebGL 2. */
  mount(): void {
    this.renderer ??= createRenderer(liveQuality());
    this.renderer.shadowMap.enabled = false;
    this.layer.append(this.canvas);
    if (!this.layer.isConnected) document.getElementById('root_layer_game')?.append(this.layer);
  }

  light(actor: Actor): void {
    for (const model of actor.models) this.studio.light(model);
  }

  /**
   * Transparent materials would show a fading character's teeth through its face. So the picture
   * is a mix of solid ones: with the most opaque actor alone, with the next too, and so on.
   */
  draw(actors: readonly Actor[], camera: ScenarioCamera): void {
    const { canvas, renderer, scene, studio, view } = this;
    const context = canvas.getContext('2d');
    if (!renderer || !context) return;
    this.resize(renderer);
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.globalCompositeOperation = 'lighter';

    camera.aim(view, actors);
    studio.scenery.clear();
    for (const piece of actors.flatMap(({ scenery }) => scenery)) studio.scenery.add(piece);
    studio.fit(
      actors.flatMap(({ characters }) => characters),
      view,
      LOOK,
    );
    scene.clear().add(studio.object);

    const opacityOf = (actor: Actor | undefined): number => actor?.opacity.value[0] ?? 0;
    const sorted = actors.toSorted((a, b) => opacityOf(b) - opacityOf(a));
    for (const [i, actor] of sorted.entries()) {
      scene.add(actor.player.object);
      const share = opacityOf(actor) - opacityOf(sorted[i + 1]);
      if (share === 0) continue;
      renderer.render(scene, view.camera);
      context.globalAlpha = share;
      context.drawImage(renderer.domElement, 0, 0);
    }
  }

  /** The engine scales the game to its window. */
  private resize(renderer: WebGLRenderer): void {
    const shown =
      document.getElementById('tyrano_base')?.getBoundingClientRect().width || this.width;
    const ratio = Math.min((shown / this.width) * devicePixelRatio, MOST_PIXEL_RATIO);
    const [across, down] = [this.width, this.height].map((side) => Math.ceil(side * ratio));
    if (this.canvas.width === across && this.canvas.height === down) return;
    Object.assign(this.canvas, { width: across, height: down });
    renderer.setSize(across, down, false);
  }
}
