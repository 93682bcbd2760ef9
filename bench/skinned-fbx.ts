import { readFileSync } from 'node:fs';
import { NodeIO, type Primitive } from '@gltf-transform/core';
import { bakeMotion } from '../src/bake/bake';
import { createLibrary, memoryHost } from '../src/runtime/library';
import { corpusPath } from '../src/testing/corpus';
import { writeLongCapture } from './long-capture';

const MODEL = 'models/mannequin-ue-names/human-male.glb';

/**
 * An FBX like a Mixamo download: a mannequin of 66 bones and 55,000 triangles with no texture, and
 * 18 s of a captured dance with a key on every frame, in deflated arrays. `scratch` is a free path.
 */
export async function skinnedFbx(scratch: string): Promise<Uint8Array> {
  const io = new NodeIO();
  const document = await io.read(corpusPath(MODEL));
  const root = document.getRoot();
  for (const texture of root.listTextures()) texture.dispose();
  for (const mesh of root.listMeshes()) mesh.listPrimitives().forEach(subdivide);
  writeLongCapture(scratch, 19);
  const files = new Map([
    ['model.glb', await io.writeBinary(document)],
    ['dance.bvh', new Uint8Array(readFileSync(scratch))],
  ]);
  const baked = await bakeMotion(
    createLibrary(memoryHost(files)),
    { model: 'model.glb', motion: 'dance.bvh' },
    { format: 'fbx', name: 'Dance', fps: 30, start: 1, end: 19 },
  );
  // Without our name in it, it is read as any other program's file is.
  const text = Buffer.from(baked.files[0].bytes).toString('latin1');
  return Buffer.from(text.replaceAll('Kasane', 'Sample'), 'latin1');
}

/** Cuts each triangle into four. A new vertex has the skin weights of one end of its edge. */
function subdivide(primitive: Primitive): void {
  const corners = Array.from(primitive.getIndices()?.getArray() ?? []);
  const count = primitive.getAttribute('POSITION')?.getCount() ?? 0;
  const edges = new Map<number, number>();
  const middle = (a: number, b: number): number => {
    const edge = count * Math.min(a, b) + Math.max(a, b);
    if (!edges.has(edge)) edges.set(edge, count + edges.size);
    return edges.get(edge) ?? 0;
  };
  const indices: number[] = [];
  for (let o = 0; o < corners.length; o += 3) {
    const [a, b, c] = corners.slice(o, o + 3);
    const [ab, bc, ca] = [middle(a, b), middle(b, c), middle(c, a)];
    indices.push(a, ab, ca, b, bc, ab, c, ca, bc, ab, bc, ca);
  }
  primitive.getIndices()?.setArray(Uint32Array.from(indices));
  for (const semantic of primitive.listSemantics()) {
    const accessor = primitive.getAttribute(semantic);
    if (!accessor) continue;
    const at = (vertex: number): number[] => accessor.getElement(vertex, []);
    const added = [...edges.keys()].map((edge) => {
      const [a, b] = [at(Math.floor(edge / count)), at(edge % count)];
      return /^(JOINTS|WEIGHTS)/.test(semantic) ? a : a.map((value, k) => (value + b[k]) / 2);
    });
    const values = [...Array.from({ length: count }, (_, vertex) => at(vertex)), ...added].flat();
    const Type = semantic.startsWith('JOINTS') ? Uint16Array : Float32Array;
    accessor.setNormalized(false).setArray(Type.from(values));
  }
}
