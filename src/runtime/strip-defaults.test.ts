import { expect, test } from 'vitest';
import { stripDefaults } from './strip-defaults';

const clip = {
  startSeconds: 0,
  calibrationSeconds: 0.1,
  movesBody: true,
  isPose: false,
  travels: true,
};
const follows = { in: 0.1, root: 'follow', matchHeading: true, skipRest: false };
const stays = { ...follows, root: 'authored', matchHeading: false };

test.each([
  ['a capture', 'bvh', {}, follows],
  ['a capture that is converted', 'bvh', { staysAsAuthored: true }, stays],
  ['a dance', 'vmd', {}, stays],
  ['a VMD after another strip', 'vmd', { followsAnother: true }, follows],
  ['a dance as a cue', 'vmd', { isLive: true, isOverlay: true }, { ...follows, skipRest: true }],
])('suits %s', (_, format, use, settings) => {
  expect(stripDefaults({ format }, clip, use)).toEqual(settings);
});
