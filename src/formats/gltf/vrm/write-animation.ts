import { type Clip, movesNode, type Track } from '../../../rig/clip';
import { childLists, type Rig } from '../../../rig/rig';
import { roleEntries } from '../../../rig/roles';
import { noteOf } from '../../export-note';
import { addView, writeGlb } from '../container';
import { type Gltf, parseGltfJson } from '../schema';

/** The preset expressions that a VRMA may animate. Gaze takes the place of the look presets. */
export const VRMA_PRESETS: readonly string[] = [
  ...['happy', 'angry', 'sad', 'relaxed', 'surprised', 'neutral'],
  ...['aa', 'ih', 'ou', 'ee', 'oh', 'blink', 'blinkLeft', 'blinkRight'],
];

const KEY = 'VRMC_vrm_animation';
const FLOAT = 5126;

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

  const store = createStore();
  const expressions = { preset: new Map<string, number>(), custom: new Map<string, number>() };
  for (const { channel, target, times, values } of clip.tracks.filter(movesNode)) {
    store.addChannel(target, channel === 'rotation' ? 'rotation' : 'translation', times, values);
  }
  const lookAt = gaze && { node: addControl('lookAt') };
  if (lookAt) store.addChannel(lookAt.node, 'rotation', gaze.times, gaze.values);
  // These come last, because UniVRM removes their nodes and does not renumber the others' channels.
  for (const track of clip.tracks.filter(({ channel }) => channel === 'morph')) {
    const { name } = rig.morphs[track.target];
    const node = addControl(name);
    expressions[VRMA_PRESETS.includes(name) ? 'preset' : 'custom'].set(name, node);
    store.addChannel(node, 'translation', track.times, asTranslations(track));
  }

  const { gltf, accessors, channels, samplers } = store;
  const { preset, custom } = expressions;
  const json = {
    asset: { version: '2.0', generator: 'Kasane', copyright },
    scene: 0,
    scenes: [{ nodes: tops }],
    nodes,
    animations: [{ name: clip.name || undefined, channels, samplers, extras: noteOf(clip) }],
    accessors,
    bufferViews: gltf.json.bufferViews,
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
  // The JSON is not passed through the schema, which would add default values to the file.
  return writeGlb({ json: json as unknown as Gltf['json'], views: gltf.views });
}

function nodeTable(entries: [name: string, node: number][]): NodeTable | undefined {
  if (entries.length === 0) return undefined;
  return Object.fromEntries(entries.map(([name, node]) => [name, { node }]));
}

/** An expression's weight is the X of its node. */
function asTranslations({ values }: Track): Float32Array {
  return new Float32Array(3 * values.length).map((_, i) => (i % 3 === 0 ? values[i / 3] : 0));
}

interface Store {
  gltf: Gltf;
  accessors: object[];
  channels: object[];
  samplers: object[];
  addChannel(
    node: number,
    path: 'rotation' | 'translation',
    times: Float64Array,
    values: Float32Array,
  ): void;
}

/** Collects channels and their data. Channels with the same key times share them. */
function createStore(): Store {
  const gltf: Gltf = { json: parseGltfJson({ asset: { version: '2.0' } }), views: [] };
  const [accessors, channels, samplers]: object[][] = [[], [], []];
  const inputs = new Map<string, number>();
  const addAccessor = (values: Float32Array, count: number, more: object): number => {
    const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    const bufferView = addView(gltf, bytes);
    return accessors.push({ bufferView, componentType: FLOAT, count, ...more }) - 1;
  };
  const addChannel: Store['addChannel'] = (node, path, seconds, values) => {
    const times = Float32Array.from(seconds);
    const { length } = times;
    const list = times.join();
    const range = { type: 'SCALAR', min: [times[0]], max: [times[length - 1]] };
    const input = inputs.get(list) ?? addAccessor(times, length, range);
    inputs.set(list, input);
    const output = addAccessor(values, length, { type: path === 'rotation' ? 'VEC4' : 'VEC3' });
    const sampler = samplers.push({ input, output, interpolation: 'LINEAR' }) - 1;
    channels.push({ sampler, target: { node, path } });
  };
  return { gltf, accessors, channels, samplers, addChannel };
}
