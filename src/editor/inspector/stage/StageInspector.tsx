import type { ReactNode } from 'react';
import { useDocument } from '../../state/editor';
import { BackdropFields } from './BackdropFields';
import { LightFields } from './LightFields';
import { SceneryFields } from './SceneryFields';

/** The stage's settings, under those of the piece of scenery at `index` if there is one. */
export default function StageInspector({ index }: { index: number }): ReactNode {
  const stage = useDocument(({ project }) => project.stage);
  const piece = stage.scenery[index];
  return (
    <>
      {piece && <SceneryFields key={index} {...{ piece, index }} />}
      <BackdropFields stage={stage} />
      <LightFields light={stage.light} />
    </>
  );
}
