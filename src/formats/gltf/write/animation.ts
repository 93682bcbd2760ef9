import type { Accessor, Node } from '@gltf-transform/core';
import { createTimeSharer, distinctTimes } from '../../../base/time';
import { type Clip, sampleTrack, type Track } from '../../../rig/clip';
import type { Rig } from '../../../rig/rig';
import { noteOf } from '../../export-note';
import { addAccessor, type GltfModel, type MorphHost } from './model';

const PATHS = { rotation: 'rotation', position: 'translation', scale: 'scale' } as const;
const INTERPOLATIONS = { linear: 'LINEAR', step: 'STEP', cubic: 'CUBICSPLINE' } as const;

/** The signed short that stands for 1 in a rotation. */
export const SHORT_ONE = 32_767;

/** Weights are stored sparsely if fewer than this share of them are not 0. */
const SPARSE_SHARE = 0.4;

/** The mesh nodes that have a morph which one of `clips` keys. */
export function animatedHosts({ morphHosts }: GltfModel, clips: Clip[]): MorphHost[] {
  const keyed = new Set(clips.flatMap((clip) => [...morphTracks(clip).keys()]));
  return morphHosts.filter(({ morphs }) => morphs.some((morph) => keyed.has(morph)));
}

function morphTracks({ tracks }: Clip): Map<number, Track> {
  return new Map(
    tracks.filter(({ channel }) => channel === 'morph').map((track) => [track.target, track]),
  );
}

/**
 * Adds a clip's node and morph target tracks. An empty clip is skipped, as glTF forbids one. If
 * `compact`, weights are sparse and rotations are 16-bit wherever that is lossless. Not every
 * importer reads those, so they are only for files that already require an extension.
 */
export function addAnimation(model: GltfModel, rig: Rig, clip: Clip, compact = false): void {
  const { document, nodes } = model;
  const animation = document
    .createAnimation(clip.name)
    .setExtras({ ...clip.metadata, ...noteOf(clip) });
  const inputOf = createInputs(model);
  const addChannel = (
    node: Node,
    path: 'rotation' | 'translation' | 'scale' | 'weights',
    { times, interpolation }: Pick<Track, 'times' | 'interpolation'>,
    output: Accessor,
  ): void => {
    const sampler = document
      .createAnimationSampler()
      .setInput(inputOf(times))
      .setOutput(output)
      .setInterpolation(INTERPOLATIONS[interpolation]);
    const channel = document.createAnimationChannel().setSampler(sampler);
    animation.addSampler(sampler).addChannel(channel.setTargetNode(node).setTargetPath(path));
  };

  for (const track of clip.tracks) {
    const { channel, target, values } = track;
    if (channel === 'morph' || channel === 'gaze') continue;
    const shorts = compact && channel === 'rotation' ? asShorts(values) : undefined;
    const output = addAccessor(
      document,
      channel === 'rotation' ? 'VEC4' : 'VEC3',
      shorts ?? values,
    );
    addChannel(nodes[target], PATHS[channel], track, output.setNormalized(shorts !== undefined));
  }
  const tracks = morphTracks(clip);
  for (const { node, morphs } of animatedHosts(model, [clip])) {
    const joined = joinWeights(morphs, tracks, rig);
    const output = addAccessor(document, 'SCALAR', joined.values);
    addChannel(node, 'weights', joined, output.setSparse(compact && isSparse(joined.values)));
  }
  if (animation.listChannels().length === 0) animation.dispose();
}

/** Returns a function that gives the accessor of some key times. Equal lists share one. */
function createInputs({ document }: GltfModel): (times: Float64Array) => Accessor {
  const [inputs, share] = [new Map<Float64Array, Accessor>(), createTimeSharer()];
  return (times) => {
    const list = share(times);
    const input = inputs.get(list) ?? addAccessor(document, 'SCALAR', new Float32Array(list));
    inputs.set(list, input);
    return input;
  };
}

/** The same values as signed shorts, unless those cannot hold them exactly. */
function asShorts(values: Float32Array): Int16Array | undefined {
  const shorts = new Int16Array(values.map((value) => Math.round(value * SHORT_ONE)));
  return shorts.every((short, i) => Math.fround(short / SHORT_ONE) === values[i])
    ? shorts
    : undefined;
}

function isSparse(values: Float32Array): boolean {
  const used = values.reduce((count, value) => count + Number(value !== 0), 0);
  return used > 0 && used < SPARSE_SHARE * values.length;
}

/** glTF keys all the targets of a mesh together, so each gets the others' key times too. */
function joinWeights(
  morphs: number[],
  tracks: Map<number, Track>,
  rig: Rig,
): Pick<Track, 'times' | 'values' | 'interpolation'> {
  const lists = [...new Set(morphs.flatMap((morph) => tracks.get(morph)?.times ?? []))];
  const times = lists.length === 1 ? lists[0] : distinctTimes(lists.flatMap((list) => [...list]));
  const values = new Float32Array(times.length * morphs.length);
  for (const [i, morph] of morphs.entries()) {
    const track = tracks.get(morph);
    for (let key = 0; key < times.length; key++) {
      if (track) sampleTrack(values, key * morphs.length + i, track, times[key]);
      else values[key * morphs.length + i] = rig.morphs[morph].rest ?? 0;
    }
  }
  return { times, values, interpolation: 'linear' };
}
