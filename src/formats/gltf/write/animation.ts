import type { Accessor, Node } from '@gltf-transform/core';
import { type Clip, sampleTrack, type Track } from '../../../core/clip';
import type { Rig } from '../../../core/rig';
import { distinctTimes } from '../../../core/time';
import { addAccessor, type Model, type MorphHost } from './model';

const PATHS = { rotation: 'rotation', position: 'translation', scale: 'scale' } as const;
const INTERPOLATIONS = { linear: 'LINEAR', step: 'STEP', cubic: 'CUBICSPLINE' } as const;

/** The steps to 1 of the integers that can store a channel: signed shorts, and unsigned bytes. */
export const STEPS = { rotation: 32_767, morph: 255 } as const;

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

/**
 * Adds a clip's node tracks, and its tracks for morph targets. glTF forbids an empty animation.
 * With `integers`, rotations and weights that are on the grid of `STEPS` are stored as integers.
 */
export function addAnimation(model: Model, rig: Rig, clip: Clip, integers = false): void {
  const { document, nodes } = model;
  const animation = document.createAnimation(clip.name);
  const inputOf = createInputs(model);
  const addChannel = (
    node: Node,
    path: 'rotation' | 'translation' | 'scale' | 'weights',
    { times, values, interpolation }: Pick<Track, 'times' | 'values' | 'interpolation'>,
    stored: ArrayBufferView = values,
  ): void => {
    const type = path === 'weights' ? 'SCALAR' : path === 'rotation' ? 'VEC4' : 'VEC3';
    const sampler = document
      .createAnimationSampler()
      .setInput(inputOf(times))
      .setOutput(addAccessor(document, type, stored).setNormalized(stored !== values))
      .setInterpolation(INTERPOLATIONS[interpolation]);
    const channel = document.createAnimationChannel().setSampler(sampler);
    animation.addSampler(sampler).addChannel(channel.setTargetNode(node).setTargetPath(path));
  };

  for (const track of clip.tracks) {
    const { channel, target, values } = track;
    if (channel === 'morph' || channel === 'gaze') continue;
    const isShort = integers && channel === 'rotation' && isOnGrid(values, STEPS.rotation, -1);
    const stored = isShort ? new Int16Array(scaled(values, STEPS.rotation)) : values;
    addChannel(nodes[target], PATHS[channel], track, stored);
  }
  const tracks = morphTracks(clip);
  for (const { node, morphs } of animatedHosts(model, [clip])) {
    const joined = joinWeights(morphs, tracks, rig);
    const own = morphs.map(
      (morph) => tracks.get(morph)?.values ?? Float32Array.of(rig.morphs[morph].rest ?? 0),
    );
    const isByte = integers && own.every((values) => isOnGrid(values, STEPS.morph, 0));
    const stored = isByte ? new Uint8Array(scaled(joined.values, STEPS.morph)) : joined.values;
    addChannel(node, 'weights', joined, stored);
  }
  if (animation.listChannels().length === 0) animation.dispose();
}

/** Returns a function that gives the accessor of some key times. Equal lists share one. */
function createInputs({ document }: Model): (times: Float64Array) => Accessor {
  const known: { times: Float64Array; input: Accessor }[] = [];
  return (times) => {
    const same = known.find(
      ({ times: other }) =>
        other === times || (other.length === times.length && other.every((t, i) => t === times[i])),
    );
    if (same) return same.input;
    const input = addAccessor(document, 'SCALAR', Float32Array.from(times));
    known.push({ times, input });
    return input;
  };
}

function isOnGrid(values: Float32Array, steps: number, least: number): boolean {
  return values.every(
    (value) =>
      value >= least && value <= 1 && Math.fround(Math.round(value * steps) / steps) === value,
  );
}

function scaled(values: Float32Array, steps: number): Float32Array {
  return values.map((value) => Math.round(value * steps));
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
