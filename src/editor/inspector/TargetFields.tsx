import { type ReactNode, useMemo } from 'react';
import { stem } from '../../base/paths';
import { characterName } from '../../project/edits/cast';
import type { TargetRef } from '../../project/schema';
import { holderOf } from '../../project/targets';
import type { Role } from '../../rig/roles';
import { SelectField } from '../fields/SelectField';
import { t } from '../locale/language';
import { useContent, useDocument } from '../state/editor';
import { useCharacterIndex } from '../state/selection';
import { boneChoice } from './bone-options';

interface Props {
  label: string;
  value: TargetRef | undefined;
  /** What to call the stage. */
  stageLabel?: string;
  /** Offers the camera too. */
  camera?: { isChosen: boolean; choose(): void };
  /** The bone to start with on the character at `holder`. */
  likelyBone(holder: number): Role;
  /** `target` has no `character`, since `holder` gives it. None means the stage. */
  onCommit(holder: number, target: TargetRef | undefined): void;
}

const STAGE = 'stage';
const CAMERA = 'camera';

/** Chooses the stage, or a bone or a prop of any character. */
export function TargetFields(props: Props): ReactNode {
  const { label, value, stageLabel = t`Stage`, camera, likelyBone, onCommit } = props;
  const own = useCharacterIndex();
  const project = useDocument((document) => document.project);
  const holder = holderOf(project, own, value ?? {});
  const rig = useContent(({ cast }) => cast[holder]?.model.rig);
  const bones = useMemo(() => rig && boneChoice(rig), [rig]);
  // An option is a character's index and a prop's number, or 0 for its bones.
  const options = project.characters.flatMap((character, index) => {
    const names = [t`A bone`, ...character.props.map(({ model }) => stem(model))];
    return names.map((name, prop) => ({
      value: `${index} ${prop}`,
      label: index === own ? name : t`${characterName(character)}: ${name}`,
    }));
  });
  function choose(option: string): void {
    const [index, prop] = option.split(' ').map(Number);
    if (option === CAMERA) camera?.choose();
    else if (option === STAGE) onCommit(own, undefined);
    else onCommit(index, prop > 0 ? { prop } : { bone: likelyBone(index) });
  }
  return (
    <>
      <SelectField
        label={label}
        value={value ? `${holder} ${value.prop ?? 0}` : camera?.isChosen ? CAMERA : STAGE}
        options={[
          { value: STAGE, label: stageLabel },
          ...(camera ? [{ value: CAMERA, label: t`Camera` }] : []),
          ...options,
        ]}
        onCommit={choose}
      />
      {value?.bone !== undefined && (
        <SelectField
          label={t`Bone`}
          value={bones?.optionOf(value.bone)}
          placeholder={String(value.bone)}
          options={bones?.options ?? []}
          onCommit={(option) => bones && onCommit(holder, { bone: bones.entryOf(option) })}
        />
      )}
    </>
  );
}
