import { type JSX, type ReactNode, useLayoutEffect, useMemo, useState } from 'react';
import { MathUtils } from 'three';
import type { Character, Prop } from '../../project/schema';
import { findGrip } from '../../rig/grip';
import { createPose } from '../../rig/pose';
import { hold } from '../../stage/hold';
import type { ModelInstance } from '../../stage/instance';
import type { Posed, ShownModel } from '../state/auto-camera';
import type { CastMember, Model } from '../state/content';
import { useContent, useDocument, useEditor, useView } from '../state/editor';
import { posingAtPlayhead } from '../state/playhead';
import { useScene } from './canvas/context';
import { useRedrawOnPlayback, useStep } from './canvas/frame';
import { onDemand } from './canvas/on-demand';
import { useSlices } from './canvas/slices';
import { useCastKeys } from './cast-keys';
import { Overlays } from './overlays/Overlays';
import { type BuiltModel, useInstance } from './use-instance';

const ToolHandle = onDemand(async () => (await import('./handles/ToolHandle')).ToolHandle);

/** Every character whose model has been read. */
export function Cast(): ReactNode {
  const cast = useContent((content) => content.cast);
  const characters = useDocument(({ project }) => project.characters);
  const keys = useCastKeys(characters.map(({ model }) => model));
  useRedrawOnPlayback();
  return characters.map((character, index) => {
    const member = cast[index];
    return member && <CastCharacter key={keys[index]} {...{ index, character, member }} />;
  });
}

interface MemberProps {
  index: number;
  character: Character;
  member: CastMember;
}

function CastCharacter(props: MemberProps): ReactNode {
  const built = useInstance(props.member.model);
  return built && <PosedCharacter key={built.instance.object.id} {...props} {...built} />;
}

function PosedCharacter(props: MemberProps & BuiltModel): JSX.Element {
  const { index, character, member, model, instance } = props;
  const editor = useEditor();
  const isSelected = useView((view) => view.character === index);
  // A look's point has nothing else to show it, so its handle needs no tool.
  const hasHandle = useView(
    ({ tool, selection: s }) =>
      isSelected && (tool !== 'select' || (s.kind === 'timed' && s.lane === 'looks')),
  );
  const tint = useView((view) => (isSelected ? view.tint : null));
  const pose = useMemo(() => createPose(model.rig), [model]);
  // While the next model is being built, the evaluator is for another rig and the last pose stays.
  const evaluator = member.model === model ? member.evaluator : undefined;
  const [posed] = useState<Posed>({});
  useShown({
    character: index,
    selection: { kind: 'character' },
    path: model.path,
    instance,
    posed,
  });
  useLayoutEffect(() => instance.setTint(tint), [instance, tint]);
  const inSlices = useSlices();
  useStep('pose', () => {
    const { clipPreview, live } = editor.view.getState();
    const { time } = editor.transport.getState();
    const show = (): void => {
      if (clipPreview?.character === index && clipPreview.rig === model.rig) clipPreview.pose(pose);
      instance.setPose(pose);
      posed.time = time;
    };
    if (evaluator && live) {
      live.poseAt(pose, index);
      show();
    } else if (evaluator) {
      const poseAt = posingAtPlayhead(editor, evaluator);
      inSlices(() => {
        poseAt(pose);
        show();
      });
    }
    instance.object.visible = posed.time !== undefined;
  });

  const drawn = evaluator && { index, character, instance, evaluator, isSelected };
  return (
    <>
      <primitive
        object={instance.object}
        position={character.position}
        rotation-y={MathUtils.degToRad(character.heading)}
      >
        {character.props.map((prop, i) => {
          const held = member.props[i];
          if (!held) return null;
          // Keyed by file, so that removing one prop does not rebuild those after it.
          const twins = member.props.slice(0, i).filter((other) => other?.path === held.path);
          const key = `${twins.length} ${held.path}`;
          return <HeldProp key={key} prop={prop} at={[index, i]} model={held} holder={instance} />;
        })}
        {drawn && <Overlays {...drawn} />}
      </primitive>
      {drawn && hasHandle && <ToolHandle {...drawn} />}
    </>
  );
}

interface HeldPropProps {
  at: [character: number, index: number];
  holder: ModelInstance;
  model: Model;
  prop: Prop;
}

function HeldProp({ at: [character, index], holder, model, prop }: HeldPropProps): ReactNode {
  const instance = useInstance(model)?.instance;
  const grip = useMemo(() => findGrip(holder.rig, prop), [holder, prop]);
  const isHeld = instance && !('code' in grip);
  useShown(isHeld && { character, selection: { kind: 'prop', index }, path: model.path, instance });
  useStep('overlay', () => isHeld && hold(holder, instance, grip));
  return isHeld && <primitive object={instance.object} />;
}

function useShown(model: ShownModel | false | undefined): void {
  const { shown } = useScene();
  useLayoutEffect(() => {
    if (!model) return;
    shown.add(model);
    return () => void shown.delete(model);
  });
}
