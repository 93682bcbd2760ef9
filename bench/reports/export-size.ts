import { type Measured, sizeTrial } from '../../src/testing/export-size';

/** Sizes of wavefile_v2.vmd on Gene as an animation-only GLB. */

function row(label: string, { bytes, errorMm }: Measured): void {
  console.log(`${label.padEnd(28)}${Math.round(bytes / 1e3)} kB\t${errorMm.toFixed(3)} mm`);
}

const trial = await sizeTrial();
row('moving channels as floats', { bytes: trial.movingFloatBytes, errorMm: 0 });
row('every frame', await trial.ours({}));
row('1 mm', await trial.ours({ toleranceMm: 1 }));
row('1 mm, compressed', await trial.ours({ toleranceMm: 1, compress: true }));
for (const tolerance of [0, 1e-7, 1e-6, 1e-5, 3e-5, 1e-4, 1e-3]) {
  row(`resample at ${tolerance}`, await trial.resampled(tolerance));
}
