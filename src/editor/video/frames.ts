import { MathUtils, Vector3 } from 'three';
import { blame, InputError, type Warning } from '../../base/problem';
import { text } from '../../base/text';
import { shotAt } from '../../media/camera/sequence';
import { placeCameras } from '../../project/media';
import type { Character } from '../../project/schema';
import { findGrip } from '../../rig/grip';
import { createPose } from '../../rig/pose';
import { withPhysics } from '../../runtime/physics';
import { createCameraFollower, focusOf } from '../../stage/follow';
import { hold } from '../../stage/hold';
import { createModelInstance, type ModelInstance } from '../../stage/instance';
import { buildSet, type StageSet } from '../../stage/set';
import { createStage, probeWebGl, type Stage, type StageOptions } from '../../stage/stage';
import { applyShot } from '../../stage/studio';
import { cameraOf } from '../state/camera';
import type { CastMember, Model } from '../state/content';
import type { Editor } from '../state/editor';
import { problemOfStrip } from '../state/strip-status';
import { planSet, stageProblems } from './set';

export type FrameOptions = Omit<StageOptions, 'quality'> & {
  throughCameras: boolean;
  /** Leaves out the scenery, the background and the floor, and the shadow unless the stage asks for it. */
  castOnly: boolean;
  grid: boolean;
};

/** Draws the cast on a canvas of its own, with exact physics and no overlays, labels or cube. */
export interface FrameRenderer {
  canvas: HTMLCanvasElement;
  /** Simulates up to `time` in short steps, so that the page can show progress and stop it. */
  simulateUpTo(time: number, onProgress: (share: number) => Promise<void>): Promise<void>;
  /** Times must not go back. Read the canvas before yielding, or it may have been cleared. */
  draw(time: number): void;
  /** What is missing from the picture, and what physics has run into so far. */
  warnings(): Warning[];
  dispose(): void;
}

interface RenderedCharacter {
  instance: ModelInstance;
  /** For any time, where physics would have to be simulated up to it. */
  poseWithoutPhysics(time: number): void;
  pose(time: number): void;
  warnings(): Warning[];
}

const STEP_SECONDS = 0.5;

/** Call it when the editor's content has settled. */
export async function openFrameRenderer(
  editor: Editor,
  options: FrameOptions,
): Promise<FrameRenderer> {
  if (probeWebGl() === 'none') {
    throw new InputError(
      'no-webgl',
      text`Pictures and video need WebGL 2, which is not available.`,
    );
  }
  const project = editor.document.getState().committed;
  const content = editor.content.getState();
  const stage = createStage({ ...options, quality: 'full' });
  const owned: { dispose(): void }[] = [];
  const dispose = (): void => {
    for (const each of [...owned.reverse(), stage]) each.dispose();
  };

  const characters: RenderedCharacter[] = [];
  let set: StageSet;
  try {
    set = await buildSet(await planSet(editor, options.castOnly));
    owned.push(set);
    for (const piece of set.scenery) {
      stage.light(piece);
      stage.scenery.add(piece);
    }
    for (const [i, character] of project.characters.entries()) {
      const member = content.cast[i];
      if (!member) {
        const why = content.problems[character.model]?.text ?? text`The model has not been read.`;
        throw new InputError('no-model', why, character.model);
      }
      characters.push(await buildCharacter(stage, character, member, owned));
    }
  } catch (error) {
    dispose();
    throw error;
  }

  const cameras = options.throughCameras ? placeCameras(project, content) : [];
  const follow = viewportCamera(editor, stage, characters);
  return {
    canvas: stage.renderer.domElement,
    async simulateUpTo(time, onProgress) {
      for (let at = 0; at < time - STEP_SECONDS; at += STEP_SECONDS) {
        for (const character of characters) character.pose(at);
        await onProgress(at / time);
      }
    },
    draw(time) {
      for (const character of characters) character.pose(time);
      const shot = shotAt(cameras, time);
      if (shot) applyShot(stage, shot);
      else follow(time);
      stage.render(
        characters.map(({ instance }) => instance),
        { ...set.lookAt(time), grid: options.grid },
      );
      if (stage.renderer.getContext().isContextLost()) {
        throw new InputError('lost-webgl', text`The graphics stopped. Try a smaller size.`);
      }
    },
    warnings: () => [
      ...(options.castOnly ? [] : stageProblems(project, content)),
      ...set.warnings,
      ...characters.flatMap((character) => character.warnings()),
      ...project.characters
        .flatMap(({ props }) => props)
        .flatMap(({ model }) =>
          content.problems[model] ? { ...content.problems[model], file: model } : [],
        ),
      ...(options.throughCameras ? project.cameras : []).flatMap(
        (strip) => problemOfStrip(content, 'cameras', strip) ?? [],
      ),
    ],
    dispose,
  };
}

async function buildCharacter(
  stage: Stage,
  character: Character,
  member: CastMember,
  owned: { dispose(): void }[],
): Promise<RenderedCharacter> {
  const build = async ({ rig, surface, path }: Model): Promise<ModelInstance> => {
    try {
      const built = await createModelInstance(rig, surface);
      owned.push(built);
      stage.light(built);
      return built;
    } catch (error) {
      throw blame(error, path);
    }
  };
  const instance = await build(member.model);
  instance.object.position.fromArray(character.position);
  instance.object.rotation.y = MathUtils.degToRad(character.heading);

  const held: (ModelInstance | undefined)[] = [];
  const grips = character.props.map((prop) => findGrip(instance.rig, prop));
  for (const model of member.props) held.push(model && (await build(model)));

  // Frames are asked for in order, so none need be kept.
  const simulated = await withPhysics(member.evaluator, { durationSeconds: 0, cacheBytes: 0 });
  owned.push(simulated);
  const current = createPose(instance.rig);
  return {
    instance,
    poseWithoutPhysics(time) {
      member.evaluator.poseAt(current, time);
      instance.setPose(current);
    },
    pose(time) {
      simulated.poseAt(current, time);
      instance.setPose(current);
      for (const [i, prop] of held.entries()) {
        const grip = grips[i];
        if (prop && !('code' in grip)) hold(instance, prop, grip);
      }
    },
    warnings: () => [
      ...[...member.fits.values()].flatMap((fit) => ('problem' in fit ? fit.problem : [])),
      ...grips.flatMap((grip) => ('code' in grip ? grip : [])),
      ...simulated.physicsWarnings,
    ],
  };
}

/** Sets the camera as the viewport has it, and returns what moves it as the viewport would. */
function viewportCamera(
  editor: Editor,
  stage: Stage,
  characters: RenderedCharacter[],
): (time: number) => void {
  applyShot(stage, cameraOf(editor).userShot());
  if (!editor.preferences.getState().followCharacter) return () => {};
  const { instance, poseWithoutPhysics } =
    characters[editor.view.getState().character] ?? characters[0];
  poseWithoutPhysics(editor.transport.getState().time);
  const focus = new Vector3();
  const follower = createCameraFollower(focusOf(instance, focus), instance.sizeMetres);
  let last: number | undefined;
  return (time) => {
    focusOf(instance, focus);
    const move = last === undefined ? follower.cut(focus) : follower.ease(focus, time - last);
    stage.camera.position.add(move);
    stage.target.add(move);
    last = time;
  };
}
