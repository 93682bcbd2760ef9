import type { JSX } from 'react';
import { usePreferences } from '../../state/editor';
import type { CharacterProps } from '../canvas/context';
import { ComparedClips, OnionSkins } from './Ghosts';
import { BoneLabel, CharacterLabel } from './Labels';
import { PhysicsWires } from './PhysicsWires';
import { Skeleton } from './Skeleton';
import { Trail } from './Trail';

/** What is drawn with a character, in the space of `instance.world`. Add an overlay's line here. */
export function Overlays(props: CharacterProps): JSX.Element {
  const { showPhysics, compare, onionSkins, showTrail } = usePreferences((all) => all);
  const { isSelected } = props;
  return (
    <>
      <Skeleton {...props} />
      <CharacterLabel {...props} />
      {showPhysics && <PhysicsWires {...props} />}
      {isSelected && <BoneLabel {...props} />}
      {isSelected && compare !== 'off' && <ComparedClips {...props} />}
      {isSelected && onionSkins && <OnionSkins {...props} />}
      {isSelected && showTrail && <Trail {...props} />}
    </>
  );
}
