import { type Text, text } from '../../base/text';
import { roughTime } from '../../base/time-left';

/** The pace is that of this many frames. The first is left out, since it compiles shaders. */
const RECENT_FRAMES = 60;
const LEAST_FRAMES = 3;

/** Returns the function that words the progress as frame `index` of `count` starts, at a clock time in seconds. */
export function frameProgress(count: number): (index: number, nowSeconds: number) => Text {
  let starts: number[] = [];
  return (index, nowSeconds) => {
    if (index > 0) starts = [...starts.slice(-RECENT_FRAMES), nowSeconds];
    if (starts.length <= LEAST_FRAMES) return text`Frame ${index + 1} of ${count}`;
    const seconds = ((count - index) * (nowSeconds - starts[0])) / (starts.length - 1);
    return text`Frame ${index + 1} of ${count}, about ${roughTime(seconds)} left`;
  };
}
