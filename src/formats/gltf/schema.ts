import { z } from 'zod';
import { InputError } from '../../base/problem';
import { text } from '../../base/text';
import { badValue } from '../problems';
import { wrongVersion } from './chunks';

/** The parts of glTF 2.0 that we read. Objects are loose, so that all other keys pass through. */

const index = z.int().min(0);
const name = z.string().nullish();
const extensions = z.record(z.string(), z.unknown()).optional();
const list = <T extends z.ZodType>(item: T): z.ZodDefault<z.ZodArray<T>> =>
  z.array(item).default(() => []);

/** An object with user-chosen keys, as a map. `z.record` would drop `__proto__`. */
export function byName<T extends z.ZodType>(
  item: T,
): z.ZodPrefault<z.ZodType<Map<string, z.output<T>>>> {
  const toMap = (value: unknown): unknown =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? new Map(Object.entries(value))
      : value;
  return z.preprocess(toMap, z.map(z.string(), item)).prefault({});
}

export const vec3 = z.tuple([z.number(), z.number(), z.number()]);

const componentType = z.literal([5120, 5121, 5122, 5123, 5125, 5126]);
const slice = { bufferView: index, byteOffset: index.optional() };

const accessor = z.looseObject({
  bufferView: index.optional(),
  byteOffset: index.optional(),
  componentType,
  normalized: z.boolean().optional(),
  count: index,
  type: z.enum(['SCALAR', 'VEC2', 'VEC3', 'VEC4', 'MAT2', 'MAT3', 'MAT4']),
  sparse: z
    .object({
      count: index,
      indices: z.object({ ...slice, componentType }),
      values: z.object(slice),
    })
    .optional(),
});

const range = { buffer: index, byteOffset: index.optional(), byteLength: index };

const meshopt = z.object({
  ...range,
  byteStride: index,
  count: index,
  mode: z.enum(['ATTRIBUTES', 'TRIANGLES', 'INDICES']),
  filter: z.string().optional(),
});

const bufferView = z.object({
  ...range,
  byteStride: index.optional(),
  target: z.number().optional(),
  extensions: z
    .object({
      EXT_meshopt_compression: meshopt.optional(),
      KHR_meshopt_compression: meshopt.optional(),
    })
    .optional(),
});

const attributes = z.record(z.string(), index);

const primitive = z.looseObject({
  attributes,
  indices: index.optional(),
  mode: index.max(6).optional(),
  // Early UniVRM wrote -1 for an attribute that a target lacks.
  targets: z.array(z.record(z.string(), z.unknown())).optional(),
  extras: z.unknown().optional(),
  extensions: z
    .looseObject({
      KHR_draco_mesh_compression: z.object({ bufferView: index, attributes }).optional(),
    })
    .optional(),
});

const node = z.looseObject({
  name,
  children: z.array(index).optional(),
  matrix: z.array(z.number()).length(16).optional(),
  translation: vec3.optional(),
  rotation: z.tuple([z.number(), z.number(), z.number(), z.number()]).optional(),
  scale: vec3.optional(),
  mesh: index.optional(),
  skin: index.optional(),
  camera: index.optional(),
  weights: z.array(z.number()).optional(),
  extensions: z
    .looseObject({ EXT_mesh_gpu_instancing: z.object({ attributes }).optional() })
    .optional(),
});

const animation = z.object({
  name,
  extras: z.unknown().optional(),
  channels: list(
    z.object({
      sampler: index,
      target: z.object({
        node: index.optional(),
        path: z.string(),
        extensions: z
          .object({ KHR_animation_pointer: z.object({ pointer: z.string() }).optional() })
          .optional()
          .catch(undefined),
      }),
    }),
  ),
  samplers: list(
    z.object({
      input: index,
      output: index,
      interpolation: z.enum(['LINEAR', 'STEP', 'CUBICSPLINE']).default('LINEAR'),
    }),
  ),
});

const gltf = z.looseObject({
  asset: z.looseObject({ version: z.coerce.string(), copyright: name }),
  extensionsUsed: list(z.string()),
  extensionsRequired: list(z.string()),
  extensions,
  buffers: list(z.object({ uri: z.string().optional(), byteLength: index })),
  bufferViews: list(bufferView),
  accessors: list(accessor),
  images: list(
    z.looseObject({
      uri: z.string().nullish(),
      bufferView: index.optional(),
      mimeType: z.string().optional(),
    }),
  ),
  textures: list(z.looseObject({ source: z.int().optional(), extensions })),
  materials: list(z.looseObject({})),
  meshes: list(
    z.looseObject({
      name,
      primitives: list(primitive),
      weights: z.array(z.number()).optional(),
      extras: z.unknown().optional(),
    }),
  ),
  skins: list(z.looseObject({ joints: z.array(index), inverseBindMatrices: index.optional() })),
  nodes: list(node),
  scene: index.optional(),
  scenes: list(z.looseObject({ name, nodes: z.array(index).optional() })),
  animations: list(animation),
});

export type GltfJson = z.output<typeof gltf>;
export type GltfAccessor = z.output<typeof accessor>;
export type GltfAnimation = z.output<typeof animation>;
export type GltfNode = z.output<typeof node>;
export type GltfPrimitive = z.output<typeof primitive>;
export type ComponentType = z.output<typeof componentType>;

/** A glTF file in memory: its JSON, and the decoded bytes of each of its buffer views. */
export interface Gltf {
  json: GltfJson;
  views: Uint8Array[];
}

export function parseGltfJson(value: unknown): GltfJson {
  const header = z.object({ asset: gltf.shape.asset }).safeParse(value);
  if (!header.success) {
    throw new InputError('not-gltf', text`It is not glTF: it has no "asset" with a version.`);
  }
  const { version } = header.data.asset;
  if (Number.parseInt(version, 10) !== 2) throw wrongVersion(version);
  return parsePart(gltf, value);
}

/** Checks a piece of the file's JSON, found at `path`, and names the first bad key. */
export function parsePart<T extends z.ZodType>(
  schema: T,
  value: unknown,
  ...path: string[]
): z.output<T> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw badValue([...path, ...result.error.issues[0].path]);
}

/** Follows a reference into one of the file's lists, such as `nodes`. */
export function at<T>(items: readonly T[], item: number, listName: string): T {
  if (item in items) return items[item];
  throw new InputError('damaged', text`It refers to ${listName}[${item}], which does not exist.`);
}
