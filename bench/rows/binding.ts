import { bindClip } from '../../src/bind/bind';
import type { Asset } from '../../src/formats/asset';
import type { BoundClip } from '../../src/rig/bound-clip';
import { createPose } from '../../src/rig/pose';
import type { Rig } from '../../src/rig/rig';
import { createWorld, type World } from '../../src/rig/world';
import { compileCharacter, type Evaluator } from '../../src/runtime/evaluator';
import { bindRequest } from '../../src/runtime/request';
import { corpusLibrary, projectOf } from '../../src/testing/library';

export interface Binder {
  source: Asset;
  rig: Rig;
  /** What the library does for a new strip once both files are read, without its cache. */
  bind(): BoundClip;
  /** Binds the clip again, and compiles a character that plays it. */
  compile(): Evaluator;
  /** The model's world transforms at a time in the clip. */
  worldAt(time: number): World;
}

export async function binderOf(model: string, motion: string): Promise<Binder> {
  const project = projectOf(model, [{ strips: [{ file: motion, root: 'authored' }] }]);
  const [character] = project.characters;
  const { options } = bindRequest(project, character, character.layers[0].strips[0]);
  const { rig } = (await corpusLibrary().load(model)).asset;
  const source = (await corpusLibrary().load(motion)).asset;
  const bind = (): BoundClip =>
    bindClip(source.clips[0], { rig: source.rig, settings: {} }, { rig, settings: {} }, options)
      .clip;
  const compile = (): Evaluator => compileCharacter(character, rig, bind);
  const { poseAt } = compile();
  const pose = createPose(rig);
  return {
    source,
    rig,
    bind,
    compile,
    worldAt(time) {
      poseAt(pose, time);
      return createWorld(rig, pose);
    },
  };
}
