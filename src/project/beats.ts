import { EPSILON_SECONDS } from '../base/time';
import type { Marker } from './schema';

interface Beat {
  time: number;
  startsBar: boolean;
}

/**
 * The beats from `start` to `end`, each counted from the last marker with a tempo. If they would be
 * closer than `closestSeconds`, it gives only bars, or every second, fourth or eighth bar.
 */
export function beatsBetween(
  markers: readonly Marker[],
  { start, end }: { start: number; end: number },
  closestSeconds = 0,
): Beat[] {
  const tempos = markers
    .flatMap(({ bpm, ...marker }) => (bpm ? { ...marker, beatSeconds: 60 / bpm } : []))
    .sort((a, b) => a.time - b.time);
  return tempos.flatMap(({ time, beatSeconds, beatsPerBar }, i) => {
    let stride = beatSeconds < closestSeconds ? beatsPerBar : 1;
    while (stride * beatSeconds < closestSeconds) stride *= 2;
    const until = Math.min(
      end + EPSILON_SECONDS,
      (tempos[i + 1]?.time ?? Infinity) - EPSILON_SECONDS,
    );
    const first = Math.max(0, Math.ceil((start - EPSILON_SECONDS - time) / beatSeconds / stride));
    const beats: Beat[] = [];
    for (let n = first * stride; time + n * beatSeconds < until; n += stride) {
      beats.push({ time: time + n * beatSeconds, startsBar: n % beatsPerBar === 0 });
    }
    return beats;
  });
}
