import type { ReactNode } from 'react';
import { text } from '../../base/text';
import { nameHolder } from '../../project/edits/cast';
import { findTimed, type TimedRef, updateTimed } from '../../project/edits/timed';
import type { Look, Project, TargetRef } from '../../project/schema';
import { targetOfLook } from '../../project/targets';
import type { Vec3 } from '../../rig/math';
import { lookProblem } from '../../runtime/looks';
import type { Action } from '../actions/action';
import { FieldGroup } from '../fields/FieldGroup';
import { PercentField } from '../fields/PercentField';
import { useEdit, useSettings } from '../fields/use-edit';
import { VectorField } from '../fields/VectorField';
import { t } from '../locale/language';
import { commitEdit, useContent, useDocument, useEditor } from '../state/editor';
import { audienceInView, pointInView } from '../state/edits/looks';
import { useCharacterIndex } from '../state/selection';
import { ActionTextButton } from '../ui/ActionTextButton';
import { Problems } from '../ui/Problems';
import { ProjectInspector } from './ProjectInspector';
import { TargetFields } from './TargetFields';
import { TimedFields } from './TimedFields';

const seatAudience: Action = {
  id: 'look.audience',
  label: text`Take this view as the camera`,
  run: (editor) =>
    commitEdit(editor, seatAudience.label, (project) => ({
      ...project,
      stage: { ...project.stage, audience: audienceInView(editor) },
    })),
};

export function LookInspector({ index }: { index: number }): ReactNode {
  const ref = { character: useCharacterIndex(), lane: 'looks', index } as const;
  const look = useDocument(({ project }) => findTimed(project, ref));
  if (!look) return <ProjectInspector />;
  return (
    <>
      <LookFields place={ref} look={look} />
      <TimedFields at={ref} item={look} />
    </>
  );
}

function LookFields({ place, look }: { place: TimedRef<'looks'>; look: Look }): ReactNode {
  const editor = useEditor();
  const edit = useEdit();
  const update = (project: Project, changes: Partial<Look>): Project =>
    updateTimed(project, place, changes);
  const setting = useSettings(look, update);
  const evaluator = useContent(({ cast }) => cast[place.character]?.evaluator);
  const hasCameras = useDocument(({ project }) => project.cameras.length > 0);
  const problem = evaluator && lookProblem(look, evaluator);
  const { at } = look;
  const label = text`Change ${text`Looks at`}`;
  const retarget = edit(label, (project, [holder, target]: [number, TargetRef?]) => {
    if (!target) return update(project, { at: pointInView(editor) });
    const named = nameHolder(project, place.character, holder, target);
    return update(named.project, { at: named.target });
  });
  return (
    <FieldGroup title={t`Look`}>
      <TargetFields
        label={t`Looks at`}
        value={targetOfLook(look)}
        stageLabel={t`A point`}
        camera={{
          isChosen: at === 'camera',
          choose: () => commitEdit(editor, label, (project) => update(project, { at: 'camera' })),
        }}
        likelyBone={(holder) => (holder === place.character ? 'rightHand' : 'head')}
        onCommit={(holder, target) => retarget.onCommit([holder, target])}
      />
      {Array.isArray(at) && (
        <VectorField
          label={t`Position`}
          value={at}
          step={0.01}
          unit={t`m`}
          {...edit(text`Move look`, (project, metres: Vec3) => update(project, { at: metres }))}
        />
      )}
      <PercentField
        {...setting('head', text`Head turn`)}
        hint={t`The share of the turn that the neck and head take. The eyes take the rest.`}
      />
      {at === 'camera' && !hasCameras && <ActionTextButton action={seatAudience} />}
      <Problems sentences={problem ? [problem] : []} />
    </FieldGroup>
  );
}
