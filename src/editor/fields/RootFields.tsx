import type { ReactNode } from 'react';
import { type Text, text } from '../../base/text';
import type { NamedRange } from '../../project/schema';
import { say, t } from '../locale/language';
import { type Option, SelectField } from './SelectField';

type RootSettings = Pick<NamedRange, 'root' | 'turning' | 'height'>;

interface Props {
  settings: RootSettings;
  /** False where the format has no root node. */
  offersNode?: boolean;
  /** `label` names the field that has changed. */
  onChange(changes: Partial<RootSettings>, label: Text): void;
}

/** Where a clip keeps the character's travel, and whether turning and height go with it. */
export function RootFields({ settings, offersNode = true, onChange }: Props): ReactNode {
  const { root, height, turning = root === 'node' ? 'root' : 'hips' } = settings;
  const [inHips, onNode] = [t`In the hips`, t`On a root node`];
  const roots: Option<NamedRange['root']>[] = [
    { value: 'hips', label: inHips },
    ...(offersNode ? [{ value: 'node' as const, label: onNode }] : []),
    { value: 'removed', label: t`Removed (in place)` },
  ];
  const parts: Option<NamedRange['height']>[] = [
    { value: 'hips', label: inHips },
    { value: 'root', label: root === 'node' ? onNode : t`Removed (in place)` },
  ];
  const field = <K extends keyof RootSettings>(key: K, label: Text) => ({
    label: say(label),
    onCommit: (value: NonNullable<RootSettings[K]>) => onChange({ [key]: value }, label),
  });
  return (
    <>
      <SelectField
        {...field('root', text`Root motion`)}
        hint={t`Game engines take root motion from a root node. Sway always stays in the hips.`}
        value={root}
        options={roots}
      />
      {root !== 'hips' && (
        <>
          <SelectField
            {...field('turning', text`Turning`)}
            hint={t`On a root node, it turns the character's capsule in a game engine.`}
            value={turning}
            options={parts}
          />
          <SelectField
            {...field('height', text`Jumps and climbs`)}
            hint={t`How far the whole body rises. A crouch or a run's bounce stays in the hips.`}
            value={height}
            options={parts}
          />
        </>
      )}
    </>
  );
}
