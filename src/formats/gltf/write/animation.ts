import type { Accessor, Node } from '@gltf-transform/core';
import { type Clip, sampleTrack, type Track } from '../../../core/clip';
import type { Rig } from '../../../core/rig';
import { distinctTimes } from '../../../core/time';
import { addAccessor, type Model, type MorphHost } from './model';

const PATHS = { rotation: 'rotation', position: 'translation', scale: 'scale' } as const;
const INTERPOLATIONS = { linear: 'LINEAR', step: 'STEP', cubic: 'CUBICSPLINE' } as const;

/** The mesh nodes that have a morph which one of `clips` keys. */
export function animatedHosts({ morphHosts }: Model, clips: Clip[]): MorphHost[] {
  const keyed = new Set(clips.flatMap((clip) => [...morphTracks(clip).keys()]));
  return morphHosts.filter(({ morphs }) => morphs.some((morph) => keyed.has(morph)));
}

function morphTracks({ tracks }: Clip): Map<number, Track> {
  return new Map(
    tracks.filter(({ channel }) => channel === 'morph').map((track) => [track.target, track]),
  );
}

/** Adds a clip's node tracks, and its tracks for morph targets. glTF forbids an empty animation. */
export function addAnimation(model: Model, rig: Rig, clip: Clip): void {
  const { document, nodes } = model;
  const animation = document.createAnimation(clip.name);
  const inputs = new Map<Float64Array, Accessor>();
  const addChannel = (
    node: Node,
    path: 'rotation' | 'translation' | 'scale' | 'weights',
    { times, values, interpolation }: Pick<Track, 'times' | 'values' | 'interpolation'>,
  ): void => {
    const input = inputs.get(times) ?? addAccessor(document, 'SCALAR', Float32Array.from(times));
    inputs.set(times, input);
    const type = path === 'weights' ? 'SCALAR' : path === 'rotation' ? 'VEC4' : 'VEC3';
    const sampler = document
      .createAnimationSampler()
      .setInput(input)
      .setOutput(addAccessor(document, type, values))
      .setInterpolation(INTERPOLATIONS[interpolation]);
    const channel = document.createAnimationChannel().setSampler(sampler);
    animation.addSampler(sampler).addChannel(channel.setTargetNode(node).setTargetPath(path));
  };

  for (const track of clip.tracks) {
    const { channel, target } = track;
    if (channel !== 'morph' && channel !== 'gaze') addChannel(nodes[target], PATHS[channel], track);
  }
  const tracks = morphTracks(clip);
  for (const { node, morphs } of animatedHosts(model, [clip])) {
    addChannel(node, 'weights', joinWeights(morphs, tracks, rig));
  }
  if (animation.listChannels().length === 0) animation.dispose();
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
