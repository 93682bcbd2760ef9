import { type JSX, useMemo } from 'react';
import { createShapeWires } from '../../../stage/shape-wires';
import type { CharacterProps } from '../canvas/context';
import { useStep } from '../canvas/frame';
import { Owned } from '../canvas/Owned';

/** The shape of a character's body, which motions are fitted to. */
export function ShapeWires({ instance }: CharacterProps): JSX.Element {
  const wires = useMemo(() => createShapeWires(instance.rig.shape?.parts ?? []), [instance]);
  useStep('overlay', () => wires.update(instance.world));
  return <Owned value={wires} />;
}
