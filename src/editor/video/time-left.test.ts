import { expect, it } from 'vitest';
import { render } from '../../base/text';
import { frameProgress } from './time-left';

it('tells the time left from the pace after the first frame', () => {
  const progress = frameProgress(1204);
  // The first frame takes a minute, and the others half a second.
  const said = [0, 60, 60.5, 61, 61.5].map((now, index) => render(progress(index, now)));
  expect(said.slice(-2)).toEqual(['Frame 4 of 1204', 'Frame 5 of 1204, about 10 min left']);
});
