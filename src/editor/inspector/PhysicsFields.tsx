import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { text } from '../../base/text';
import type { Inventory } from '../../physics/inventory';
import { updateCharacter } from '../../project/edits/settings';
import { listBones } from '../../rig/rig';
import { addSpringAt } from '../actions/physics';
import { FieldGroup } from '../fields/FieldGroup';
import { NumberField } from '../fields/NumberField';
import { type Option, SelectField } from '../fields/SelectField';
import { SwitchField } from '../fields/SwitchField';
import { useEdit } from '../fields/use-edit';
import { t } from '../locale/language';
import { useEditor, usePreferences } from '../state/editor';
import { useCharacter, useCharacterIndex } from '../state/selection';
import { Problems } from '../ui/Problems';
import { ChainFields } from './ChainFields';

/** The selected character's hair and cloth. */
export function PhysicsFields(): ReactNode {
  const editor = useEditor();
  const edit = useEdit();
  const index = useCharacterIndex();
  const { physics, gravity, springs } = useCharacter();
  const inventory = useStore(editor.physics, ({ previews }) => previews[index]?.inventory);
  const isPreviewed = usePreferences(({ previewPhysics }) => previewPhysics);
  return (
    <>
      <FieldGroup title={t`Hair and cloth`}>
        <SwitchField
          label={t`Physics`}
          hint={t`Simulates this character's hair and cloth, in the preview and in exports.`}
          note={inventory && summarize(inventory)}
          value={physics}
          {...edit(text`Switch physics`, (project, on: boolean) =>
            updateCharacter(project, index, { physics: on }),
          )}
        />
        {physics && (
          <SwitchField
            label={t`Preview`}
            hint={t`Shows hair and cloth in the viewport. Exports do not go by it.`}
            note={
              !isPreviewed &&
              t`Hair and cloth do not move in the viewport now. Exports still have them.`
            }
            value={isPreviewed}
            onCommit={(previewPhysics) => editor.preferences.setState({ previewPhysics })}
          />
        )}
        <NumberField
          label={t`Gravity`}
          hint={t`A multiple of the gravity that the model was made for.`}
          value={gravity}
          min={0}
          max={10}
          step={0.05}
          unit="×"
          {...edit(text`Change gravity`, (project, times: number) =>
            updateCharacter(project, index, { gravity: times }),
          )}
        />
        <SelectField
          label={t`Make springy`}
          hint={t`The bone, and all that hang from it, will swing. You can also pick one in a layer's bone tree.`}
          value={undefined}
          placeholder={t`Choose a bone…`}
          options={inventory ? unsimulatedBones(inventory) : []}
          onCommit={(node) => addSpringAt(editor, Number(node))}
        />
        <Problems sentences={inventory?.warnings.map((each) => each.text) ?? []} />
      </FieldGroup>
      {springs.map(({ bone }, i) => (
        <ChainFields key={`${i} ${bone}`} index={i} />
      ))}
    </>
  );
}

function summarize({ bodies, strands, bones }: Inventory): string {
  if (bones.nodes.length === 0) return t`This model has no physics of its own.`;
  if (bodies.length === 0) return t`Spring bones: ${strands.length}`;
  if (strands.length === 0) return t`Rigid bodies: ${bodies.length}`;
  return t`Rigid bodies: ${bodies.length}. Spring bones: ${strands.length}`;
}

/** Bones that could be hair or cloth: neither a part of the body nor simulated already. */
function unsimulatedBones({ rig, bones }: Inventory): Option<string>[] {
  return listBones(rig)
    .filter(({ node, role }) => role === null && !bones.nodes.includes(node))
    .map(({ node, number, name }) => ({ value: String(node), label: name || t`Bone ${number}` }));
}
