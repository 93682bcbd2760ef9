import { bindClip } from '../../src/bind/bind';
import type { Asset } from '../../src/formats/asset';
import type { BoundClip } from '../../src/rig/bound-clip';
import { createPose } from '../../src/rig/pose';
import type { Rig } from '../../src/rig/rig';
import { createWorld, type World } from '../../src/rig/world';
import { compileCharacter } from '../../src/runtime/evaluator';
import { bindRequest } from '../../src/runtime/request';
import { corpusLibrary, projectOf } from '../../src/testing/library';

export interface Binder {
  source: Asset;
  rig: Rig;
  /** What the library does for a new strip once both files are read, without its cache. */
  bind(): BoundClip;
  /** Where a bound clip puts the model. */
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
  const { poseAt } = compileCharacter(character, rig, bind);
  const pose = createPose(rig);
  return {
    source,
    rig,
    bind,
    worldAt(time) {
      poseAt(pose, time);
      return createWorld(rig, pose);
    },
  };
}
