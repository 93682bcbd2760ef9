import { type JSX, useMemo } from 'react';
import { createShapeWires } from '../../../stage/shape-wires';
import type { CharacterProps } from '../canvas/context';
import { useStep } from '../canvas/frame';
import { Owned } from '../canvas/Owned';
import { useSlices } from '../canvas/slices';

/** The shape of a character's body, which motions are fitted to. */
export function ShapeWires({ instance }: CharacterProps): JSX.Element {
  const wires = useMemo(() => createShapeWires(instance.rig.shape?.parts ?? []), [instance]);
  const inSlices = useSlices();
  useStep('overlay', () => inSlices(() => wires.update(instance.world)));
  return <Owned value={wires} />;
}
