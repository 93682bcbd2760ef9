import { text } from '../../base/text';
import { fingerprint } from '../../bind/fit/own-body';
import { outlineOf } from '../../bind/fit/own-fbx';
import type { FbxScene, FbxTake } from '../../formats/fbx/write/scene';
import { encodeFbx } from '../../formats/fbx/write/write';
import { type Clip, keyedTargets, movesNode } from '../../rig/clip';
import { reframeTracks } from '../../solve/reframe';
import { makeKeyframes } from '../keyframes';
import { createNamer, toFileName } from '../names';
import { PRESETS, wantsClipFiles } from '../presets';
import { stepOf, within } from '../progress';
import type { BakedFile, Writer } from '../writer';
import { type BoundMeshes, MeshBinder } from './character';
import { layOutModels } from './models';
import { engineSkeleton } from './skeleton';
import { chooseOrders, makeTake } from './takes';

export const writeFbx: Writer = async (request) => {
  const { name, model, segments, credits, toleranceMetres, options, onProgress } = request;
  const { animationOnly, preset } = options;
  const { up = 'y', joiner = '@' } = preset ? PRESETS[preset] : {};
  // Keys are dropped later, when they are Euler angles on the file's own skeleton.
  const keyframes = makeKeyframes(
    { ...request, toleranceMetres: 0, onProgress: within(onProgress, 0, 0.3) },
    {},
  );
  const { warnings, coverage } = keyframes;
  const rig = engineSkeleton(keyframes.rig, up);
  const reframing = { from: keyframes.rig, to: rig, pairs: [...rig.nodes.keys()] };
  const madeFor = { madeFor: fingerprint(model.rig), outline: outlineOf(model.rig) };
  const clips = keyframes.clips.map((clip, index): Clip => {
    const body = reframeTracks(reframing, clip.tracks, segments[index].times);
    return { ...clip, ...madeFor, tracks: [...body, ...clip.tracks.filter((t) => !movesNode(t))] };
  });
  const orders = chooseOrders(rig, clips);
  const takes = clips.map((clip, index) => {
    const report = stepOf(within(onProgress, 0.3, 0.8), index, clips.length);
    return makeTake(rig, orders, clip, toleranceMetres, report);
  });

  const binder = new MeshBinder(model, reframing);
  const bare = (): Promise<BoundMeshes> =>
    binder.bare(
      keyedTargets(
        clips.flatMap(({ tracks }) => tracks),
        'morph',
      ),
    );
  const sceneOf = ({ meshes, binds }: BoundMeshes): Omit<FbxScene, 'takes'> => {
    const models = layOutModels(rig, orders, meshes, binds, warnings);
    return { up, models, fps: clips[0].fps, credits };
  };
  const fileOf = (stem: string, scene: Omit<FbxScene, 'takes'>, takes: FbxTake[]): BakedFile => ({
    name: `${stem}.fbx`,
    bytes: encodeFbx({ ...scene, takes }),
  });
  const keys = takes.flatMap(({ curves }) => curves).reduce((n, { times }) => n + times.length, 0);
  const result = { warnings, coverage, counts: [{ label: text`Keys`, value: keys }] };
  if (!wantsClipFiles(options)) {
    const scene = sceneOf(await (animationOnly ? bare() : binder.whole(warnings)));
    return { ...result, files: [fileOf(name, scene, takes)] };
  }
  const [scene, nameOf] = [sceneOf(await bare()), createNamer()];
  const files = takes.map((take, index) => {
    const stem = nameOf(name + joiner + toFileName(take.name));
    return fileOf(stem, { ...scene, fps: clips[index].fps }, [take]);
  });
  const character = animationOnly ? [] : [fileOf(name, sceneOf(await binder.whole(warnings)), [])];
  return { ...result, files: [...character, ...files], clipFiles: files };
};
