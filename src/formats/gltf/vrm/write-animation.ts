import { createTimeSharer } from '../../../base/time';
import { type Clip, movesNode, type Track } from '../../../rig/clip';
import { childLists, type Rig } from '../../../rig/rig';
import { roleEntries } from '../../../rig/roles';
import { noteOf } from '../../export-note';
import { GlbBuilder } from '../glb-builder';

/** The preset expressions that a VRMA may animate. Gaze takes the place of the look presets. */
export const VRMA_PRESETS: readonly string[] = [
  ...['happy', 'angry', 'sad', 'relaxed', 'surprised', 'neutral'],
  ...['aa', 'ih', 'ou', 'ee', 'oh', 'blink', 'blinkLeft', 'blinkRight'],
];

const KEY = 'VRMC_vrm_animation';

type NodeTable = Record<string, { node: number }>;

/**
 * Writes a VRM Animation file, whose node i is the rig's node i.
 *
 * The rig is a humanoid without eyes, in metres, that rests in a T-pose facing +Z with no rotation
 * on any node. Its morphs are expressions. The clip's tracks are linear, and move only its hips.
 * `gaze` is the rotation of the look-at node.
 */
export function encodeVrma(rig: Rig, clip: Clip, gaze?: Track, copyright?: string): Uint8Array {
  const children = childLists(rig.nodes);
  const nodes: object[] = rig.nodes.map(({ name, position }, node) => ({
    name,
    translation: position,
    children: children[node].length > 0 ? children[node] : undefined,
  }));
  const tops = rig.order.filter((node) => rig.nodes[node].parent < 0);
  const addControl = (name: string): number => {
    tops.push(nodes.length);
    return nodes.push({ name }) - 1;
  };

  const glb = new GlbBuilder();
  const [channels, samplers]: object[][] = [[], []];
  // Channels with the same key times share one accessor.
  const [inputs, share] = [new Map<Float64Array, number>(), createTimeSharer()];
  const addChannel = (node: number, { channel, times, values }: Track): void => {
    const list = share(times);
    const input = inputs.get(list) ?? glb.accessor(new Float32Array(list), 'SCALAR');
    inputs.set(list, input);
    const isRotation = channel === 'rotation';
    const output = glb.accessor(values, isRotation ? 'VEC4' : 'VEC3', { hasBounds: false });
    const sampler = samplers.push({ input, output, interpolation: 'LINEAR' }) - 1;
    channels.push({ sampler, target: { node, path: isRotation ? 'rotation' : 'translation' } });
  };

  const expressions = { preset: new Map<string, number>(), custom: new Map<string, number>() };
  for (const track of clip.tracks.filter(movesNode)) addChannel(track.target, track);
  const lookAt = gaze && { node: addControl('lookAt') };
  if (lookAt) addChannel(lookAt.node, gaze);
  // These come last, because UniVRM removes their nodes and does not renumber the others' channels.
  for (const track of clip.tracks.filter(({ channel }) => channel === 'morph')) {
    const { name } = rig.morphs[track.target];
    const node = addControl(name);
    expressions[VRMA_PRESETS.includes(name) ? 'preset' : 'custom'].set(name, node);
    addChannel(node, { ...track, values: asTranslations(track) });
  }

  const { preset, custom } = expressions;
  const json = {
    scene: 0,
    scenes: [{ nodes: tops }],
    nodes,
    animations: [
      {
        name: clip.name || undefined,
        channels,
        samplers,
        extras: { ...clip.metadata, ...noteOf(clip) },
      },
    ],
    extensionsUsed: [KEY],
    extensions: {
      [KEY]: {
        specVersion: '1.0',
        humanoid: { humanBones: nodeTable(roleEntries(rig.roles)) },
        expressions:
          preset.size + custom.size > 0
            ? { preset: nodeTable([...preset]), custom: nodeTable([...custom]) }
            : undefined,
        lookAt,
      },
    },
  };
  return glb.finish(json, copyright);
}

/** The table in which VRM and VRMA list named nodes. */
export function nodeTable(entries: [name: string, node: number][]): NodeTable | undefined {
  if (entries.length === 0) return undefined;
  return Object.fromEntries(entries.map(([name, node]) => [name, { node }]));
}

/** An expression's weight is the X of its node. */
function asTranslations({ values }: Track): Float32Array {
  return new Float32Array(3 * values.length).map((_, i) => (i % 3 === 0 ? values[i / 3] : 0));
}
