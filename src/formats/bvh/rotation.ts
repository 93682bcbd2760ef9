import { multiplyQuat, sinCos } from '../../rig/math';
import type { JointChannel } from './header';

const HALF_DEGREE = Math.PI / 360;
const halfTurn = new Float64Array(2);

/** Writes the quaternion of a joint's angles, which multiply left to right in its channels' order. */
export function writeRotation(
  out: Float32Array,
  o: number,
  channels: JointChannel[],
  row: Float64Array,
): void {
  if (channels.length !== 3) return void writeProduct(out, o, channels, row);
  const i = channels[0].axis;
  const j = channels[1].axis;
  const k = channels[2].axis;
  if (i === j || j === k || k === i) return void writeProduct(out, o, channels, row);

  // Nearly every joint rotates once about each axis, and that product has a closed form.
  sinCos(halfTurn, row[channels[0].column] * HALF_DEGREE);
  const si = halfTurn[0];
  const ci = halfTurn[1];
  sinCos(halfTurn, row[channels[1].column] * HALF_DEGREE);
  const sj = halfTurn[0];
  const cj = halfTurn[1];
  sinCos(halfTurn, row[channels[2].column] * HALF_DEGREE);
  const sk = halfTurn[0];
  const ck = halfTurn[1];
  const hand = j === i + 1 || j === i - 2 ? 1 : -1;
  out[o + i] = si * cj * ck + hand * ci * sj * sk;
  out[o + j] = ci * sj * ck - hand * si * cj * sk;
  out[o + k] = ci * cj * sk + hand * si * sj * ck;
  out[o + 3] = ci * cj * ck - hand * si * sj * sk;
}

const product = new Float64Array(4);
const factor = new Float64Array(4);

function writeProduct(
  out: Float32Array,
  o: number,
  channels: JointChannel[],
  row: Float64Array,
): void {
  product.fill(0)[3] = 1;
  for (const { axis, column } of channels) {
    sinCos(halfTurn, row[column] * HALF_DEGREE);
    factor.fill(0)[axis] = halfTurn[0];
    factor[3] = halfTurn[1];
    multiplyQuat(product, 0, product, 0, factor, 0);
  }
  out.set(product, o);
}
