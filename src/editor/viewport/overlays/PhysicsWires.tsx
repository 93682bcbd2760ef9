import { type ReactNode, useMemo } from 'react';
import { useStore } from 'zustand';
import { createWires } from '../../../stage/physics-wires';
import { useEditor } from '../../state/editor';
import type { CharacterProps } from '../canvas/context';
import { useStep } from '../canvas/frame';
import { Owned } from '../canvas/Owned';

/** A character's rigid bodies, joints, springs and colliders. */
export function PhysicsWires({ index, instance }: CharacterProps): ReactNode {
  const parts = useStore(useEditor().physics, ({ previews }) => previews[index]?.inventory);
  const wires = useMemo(
    () => (parts?.rig === instance.rig ? createWires(parts) : undefined),
    [parts, instance],
  );
  useStep('overlay', () => wires?.update(instance.world));
  return wires && <Owned value={wires} />;
}
