import type { JSX } from 'react';
import { useDocument, usePreferences, useView } from '../../state/editor';
import type { CharacterProps } from '../canvas/context';
import { onDemand } from '../canvas/on-demand';
import { Skeleton } from './Skeleton';

const CharacterLabel = onDemand(async () => (await import('./Labels')).CharacterLabel);
const BoneLabel = onDemand(async () => (await import('./Labels')).BoneLabel);
const PhysicsWires = onDemand(async () => (await import('./PhysicsWires')).PhysicsWires);
const ShapeWires = onDemand(async () => (await import('./ShapeWires')).ShapeWires);
const ComparedClips = onDemand(async () => (await import('./Ghosts')).ComparedClips);
const OnionSkins = onDemand(async () => (await import('./Ghosts')).OnionSkins);
const PathLine = onDemand(async () => (await import('./PathLine')).PathLine);
const Trail = onDemand(async () => (await import('./Trail')).Trail);

/** What is drawn with a character, in the space of `instance.world`. Add an overlay's line here. */
export function Overlays(props: CharacterProps): JSX.Element {
  const { showPhysics, showShape, compare, onionSkins, showTrail } = usePreferences((all) => all);
  const hasOthers = useDocument(({ project }) => project.characters.length > 1);
  const hasBone = useView((view) => view.selectedNode !== null);
  const { isSelected } = props;
  return (
    <>
      <Skeleton {...props} />
      {hasOthers && <CharacterLabel {...props} />}
      {showShape && <ShapeWires {...props} />}
      {showPhysics && <PhysicsWires {...props} />}
      {isSelected && hasBone && <BoneLabel {...props} />}
      {isSelected && compare !== 'off' && <ComparedClips {...props} />}
      {isSelected && onionSkins && <OnionSkins {...props} />}
      {isSelected && props.character.path && <PathLine {...props} />}
      {isSelected && showTrail && <Trail {...props} />}
    </>
  );
}
