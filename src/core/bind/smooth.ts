import { type Clip, sampleTrack, type Track, WIDTH } from '../clip';
import { normalizeQuat } from '../math';
import { frameTimes } from '../time';

/**
 * Averages each key with those within `seconds` around it, under a bell-shaped window, so that
 * nothing is delayed. Near the ends the window narrows evenly, which keeps the first and last poses
 * and any steady travel. A calibration pose is left out, and stepped tracks stay sharp.
 */
export function smoothClip(clip: Clip, seconds: number): Clip {
  const times = frameTimes(clip.durationSeconds, clip.fps);
  const first = Math.round((clip.calibrationSeconds ?? 0) * clip.fps);
  const reach = (seconds * clip.fps) / 2;
  const tracks = clip.tracks.map((track) =>
    track.times.length < 2 || track.interpolation === 'step'
      ? track
      : smoothTrack(track, times, first, reach),
  );
  return { ...clip, tracks };
}

function smoothTrack(track: Track, times: Float64Array, first: number, reach: number): Track {
  const width = WIDTH[track.channel];
  const isRotation = track.channel === 'rotation';
  const raw = new Float32Array(times.length * width);
  for (const [key, time] of times.entries()) sampleTrack(raw, key * width, track, time);
  if (isRotation) keepHemisphere(raw);

  const values = raw.slice();
  const sum = new Float64Array(width);
  for (let key = first; key < times.length; key++) {
    const half = Math.min(reach, key - first, times.length - 1 - key) + 1;
    let total = 0;
    sum.fill(0);
    for (let step = 1 - Math.ceil(half); step < half; step++) {
      const offset = (key + step) * width;
      const weight = (1 - (step / half) ** 2) ** 2;
      for (let k = 0; k < width; k++) sum[k] += weight * raw[offset + k];
      total += weight;
    }
    for (let k = 0; k < width; k++) values[key * width + k] = sum[k] / total;
    if (isRotation) normalizeQuat(values, key * width);
  }
  return { ...track, times, values, interpolation: 'linear' };
}

function keepHemisphere(q: Float32Array): void {
  for (let o = 4; o < q.length; o += 4) {
    const dot = q[o] * q[o - 4] + q[o + 1] * q[o - 3] + q[o + 2] * q[o - 2] + q[o + 3] * q[o - 1];
    if (dot < 0) for (let k = o; k < o + 4; k++) q[k] = -q[k];
  }
}
