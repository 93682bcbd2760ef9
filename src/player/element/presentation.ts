import { MathUtils, Scene, type WebGLRenderer } from 'three';
import { describe, type Warning } from '../../base/problem';
import { type PlacedCamera, shotAt } from '../../media/camera/sequence';
import type { PlacedSound } from '../../media/sound/mix';
import type { Project } from '../../project/schema';
import { connectAudioOutput } from '../../stage/audio/output';
import { createSoundFollower } from '../../stage/audio/playback';
import { createRenderer, disposeRenderer, liveQuality } from '../../stage/stage';
import { applyShot, createOrbitCamera } from '../../stage/studio';
import type { LoadOptions, Source } from '../api';
import { loadCameras, loadSounds } from '../media';
import { createPlayer, type ScenePlayer } from '../player';
import { openProject } from '../source';
import { AutoCamera } from './auto-camera';
import { Transport } from './transport';

/** What cameras are composed for, unless the stage has a `frame`. */
const WIDESCREEN = [16, 9];
const MOST_PIXEL_RATIO = 2;

/** A player with all that it takes to be seen and heard: a canvas, a camera and a loudspeaker. */
export class Presentation {
  readonly transport: Transport;
  readonly autoCamera = new AutoCamera();
  private readonly scene = new Scene();
  private readonly view = createOrbitCamera();
  private readonly closing = new AbortController();
  private readonly followSound = createSoundFollower(() => connectAudioOutput(this.closing.signal));

  static async open(source: Source | undefined, options: LoadOptions): Promise<Presentation> {
    const opened = await openProject(source, options);
    const project = withClearBackground(opened.project);
    const [cameras, sounds] = await Promise.all([loadCameras(opened), loadSounds(opened)]);
    const quality = liveQuality();
    const player = await createPlayer({ ...opened, project }, { stage: 'all' }, quality);
    try {
      const warnings = [...cameras.warnings, ...sounds.warnings];
      const renderer = createRenderer(quality);
      return new Presentation(player, project, renderer, cameras.strips, sounds.strips, warnings);
    } catch (error) {
      player.dispose();
      throw error;
    }
  }

  private constructor(
    readonly player: ScenePlayer,
    private readonly project: Project,
    private readonly renderer: WebGLRenderer,
    private readonly cameras: PlacedCamera[],
    private readonly sounds: PlacedSound[],
    private readonly mediaWarnings: Warning[],
  ) {
    const ends = [...cameras, ...sounds].map(({ end }) => end);
    const duration = project.duration ?? Math.max(player.duration, ...ends);
    this.transport = new Transport(player, project, duration);
    this.scene.add(player.object);
  }

  get canvas(): HTMLCanvasElement {
    return this.renderer.domElement;
  }

  get hasSound(): boolean {
    return this.sounds.length > 0;
  }

  get hasCameras(): boolean {
    return this.cameras.length > 0;
  }

  get warnings(): string[] {
    return [...new Set([...this.player.warnings, ...this.mediaWarnings.map(describe)])];
  }

  /** The size is in CSS pixels. */
  draw(width: number, height: number, elapsedSeconds: number): void {
    const { player, renderer, view, canvas } = this;
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    const [across, down] = [width, height].map((side) => Math.ceil(side * ratio));
    if (canvas.width !== across || canvas.height !== down) renderer.setSize(across, down, false);
    view.camera.aspect = width / height;
    const shot = shotAt(this.cameras, player.time);
    if (shot) applyShot(view, { ...shot, fovDegrees: this.widened(shot.fovDegrees) });
    else
      this.autoCamera.aim(
        view,
        player.cast.map(({ model }) => model),
        elapsedSeconds,
      );
    player.fitStage(view.camera, view.target);
    renderer.render(this.scene, view.camera);
  }

  /** Call it on every frame, and whenever it should fall silent. */
  sound(isHeard: boolean): void {
    const { time } = this.player;
    const { duration, repeats } = this.transport;
    if (!isHeard || !this.hasSound || time >= duration) this.followSound();
    else {
      const range = { start: 0, end: duration };
      this.followSound({
        time,
        speed: 1,
        range,
        loops: repeats,
        inputs: [],
        sounds: () => this.sounds,
      });
    }
  }

  dispose(): void {
    this.sound(false);
    this.closing.abort();
    this.player.dispose();
    disposeRenderer(this.renderer);
    this.canvas.remove();
  }

  /** In a box narrower than the frame, the view grows taller so that it loses nothing at the sides. */
  private widened(fovDegrees: number): number {
    const [across, down] = this.project.stage.frame ?? WIDESCREEN;
    const growth = Math.max(1, across / down / this.view.camera.aspect);
    const slope = growth * Math.tan(MathUtils.degToRad(fovDegrees / 2));
    return 2 * MathUtils.radToDeg(Math.atan(slope));
  }
}

/** Where the project chooses no background, the page shows through, and not the editor's grey. */
function withClearBackground(project: Project): Project {
  const { stage } = project;
  if (stage.background !== undefined) return project;
  return { ...project, stage: { ...stage, background: 'none', shadow: stage.shadow ?? true } };
}
