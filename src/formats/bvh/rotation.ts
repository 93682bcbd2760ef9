import { multiplyQuat, sinCos } from '../../rig/math';
import type { JointChannel } from './header';

const HALF_DEGREE = Math.PI / 360;
const halfTurn = new Float64Array(2);

/**
 * Writes a quaternion for each of `rows`, from a joint's angles. They multiply left to right in its
 * channels' order.
 */
export function writeRotations(
  out: Float32Array,
  first: number,
  channels: JointChannel[],
  rows: Float64Array,
  width: number,
): void {
  const [i, j, k] = channels.map(({ axis }) => axis);
  if (channels.length !== 3 || i === j || j === k || k === i) {
    for (let row = 0, o = first; row < rows.length; row += width, o += 4)
      writeProduct(out, o, channels, rows.subarray(row));
    return;
  }

  // Nearly every joint rotates once about each axis, and that product has a closed form.
  const [columnI, columnJ, columnK] = channels.map(({ column }) => column);
  const hand = j === (i + 1) % 3 ? 1 : -1;
  for (let row = 0, o = first; row < rows.length; row += width, o += 4) {
    sinCos(halfTurn, rows[row + columnI] * HALF_DEGREE);
    const si = halfTurn[0];
    const ci = halfTurn[1];
    sinCos(halfTurn, rows[row + columnJ] * HALF_DEGREE);
    const sj = halfTurn[0];
    const cj = halfTurn[1];
    sinCos(halfTurn, rows[row + columnK] * HALF_DEGREE);
    const sk = halfTurn[0];
    const ck = halfTurn[1];
    out[o + i] = si * cj * ck + hand * ci * sj * sk;
    out[o + j] = ci * sj * ck - hand * si * cj * sk;
    out[o + k] = ci * cj * sk + hand * si * sj * ck;
    out[o + 3] = ci * cj * ck - hand * si * sj * sk;
  }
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
