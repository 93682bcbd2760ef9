import { afterEach, expect, it, vi } from 'vitest';
import { bake } from '../bake/bake';
import { projectOf } from '../testing/library';
import { buildPmx, legBones } from '../testing/mmd-pmx';
import { SPECIMENS, utf8 } from '../testing/specimens';
import { createLibrary, type Host, memoryHost } from './library';

/** What a model can and cannot reach through the paths in it. */

const SECRET = 'a private note, which is long enough to pass for the numbers of a buffer';

afterEach(() => vi.unstubAllGlobals());

function modelsUsing(texture: string): Uint8Array[] {
  const swapped = (name: 'a.gltf' | 'ascii.fbx', path: string): Uint8Array =>
    utf8(new TextDecoder().decode(SPECIMENS[name]).replaceAll('skin.png', path));
  const pmx = buildPmx({
    vertices: [0, 1, 2].map((x) => ({ position: [x, x * x, 0] })),
    indices: [0, 1, 2],
    textures: [texture],
    materials: [{ indexCount: 3, texture: 0 }],
    bones: legBones(),
  });
  const escaped = JSON.stringify(texture).slice(1, -1);
  return [swapped('a.gltf', escaped), swapped('ascii.fbx', texture), pmx];
}

async function exportGlb(host: Host): Promise<{ content: string; codes: string[] }> {
  const project = projectOf('model', [{ strips: [{ pose: { 1: [0, 10, 0] } }] }]);
  const options = { name: 'out', format: 'glb', physics: false } as const;
  const { files, warnings } = await bake(createLibrary(host), project, options);
  const content = Buffer.from(files[0].bytes).toString('latin1');
  return { content, codes: warnings.map(({ code }) => code) };
}

it.each([
  'https://models.invalid/skin.png',
  '//models.invalid/skin.png',
  '\\\\models.invalid\\share\\skin.png',
  'a/../http://models.invalid/skin.png',
  '\t/\t/models.invalid/skin.png',
  'file:///textures/skin.png',
])('a texture at %j is neither fetched nor asked of the host', async (uri) => {
  const fetch = vi.fn();
  vi.stubGlobal('fetch', fetch);
  for (const model of modelsUsing(uri)) {
    const readFile = vi.fn(async (path: string) => (path === 'model' ? model : undefined));
    const { content, codes } = await exportGlb({ readFile, listFiles: async () => ['model'] });
    expect(readFile.mock.calls).toEqual([['model']]);
    expect(codes).toContain('missing-texture');
    expect(content).not.toContain('models.invalid');
  }
  expect(fetch).not.toHaveBeenCalled();
});

it('a texture that is not an image stays out of an export', async () => {
  for (const model of modelsUsing('notes.png')) {
    const files = new Map(Object.entries({ model, 'notes.png': utf8(SECRET) }));
    const { content, codes } = await exportGlb(memoryHost(files));
    expect(content).not.toContain('private');
    expect(codes.join()).toMatch(/bad-texture|texture-not-carried/);
  }
});

it.each(['notes.txt', '../.env', 'https://models.invalid/a.bin'])(
  'a glTF cannot take %s for its buffer',
  async (uri) => {
    const source = new TextDecoder().decode(SPECIMENS['a.gltf']).replace(/data:[^"]+/, uri);
    const host = memoryHost(new Map([['model', utf8(source)]]));
    const readFile = vi.fn(host.readFile);
    await expect(exportGlb({ ...host, readFile })).rejects.toThrow(`"${uri}"`);
    expect(readFile.mock.calls).toEqual([['model']]);
  },
);
