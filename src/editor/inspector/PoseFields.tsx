import { X } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { text } from '../../base/text';
import { setTurn } from '../../project/edits/pose-fix';
import type { Strip } from '../../project/schema';
import { degreesOf, quaternionOf } from '../../rig/body-axes';
import type { Vec3 } from '../../rig/math';
import { FieldGroup } from '../fields/FieldGroup';
import { SelectField } from '../fields/SelectField';
import { useEdit } from '../fields/use-edit';
import { VectorField } from '../fields/VectorField';
import { boneName } from '../locale/bone-names';
import { t } from '../locale/language';
import { useContent } from '../state/editor';
import { useCharacterIndex } from '../state/selection';
import { IconButton } from '../ui/IconButton';
import { Problems } from '../ui/Problems';
import { boneChoice } from './bone-options';

/** The bones that a pose strip turns, in place of a file and a clip. */
export function PoseFields({ strip: { id, pose = {} } }: { strip: Strip }): ReactNode {
  const edit = useEdit();
  const character = useCharacterIndex();
  const rig = useContent(({ cast }) => cast[character]?.model.rig);
  const fit = useContent(({ cast }) => cast[character]?.fits.get(id));
  const bones = useMemo(() => rig && boneChoice(rig), [rig]);
  const turned = new Set(Object.keys(pose).map((entry) => bones?.optionOf(entry)));
  const set = edit(text`Pose fix`, (project, [bone, degrees]: [string, Vec3?]) =>
    setTurn(project, id, bone, degrees),
  );
  return (
    <FieldGroup title={t`Pose fix`}>
      {Object.entries(pose).map(([bone, turn]) => (
        <VectorField
          key={bone}
          label={boneName(bone)}
          unit="°"
          digits={1}
          value={turn.length === 3 ? turn : degreesOf(quaternionOf(turn))}
          tool={
            <IconButton
              icon={X}
              label={t`Let go of ${boneName(bone)}`}
              onClick={() => set.onCommit([bone])}
            />
          }
          onCommit={(degrees) => set.onCommit([bone, degrees])}
          onPreview={(degrees) => set.onPreview([bone, degrees])}
          onCancel={set.onCancel}
        />
      ))}
      {bones && (
        <SelectField
          label={t`Add a bone`}
          value={undefined}
          placeholder={t`Choose…`}
          options={bones.options.filter(({ value }) => !turned.has(value))}
          onCommit={(option) => set.onCommit([String(bones.entryOf(option)), [0, 0, 0]])}
        />
      )}
      <Problems sentences={fit && 'report' in fit ? fit.report.warnings.map((w) => w.text) : []} />
    </FieldGroup>
  );
}
