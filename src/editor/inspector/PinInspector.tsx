import type { ReactNode } from 'react';
import { text } from '../../base/text';
import { findTimed, type TimedRef, updateTimed } from '../../project/edits/timed';
import type { Pin, Project, TargetRef } from '../../project/schema';
import { degreesOf, quaternionOf } from '../../rig/body-axes';
import { LIMB_ENDS } from '../../rig/limbs';
import type { Vec3 } from '../../rig/math';
import { oppositeRole } from '../../rig/roles';
import { pinProblem } from '../../runtime/pins';
import { FieldGroup } from '../fields/FieldGroup';
import { SelectField } from '../fields/SelectField';
import { SwitchField } from '../fields/SwitchField';
import { useEdit, useSettings } from '../fields/use-edit';
import { VectorField } from '../fields/VectorField';
import { boneName } from '../locale/bone-names';
import { t } from '../locale/language';
import { useContent, useDocument, useEditor } from '../state/editor';
import { keysFor, retargetPin, stagePin } from '../state/edits/place-pin';
import { useCharacterIndex } from '../state/selection';
import { Problems } from '../ui/Problems';
import { ProjectInspector } from './ProjectInspector';
import { TargetFields } from './TargetFields';
import { TimedFields } from './TimedFields';

export function PinInspector({ index }: { index: number }): ReactNode {
  const at = { character: useCharacterIndex(), lane: 'pins', index } as const;
  const pin = useDocument(({ project }) => findTimed(project, at));
  if (!pin) return <ProjectInspector />;
  return (
    <>
      <PinFields at={at} pin={pin} />
      <TimedFields at={at} item={pin} />
    </>
  );
}

function PinFields({ at, pin }: { at: TimedRef<'pins'>; pin: Pin }): ReactNode {
  const editor = useEditor();
  const edit = useEdit();
  const setting = useSettings(pin, (project, changes) => updateTimed(project, at, changes));
  const evaluator = useContent(({ cast }) => cast[at.character]?.evaluator);
  const problem = evaluator && pinProblem(pin, evaluator);
  const { position, rotation } = pin;
  /** The position and the rotation that would leave the limb as it is. */
  const asItIs = (project: Project): Partial<Pin> => {
    const staged = stagePin(editor, project, at.character, pin);
    return staged ? keysFor(staged) : { position: [0, 0, 0], rotation: [0, 0, 0] };
  };
  const retarget = edit(text`Change ${text`Held to`}`, (project, to: [number, TargetRef?]) =>
    retargetPin(editor, project, at, to[0], to[1]),
  );
  return (
    <FieldGroup title={t`Pin`}>
      <SelectField
        {...setting('bone', text`Limb`)}
        options={LIMB_ENDS.map((value) => ({ value, label: boneName(value) }))}
      />
      <TargetFields
        label={t`Held to`}
        value={pin.to}
        likelyBone={(holder) => (holder === at.character ? oppositeRole(pin.bone) : pin.bone)}
        onCommit={(holder, target) => retarget.onCommit([holder, target])}
      />
      <Problems sentences={problem ? [problem] : []} />
      <SwitchField
        label={t`As at the start`}
        hint={t`Holds the hand or foot where the motion has it when the pin starts.`}
        value={!position}
        {...edit(text`Move pin`, (project, isOn: boolean) =>
          updateTimed(
            project,
            at,
            isOn ? { position: undefined, rotation: undefined } : asItIs(project),
          ),
        )}
      />
      {position && (
        <>
          <VectorField
            label={t`Position`}
            value={position}
            step={0.005}
            unit={t`m`}
            {...edit(text`Move pin`, (project, metres: Vec3) =>
              updateTimed(project, at, { position: metres }),
            )}
          />
          <SwitchField
            label={t`Hold rotation`}
            value={rotation !== undefined}
            {...edit(text`Turn pin`, (project, isOn: boolean) =>
              updateTimed(project, at, { rotation: isOn ? asItIs(project).rotation : undefined }),
            )}
          />
        </>
      )}
      {rotation && (
        <VectorField
          label={t`Rotation`}
          value={rotation.length === 3 ? rotation : degreesOf(quaternionOf(rotation))}
          digits={1}
          unit="°"
          {...edit(text`Turn pin`, (project, degrees: Vec3) =>
            updateTimed(project, at, { rotation: degrees }),
          )}
        />
      )}
    </FieldGroup>
  );
}
