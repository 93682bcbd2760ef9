import { type Remote, transfer } from 'comlink';
import type { Finding } from '../core/quality/finding';
import type { Score } from '../runtime/performer';
import { pack } from './parcels';
import type { Transitions } from './transitions';

/** Sends a score to a worker in parcels, and has it measured. It gives up once it is not wanted. */
export async function measureScore(
  engine: Remote<Transitions>,
  score: Score,
  durationSeconds: number,
  isWanted: () => boolean,
): Promise<Finding[]> {
  if (!isWanted()) return [];
  const { shipment, parcels } = pack(score);
  await engine.takeShipment(shipment);
  for (const parcel of parcels) {
    await engine.takeParcel(transfer(parcel, [parcel.buffer]));
    if (!isWanted()) return [];
  }
  return engine.measure(durationSeconds);
}
