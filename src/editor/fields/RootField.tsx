import type { ReactNode } from 'react';
import type { NamedRange } from '../../project/schema';
import { t } from '../locale/language';
import { SelectField } from './SelectField';

type Root = NamedRange['root'];

interface Props {
  value: Root;
  /** False where the format has no root node. */
  offersNode?: boolean;
  onCommit(value: Root): void;
}

/** Where a clip keeps the character's travel. */
export function RootField({ value, offersNode = true, onCommit }: Props): ReactNode {
  const options: { value: Root; label: string }[] = [
    { value: 'hips', label: t`In the hips` },
    ...(offersNode ? [{ value: 'node' as const, label: t`On a root node` }] : []),
    { value: 'removed', label: t`Removed (in place)` },
  ];
  return (
    <SelectField
      label={t`Root motion`}
      hint={t`Game engines take root motion from a root node. In place, sway and height stay.`}
      value={value}
      options={options}
      onCommit={onCommit}
    />
  );
}
