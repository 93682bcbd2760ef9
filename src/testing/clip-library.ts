/** A glTF with no mesh, whose clips each raise the hips for a second. */
export function buildClipLibrary(names: readonly string[]): string {
  const keys = Buffer.from(new Float32Array([0, 1, 0, 0, 0, 0, 1, 0]).buffer);
  return JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ name: 'Hips' }],
    buffers: [{ byteLength: 32, uri: `data:;base64,${keys.toString('base64')}` }],
    bufferViews: [{ buffer: 0, byteLength: 32 }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 2, type: 'SCALAR', min: [0], max: [1] },
      { bufferView: 0, componentType: 5126, count: 2, type: 'VEC3', byteOffset: 8 },
    ],
    animations: names.map((name) => ({
      name,
      samplers: [{ input: 0, output: 1 }],
      channels: [{ sampler: 0, target: { node: 0, path: 'translation' } }],
    })),
  });
}
