import { type JSX, useMemo } from 'react';
import { Color } from 'three';
import { createBones } from '../../../stage/bones';
import { PALETTE } from '../../../stage/palette';
import { usePreferences, useView } from '../../state/editor';
import type { CharacterProps } from '../canvas/context';
import { useStep } from '../canvas/frame';
import { Owned } from '../canvas/Owned';

const PLAIN = new Color(PALETTE.bone);
/** Brighter than white would allow, so that it stands out on a tinted mask. */
const HIGHLIGHT = new Color(PALETTE.accent).multiplyScalar(2);

/** Every bone while the skeleton is shown, and the selected bone always. */
export function Skeleton({ instance, isSelected }: CharacterProps): JSX.Element {
  const showAll = usePreferences((preferences) => preferences.showSkeleton);
  const selected = useView((view) => (isSelected ? view.selectedNode : null));
  const bones = useMemo(
    () => createBones(instance.rig, instance.sizeMetres, 'overlay'),
    [instance],
  );
  useStep('overlay', () => {
    bones.object.visible = showAll || selected !== null;
    if (!bones.object.visible) return;
    bones.paint((node) => (node === selected ? HIGHLIGHT : showAll ? PLAIN : null));
    bones.update(instance.world);
  });
  return <Owned value={bones} />;
}
