import { checkLimit } from '../../base/limits';
import { type Warning, warning } from '../../base/problem';
import { listNames, text } from '../../base/text';
import { createTimeSharer } from '../../base/time';
import { type Channel, type Clip, type Track, WIDTH } from '../../rig/clip';
import type { Rig } from '../../rig/rig';
import { readNote } from '../export-note';
import { assembleClip, column } from '../keys';
import { emptyClip } from '../problems';
import { COMPONENTS, checkedAccessor, readAccessor } from './accessors';
import { morphsByNode } from './nodes';
import { at, type Gltf, type GltfAnimation } from './schema';

const CHANNELS = new Map<string, Channel>([
  ['rotation', 'rotation'],
  ['translation', 'position'],
  ['scale', 'scale'],
  ['weights', 'morph'],
]);

const INTERPOLATIONS = { LINEAR: 'linear', STEP: 'step', CUBICSPLINE: 'cubic' } as const;

type ChannelTarget = GltfAnimation['channels'][number]['target'];

/** A channel's target: a path on some nodes, and optionally just one of their morphs. */
interface Address {
  nodes: number[];
  path: string;
  morph?: number;
}

const POINTER = /^\/(nodes|meshes)\/(\d+)\/(\w+)(?:\/(\d+))?$/;

function pointerOf({ path, extensions }: ChannelTarget): string | undefined {
  return path === 'pointer' ? extensions?.KHR_animation_pointer?.pointer : undefined;
}

/** `KHR_animation_pointer` can target any property of the file, including a node's transform. */
function addressOf({ json }: Gltf, target: ChannelTarget): Address {
  const [, list, item, path, element] = POINTER.exec(pointerOf(target) ?? '') ?? [];
  if (!list) return { nodes: [target.node ?? -1], path: target.path };
  const index = Number(item);
  const nodes =
    list === 'nodes'
      ? [index]
      : json.nodes.flatMap(({ mesh }, node) => (mesh === index ? node : []));
  if (path === 'weights') return { nodes, path, morph: element ? Number(element) : undefined };
  return { nodes: list === 'nodes' && !element ? nodes : [], path };
}

/** The memory that the clips will take. Channels can share keys, so the file's size is no bound. */
function keyBytes(gltf: Gltf): number {
  let bytes = 0;
  for (const { channels, samplers } of gltf.json.animations) {
    for (const { sampler, target } of channels) {
      const { nodes, path } = addressOf(gltf, target);
      if (!CHANNELS.has(path) || !samplers[sampler]) continue;
      const { input, output } = samplers[sampler];
      const [times, values] = [input, output].map((index) => checkedAccessor(gltf, index));
      bytes += 8 * times.count + 4 * nodes.length * values.count * COMPONENTS[values.type];
    }
  }
  return bytes;
}

export function readClips(gltf: Gltf, rig: Rig, warnings: Warning[]): Clip[] {
  checkLimit('unpackedBytes', keyBytes(gltf));
  const morphs = morphsByNode(rig.morphs);
  const [timeLists, share] = [new Map<number, Float64Array>(), createTimeSharer()];

  /** A channel's tracks, or none if its target or its keys are invalid. */
  function readChannel(
    animation: GltfAnimation,
    sampler: number,
    node: number,
    { path, morph }: Address,
  ): Track[] {
    const channel = CHANNELS.get(path);
    if (!channel || !(node in rig.nodes)) return [];
    const { input, output, interpolation: mode } = at(animation.samplers, sampler, 'samplers');
    const times = timeLists.get(input) ?? share(new Float64Array(readAccessor(gltf, input)));
    timeLists.set(input, times);
    const values = readAccessor(gltf, output);
    const interpolation = INTERPOLATIONS[mode];
    const all = channel === 'morph' ? (morphs.get(node) ?? []) : [node];
    const targets = morph === undefined ? all : all.slice(morph, morph + 1);
    const perKey = targets.length * WIDTH[channel] * (interpolation === 'cubic' ? 3 : 1);
    if (values.length === 0 || values.length !== times.length * perKey) return [];
    return targets.map((item, i) => ({
      channel,
      target: item,
      times,
      values: channel === 'morph' ? column(values, targets.length, i) : values,
      interpolation,
    }));
  }

  return gltf.json.animations.flatMap((animation) => {
    const name = animation.name ?? '';
    const tracks = new Map<string, Track>();
    const skipped = new Set<string>();
    for (const { sampler, target } of animation.channels) {
      const address = addressOf(gltf, target);
      const found = address.nodes.flatMap((node) => readChannel(animation, sampler, node, address));
      const label =
        pointerOf(target) ?? `${rig.nodes[target.node ?? -1]?.name ?? '?'}.${target.path}`;
      if (found.length === 0) skipped.add(label);
      for (const track of found) {
        const key = `${track.channel} ${track.target}`;
        if (tracks.has(key)) skipped.add(label);
        else tracks.set(key, track);
      }
    }
    if (skipped.size > 0) {
      warnings.push(
        warning(
          'channels-skipped',
          text`In the clip "${name}", these channels were left out because they are repeated, are damaged, or move no node or morph: ${listNames([...skipped])}.`,
        ),
      );
    }
    const clip = assembleClip(name, [...tracks.values()], warnings);
    if (clip.tracks.length > 0) return [{ ...clip, ...readNote(animation.extras) }];
    warnings.push(emptyClip(name));
    return [];
  });
}
