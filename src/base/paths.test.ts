import { expect, test } from 'vitest';
import { findReferenced, normalizePath, stem } from './paths';

test('paths are normalised, and lose only their last extension', () => {
  expect(['a\\.\\b/../c.png', '../../x', '/a//b'].map(normalizePath)).toEqual([
    'a/c.png',
    '../../x',
    '/a/b',
  ]);
  expect(['d/walk_s9.85.vmd', '.hidden'].map(stem)).toEqual(['walk_s9.85', '.hidden']);
});

test.each([
  ['tex\\Face.PNG', 'miku/tex/face.png'],
  ['my%20hair.png', 'miku/my hair.png'],
  ['file:///C:/Users/x/tex/face.png', 'miku/tex/face.png'],
  ['..\\..\\sourceimages\\body.tga', 'loose/body.tga'],
  ['か\u3099み.png', 'miku/がみ.png'],
  ['absent.png', undefined],
])('%s is found as %s', (reference, found) => {
  const paths = [
    'rin/tex/face.png',
    'miku/old/face.png',
    'miku/tex/face.png',
    'miku/my hair.png',
    'loose/body.tga',
    'miku/がみ.png',
  ];
  expect(findReferenced(paths, 'miku/miku.pmx', reference)).toBe(found);
});
