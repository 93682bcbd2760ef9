import { MathUtils } from 'three';
import type { PlacedCamera } from '../../media/camera/sequence';
import type { ModelInstance } from '../../stage/instance';
import { loadCameras } from '../media';
import { createPlayer, type ScenePlayer } from '../player';
import { openProject } from '../source';
import { Glide } from './glide';
import { type PastCommand, Performer } from './performer';

/** x, y and z in metres, a heading in degrees, and a scale. */
export type Place = readonly number[];

export const CENTRE: Place = [0, 0, 0, 0, 1];

/** Which file an actor comes from, and whether a project's scenery comes with it. */
export interface Billing {
  name: string;
  address: string;
  hasScenery: boolean;
}

export interface SavedActor extends Billing {
  place: Place;
  time: number;
  /** For each of its characters. */
  commands: PastCommand[][];
}

/** What one `[kasane_show]` puts on stage: a model, or a project with all of its characters. */
export class Actor {
  readonly performers: Performer[];
  readonly place = new Glide(CENTRE);
  readonly opacity = new Glide([0]);

  static async load(billing: Billing): Promise<Actor> {
    const opened = await openProject(billing.address);
    const cameras = await loadCameras(opened);
    const player = await createPlayer(opened, { stage: billing.hasScenery ? 'scenery' : 'none' });
    return new Actor(billing, player, cameras.strips);
  }

  private constructor(
    readonly billing: Billing,
    readonly player: ScenePlayer,
    readonly cameras: readonly PlacedCamera[],
  ) {
    this.performers = player.cast.map((instance) => new Performer(instance));
  }

  get characters(): ModelInstance[] {
    return this.player.cast.map(({ model }) => model);
  }

  get scenery(): readonly ModelInstance[] {
    return this.player.stage?.scenery ?? [];
  }

  get models(): ModelInstance[] {
    return [...this.characters, ...this.player.cast.flatMap(({ props }) => props), ...this.scenery];
  }

  /** Whether it is fading out, or has. */
  get isLeaving(): boolean {
    return this.opacity.goal[0] === 0;
  }

  /** Moves on its place and its fade, but not its motion. */
  glide(elapsedSeconds: number): void {
    this.place.advance(elapsedSeconds);
    this.opacity.advance(elapsedSeconds);
    const [x, y, z, heading, scale] = this.place.value;
    const { object } = this.player;
    object.position.set(x, y, z);
    object.rotation.y = MathUtils.degToRad(heading);
    object.scale.setScalar(scale);
    object.updateMatrixWorld();
  }

  save(): SavedActor {
    const commands = this.performers.map((performer) => performer.save());
    return { ...this.billing, place: this.place.goal, time: this.player.time, commands };
  }
}
