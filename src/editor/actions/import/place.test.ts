import { describe, expect, it } from 'vitest';
import { placeFiles } from './place';

/** Files are written as `path=content`. */
function place(had: string[], dropped: string[], missing: string[] = []): string[] {
  const parse = (file: string) => {
    const [path, hash] = file.split('=');
    return { path, content: { hash, blob: new Blob() }, isAsset: !/\.(bin|png)$/.test(path) };
  };
  const table = new Map(had.map(parse).map(({ path, content }) => [path, content]));
  return placeFiles(table, missing, dropped.map(parse)).map(({ path }) => path);
}

describe('placeFiles', () => {
  it('keeps the path of a file that is there already', () => {
    expect(place(['walk.bvh=a'], ['walk.bvh=a', 'run.bvh=b'])).toEqual(['walk.bvh', 'run.bvh']);
  });

  it('numbers a name that has other content, and finds the numbered one again', () => {
    const dropped = ['walk.bvh=b', 'walk.bvh=c', 'walk.bvh=b'];
    const expected = ['walk (2).bvh', 'walk (3).bvh', 'walk (2).bvh'];
    expect(place(['walk.bvh=a'], dropped)).toEqual(expected);
  });

  it('keeps a model with its own buffer when the buffer has a name that is taken', () => {
    const placed = place(['a.gltf=a', 'data.bin=b'], ['b.gltf=c', 'data.bin=d']);
    expect(placed).toEqual(['(2)/b.gltf', '(2)/data.bin']);
  });

  it('gives a file the path by which the project has been asking for it', () => {
    const placed = place([], ['WALK.BVH=a', 'run.bvh=b'], ['C:\\takes\\walk.bvh']);
    expect(placed).toEqual(['C:\\takes\\walk.bvh', 'run.bvh']);
  });

  it('tells apart missing files that differ only in their folders', () => {
    const missing = ['ann/walk.bvh', 'bob/walk.bvh'];
    expect(place([], ['Job/bob/walk.bvh=b'], missing)).toEqual(['bob/walk.bvh']);
    expect(place([], ['Job/bob/walk.bvh=b', 'walk.bvh=a'], missing)).toEqual(missing.toReversed());
  });
});
