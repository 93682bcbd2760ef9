import { type Remote, transfer } from 'comlink';
import type { Finding } from '../analyze/quality/finding';
import type { CompiledCharacter } from '../runtime/evaluator';
import { pack } from './parcels';
import type { Transitions } from './transitions';

/** Sends a compiled character to a worker in parcels, and has it measured. It gives up once it is not wanted. */
export async function measureCharacter(
  engine: Remote<Transitions>,
  compiled: CompiledCharacter,
  durationSeconds: number,
  isWanted: () => boolean,
): Promise<Finding[]> {
  if (!isWanted()) return [];
  const { shipment, parcels } = pack(compiled);
  await engine.takeShipment(shipment);
  for (const parcel of parcels) {
    await engine.takeParcel(transfer(parcel, [parcel.buffer]));
    if (!isWanted()) return [];
  }
  return engine.measure(durationSeconds);
}
