import { Shirt } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Text, text } from '../../../base/text';
import { tidy } from '../../../project/edits/patch';
import { GIRTHS, type Girth, girthOf, THICKEST, THINNEST } from '../../../rig/thickness';
import type { FileSummary } from '../../../runtime/summary';
import { showShape } from '../../actions/viewport';
import { FieldGroup } from '../../fields/FieldGroup';
import { PercentField } from '../../fields/PercentField';
import { useEdit } from '../../fields/use-edit';
import { say, t } from '../../locale/language';
import { updateFile, useFileSettings, withEntry } from '../../state/edits/file-settings';
import { ActionButton } from '../../ui/ActionButton';

const LABELS: Record<Girth, Text> = {
  head: text`Head`,
  chest: text`Chest`,
  waist: text`Waist`,
  hips: text`Hips`,
  arms: text`Arms`,
  hands: text`Hands`,
  thighs: text`Thighs`,
  shins: text`Shins`,
  skirt: text`Skirt`,
};

/** Thickens or thins each part that a model's body shape has. */
export function ThicknessFields({ file: { path, rig } }: { file: FileSummary }): ReactNode {
  const { thickness } = useFileSettings(path);
  const edit = useEdit();
  if (!rig.shape) return null;
  const present = new Set(rig.shape.parts.map(girthOf));
  const field = (girth: Girth): ReactNode => {
    // The model is built again for each value, so a drag is not previewed.
    const { onCommit } = edit(text`Change thickness`, (project, factor: number) =>
      updateFile(project, path, {
        thickness: withEntry(thickness, girth, factor === 1 ? undefined : tidy(factor)),
      }),
    );
    return (
      <PercentField
        key={girth}
        label={say(LABELS[girth])}
        hint={t`How thick this part is taken to be when a motion is fitted to the body. The mesh does not change.`}
        value={thickness?.[girth] ?? 1}
        min={100 * THINNEST}
        max={100 * THICKEST}
        gauge={false}
        onCommit={onCommit}
        onClear={() => onCommit(1)}
      />
    );
  };
  return (
    <FieldGroup title={t`Body thickness`} aside={<ActionButton action={showShape} icon={Shirt} />}>
      {GIRTHS.filter((girth) => present.has(girth)).map(field)}
    </FieldGroup>
  );
}
