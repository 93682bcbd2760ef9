import { expect, test } from 'vitest';
import { restoreProject } from '../restore';
import { duplicate } from './copy';
import { addLayer, duplicateLayer } from './layers';

const projectWith = (...casts) =>
  restoreProject({ kasane: 1, characters: casts.map((layers) => ({ model: 'm.vrm', layers })) });

test('the 256 layers of a project are counted over all its characters', () => {
  const nearlyFull = projectWith(Array(255).fill({}), []);
  const full = addLayer(nearlyFull, 1).project;
  expect(full.characters[1].layers).toHaveLength(1);
  expect(addLayer(full, 1).project).toBe(full);
  expect(duplicateLayer(full, full.characters[1].layers[0].id, 'Copy').project).toBe(full);
});

test.each([
  [10_000, 2],
  [10_001, 1],
])('a layer of %i strips is copied only within the limit of 20,000', (strips, layers) => {
  const project = projectWith([{ strips: Array(strips).fill({}) }]);
  const after = duplicateLayer(project, project.characters[0].layers[0].id, 'Copy').project;
  expect(after.characters[0].layers).toHaveLength(layers);
});

test.each([
  ['the strips of the whole cast', [{ strips: [{}] }], [{ strips: Array(19_999).fill({}) }]],
  ['two hours', [{ strips: [{ start: 7199.5 }] }], []],
])('a strip is not copied past the limit on %s', (_, own, others) => {
  const project = projectWith(own, others);
  const { id } = project.characters[0].layers[0].strips[0];
  const lengths = { clipSeconds: () => 1, media: { files: {}, sounds: {} } };
  expect(duplicate(project, { ids: [id], media: [] }, lengths)).toBeUndefined();
});

test('weight keys are put in time order as a project opens', () => {
  const project = projectWith([
    {
      weight: [
        [2, 1],
        [1, 0],
      ],
    },
  ]);
  expect(project.characters[0].layers[0].weight).toEqual([
    [1, 0],
    [2, 1],
  ]);
});
