import { text } from '../../base/text';
import { fingerprint } from '../../bind/fit/own-body';
import { outlineOf } from '../../bind/fit/own-fbx';
import type { EulerOrder } from '../../formats/euler';
import type { FbxScene, FbxTake } from '../../formats/fbx/write/scene';
import { encodeFbx } from '../../formats/fbx/write/write';
import { movesNode } from '../../rig/clip';
import { type Reframing, reframeTracks } from '../../solve/reframe';
import { makeKeyframes } from '../keyframes';
import { createNamer, toFileName } from '../names';
import { PRESETS, wantsClipFiles } from '../presets';
import { stepOf, within } from '../progress';
import type { BakedFile, WriteRequest, WriteResult, Writer } from '../writer';
import { type BoundMeshes, MeshBinder } from './character';
import { layOutModels } from './models';
import { engineSkeleton } from './skeleton';
import { chooseOrders, makeTake } from './takes';

export const writeFbx: Writer = async (request) => {
  const { name, model, credits, options, onProgress } = request;
  const { animationOnly, preset } = options;
  const { up = 'y', joiner = '@' } = preset ? PRESETS[preset] : {};
  const { reframing, orders, takes, warnings, coverage } = animate(request, up);
  const rig = reframing.to;
  const rates = request.segments.map(({ fps }) => fps);
  onProgress(0.8);

  const binder = new MeshBinder(model, reframing);
  const morphs = takes.flatMap(({ curves }) => curves).filter(({ channel }) => channel === 'morph');
  const bare = (): Promise<BoundMeshes> => binder.bare(new Set(morphs.map(({ target }) => target)));
  const sceneOf = ({ meshes, binds }: BoundMeshes): Omit<FbxScene, 'takes'> => {
    const models = layOutModels(rig, orders, meshes, binds, warnings);
    return { up, models, fps: rates[0], credits };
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
    return fileOf(stem, { ...scene, fps: rates[index] }, [take]);
  });
  const character = animationOnly ? [] : [fileOf(name, sceneOf(await binder.whole(warnings)), [])];
  return { ...result, files: [...character, ...files], clipFiles: files };
};

interface Animation extends Pick<WriteResult, 'warnings' | 'coverage'> {
  /** From the character's skeleton to the file's. */
  reframing: Reframing;
  orders: EulerOrder[];
  takes: FbxTake[];
}

/** The segments as takes on the file's skeleton. The quaternion keys on the way are not kept. */
function animate(request: WriteRequest, up: FbxScene['up']): Animation {
  const { model, segments, toleranceMetres, onProgress } = request;
  // Keys are dropped later, when they are Euler angles on the file's own skeleton.
  const {
    rig: own,
    clips,
    warnings,
    coverage,
  } = makeKeyframes({ ...request, toleranceMetres: 0, onProgress: within(onProgress, 0, 0.3) }, {});
  const rig = engineSkeleton(own, up);
  const reframing = { from: own, to: rig, pairs: [...rig.nodes.keys()] };
  for (const [index, clip] of clips.entries()) {
    const body = reframeTracks(reframing, clip.tracks, segments[index].times);
    clip.tracks = [...body, ...clip.tracks.filter((track) => !movesNode(track))];
  }
  const madeFor = { madeFor: fingerprint(model.rig), outline: outlineOf(model.rig) };
  const orders = chooseOrders(rig, clips);
  const takes = clips.map((clip, index) => {
    const report = stepOf(within(onProgress, 0.3, 0.8), index, clips.length);
    return makeTake(rig, orders, { ...clip, ...madeFor }, toleranceMetres, report);
  });
  return { reframing, orders, takes, warnings, coverage };
}
