import type { ReactNode } from 'react';
import { cutFrames } from '../../../media/camera/keys';
import type { PlacedCamera } from '../../../media/camera/sequence';
import { gainAt, type PlacedSound } from '../../../media/sound/mix';
import { measurePeaks, type Peaks } from '../../../media/sound/peaks';
import type { Sound } from '../../../media/sound/sound';
import { clamp } from '../../../rig/math';
import { MMD_FPS } from '../../../rig/mmd/types';
import { boxOf, type TimeScale, timeAt, xOf } from '../../state/scale';
import styles from './Media.module.css';

const measured = new WeakMap<Sound, Peaks>();
/** So that silence still shows as a line. */
const LEAST_HEIGHT = 0.03;

/** The sound as it is heard, after its gain and fades. */
export function Waveform({ placed, scale }: { placed: PlacedSound; scale: TimeScale }): ReactNode {
  const { sound, start, end, speed = 1 } = placed;
  const peaks = measured.get(sound) ?? measurePeaks(sound);
  measured.set(sound, peaks);
  const { left, width } = boxOf(scale, start, end);
  const heights = Array.from({ length: Math.ceil(width) + 1 }, (_, x) => {
    const time = timeAt(scale, left + x);
    const from = placed.in + (time - start) * speed;
    const level = gainAt(placed, time) * peaks(from, from + speed / scale.pixelsPerSecond);
    return clamp(level, LEAST_HEIGHT, 1).toFixed(2);
  });
  const top = heights.map((height, x) => `${x} -${height}`);
  const bottom = heights.map((height, x) => `${x} ${height}`).reverse();
  const x = (time: number): number => xOf(scale, time) - left;
  const ramps = [
    placed.fadeIn > 0 ? `M${x(start)} 1.2L${x(start + placed.fadeIn)} -1.2` : '',
    placed.fadeOut > 0 ? `M${x(end)} 1.2L${x(end - placed.fadeOut)} -1.2` : '',
  ];
  return (
    <svg
      className={styles.marks}
      viewBox={`0 -1.2 ${width} 2.4`}
      preserveAspectRatio="none"
      aria-hidden
    >
      <path className={styles.wave} d={`M${[...top, ...bottom].join('L')}Z`} />
      <path className={styles.lines} d={ramps.join('')} />
    </svg>
  );
}

/** A line at each of a camera's cuts. */
export function Cuts({ placed, scale }: { placed: PlacedCamera; scale: TimeScale }): ReactNode {
  const { start, end, speed = 1 } = placed;
  const { left, width } = boxOf(scale, start, end);
  const lines = cutFrames(placed.keys)
    .map((frame) => xOf(scale, start + (frame / MMD_FPS - placed.in) / speed) - left)
    .filter((x) => x > 0 && x < width)
    .map((x) => `M${x} 0V1`);
  return (
    <svg className={styles.marks} viewBox={`0 0 ${width} 1`} preserveAspectRatio="none" aria-hidden>
      <path className={styles.lines} d={lines.join('')} />
    </svg>
  );
}
