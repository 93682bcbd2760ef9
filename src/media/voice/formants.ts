/** The resonances of a voice, by linear prediction. */

/** Speech falls by about 6 dB an octave, which is taken out above this. */
const EMPHASIS_HZ = 100;
/** A pole that is lower or wider than this shapes the slope of the spectrum, and is no resonance. */
const LOWEST_HZ = 200;
const WIDEST_HZ = 500;
/** Keeps the prediction stable on a pure tone. */
const NOISE_SHARE = 1e-7;
const ROOT_ROUNDS = 60;
const ROOT_TOLERANCE = 1e-6;

/** In hertz, ascending. `samples` should span 25 ms or so, at a rate of about 11 kHz. */
export function formantsOf(samples: Float32Array, samplesPerSecond: number): number[] {
  const keep = Math.exp((-2 * Math.PI * EMPHASIS_HZ) / samplesPerSecond);
  const shaped = samples.map(
    (sample, i) =>
      (sample - keep * (samples[i - 1] ?? sample)) * Math.sin((Math.PI * i) / samples.length) ** 2,
  );
  // A pair of poles for each kilohertz of the band.
  const order = Math.round(samplesPerSecond / 1000) + 1;
  const hertz = samplesPerSecond / (2 * Math.PI);
  return rootsOf(predictor(shaped, order))
    .filter(([x, y]) => -2 * hertz * Math.log(Math.hypot(x, y)) < WIDEST_HZ)
    .map(([x, y]) => hertz * Math.atan2(y, x))
    .filter((frequency) => frequency > LOWEST_HZ)
    .sort((a, b) => a - b);
}

export function autocorrelation(samples: Float32Array, lag: number): number {
  let sum = 0;
  for (let i = lag; i < samples.length; i++) sum += samples[i] * samples[i - lag];
  return sum;
}

/** The prediction polynomial, from its highest power down, by the Levinson-Durbin recursion. */
function predictor(samples: Float32Array, order: number): number[] {
  const r = Array.from({ length: order + 1 }, (_, lag) => autocorrelation(samples, lag));
  let error = r[0] * (1 + NOISE_SHARE);
  let terms = [1];
  for (let m = 1; m <= order && error > 0; m++) {
    const reflection = -terms.reduce((sum, term, i) => sum + term * r[m - i], 0) / error;
    terms = [...terms, 0].map((term, i, all) => term + reflection * all[m - i]);
    error *= 1 - reflection ** 2;
  }
  return terms;
}

/** The complex roots of a polynomial whose first term is 1, by the Durand-Kerner method. */
function rootsOf(terms: readonly number[]): [x: number, y: number][] {
  const count = terms.length - 1;
  // The guesses are turned off the real axis, where no pair of them could part.
  const angles = Float64Array.from({ length: count }, (_, i) => (2 * Math.PI * i) / count + 0.4);
  const [xs, ys] = [Math.cos, Math.sin].map((part) => angles.map((angle) => 0.9 * part(angle)));
  for (let round = 0, moved = Infinity; round < ROOT_ROUNDS && moved > ROOT_TOLERANCE; round++) {
    moved = 0;
    for (let i = 0; i < count; i++) {
      const x = xs[i];
      const y = ys[i];
      let valueX = 1;
      let valueY = 0;
      let slopeX = 1;
      let slopeY = 0;
      for (let j = 0; j < count; j++) {
        const nextValueX = valueX * x - valueY * y + terms[j + 1];
        valueY = valueX * y + valueY * x;
        valueX = nextValueX;
        if (j === i) continue;
        const nextSlopeX = slopeX * (x - xs[j]) - slopeY * (y - ys[j]);
        slopeY = slopeX * (y - ys[j]) + slopeY * (x - xs[j]);
        slopeX = nextSlopeX;
      }
      const size = slopeX ** 2 + slopeY ** 2;
      xs[i] -= (valueX * slopeX + valueY * slopeY) / size;
      ys[i] -= (valueY * slopeX - valueX * slopeY) / size;
      moved = Math.max(moved, Math.abs(xs[i] - x) + Math.abs(ys[i] - y));
    }
  }
  return Array.from(xs, (x, i) => [x, ys[i]]);
}
