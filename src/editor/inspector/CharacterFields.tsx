import type { ReactNode } from 'react';
import { stem } from '../../base/paths';
import { text } from '../../base/text';
import { borrowLayers, canBorrow, characterName, renameCharacter } from '../../project/edits/cast';
import { updateCharacter } from '../../project/edits/settings';
import { lendersOf } from '../../project/lenders';
import type { Vec3 } from '../../rig/math';
import { copyLayers, hasSkeleton } from '../actions/cast';
import { showFace } from '../actions/face';
import { FieldGroup } from '../fields/FieldGroup';
import { NumberField } from '../fields/NumberField';
import { SelectField } from '../fields/SelectField';
import { TextField } from '../fields/TextField';
import { useEdit } from '../fields/use-edit';
import { VectorField } from '../fields/VectorField';
import { say, t } from '../locale/language';
import type { CastMember } from '../state/content';
import { useContent, useDocument, useEditor, useFileLabel } from '../state/editor';
import { rigsOf } from '../state/edits/cast';
import { setModel } from '../state/edits/files';
import { useCharacter, useCharacterIndex } from '../state/selection';
import { ActionTextButton } from '../ui/ActionTextButton';
import { Button } from '../ui/Button';
import { Problems } from '../ui/Problems';

/** The selected character's name, model, shared layers and position. */
export function CharacterFields(): ReactNode {
  const editor = useEditor();
  const edit = useEdit();
  const index = useCharacterIndex();
  const { name, model, position, heading } = useCharacter();
  const files = useContent((content) => content.files);
  const fileLabel = useFileLabel();
  const models = Object.values(files).filter((file) => file.hasMesh && hasSkeleton(file));
  const { onCommit: chooseModel } = edit(text`Change model`, (project, path: string) =>
    setModel(project, index, path, rigsOf(editor)),
  );
  return (
    <FieldGroup
      title={t`Character`}
      aside={
        <Button variant="ghost" onClick={() => showFace.run(editor)}>
          {say(showFace.label)}
        </Button>
      }
    >
      <TextField
        label={t`Name`}
        value={name}
        placeholder={stem(model)}
        {...edit(text`Rename character`, (project, typed: string) =>
          renameCharacter(project, index, typed.trim()),
        )}
      />
      <SelectField
        label={t`Model`}
        hint={t`Another model keeps the character's layers, masks and props.`}
        value={model}
        placeholder={fileLabel(model)}
        options={models.map(({ path }) => ({ value: path, label: fileLabel(path) }))}
        onCommit={(path) => {
          editor.view.setState({ selectedNode: null });
          chooseModel(path);
        }}
      />
      <LayerSourceField index={index} />
      <VectorField
        label={t`Position`}
        value={position}
        step={0.01}
        unit={t`m`}
        {...edit(text`Move character`, (project, metres: Vec3) =>
          updateCharacter(project, index, { position: metres }),
        )}
      />
      <NumberField
        label={t`Heading`}
        value={heading}
        digits={1}
        unit="°"
        {...edit(text`Turn character`, (project, degrees: number) =>
          updateCharacter(project, index, { heading: degrees }),
        )}
      />
    </FieldGroup>
  );
}

const NONE = 'nobody';

function LayerSourceField({ index }: { index: number }): ReactNode {
  const edit = useEdit();
  const project = useDocument((document) => document.project);
  const member = useContent(({ cast }) => cast[index]);
  if (project.characters.length === 1) return null;
  const source = lendersOf(project, index).at(-2);
  const others = project.characters.flatMap((character, i) =>
    canBorrow(project, index, i) ? [{ value: String(i), label: characterName(character) }] : [],
  );
  return (
    <>
      <SelectField
        label={t`Layers from`}
        hint={t`Plays another character's layers, retargeted, beneath its own.`}
        value={source ? String(project.characters.indexOf(source)) : NONE}
        options={[{ value: NONE, label: t`Nobody` }, ...others]}
        note={source && t`Select ${source.name} to edit them. Its own layers play on top.`}
        {...edit(text`Share layers`, (before, chosen: string) =>
          borrowLayers(before, index, chosen === NONE ? null : Number(chosen)),
        )}
      />
      {source && (
        <>
          {member && <BindProblems member={member} />}
          <ActionTextButton action={copyLayers} />
        </>
      )}
    </>
  );
}

/** Shared strips are not on this character's timeline, so their problems are shown here. */
function BindProblems({ member: { fits, evaluator } }: { member: CastMember }): ReactNode {
  const problems = [...fits.values()].flatMap((fit) => ('problem' in fit ? [fit.problem] : []));
  return <Problems sentences={[...problems, ...evaluator.warnings].map((each) => each.text)} />;
}
