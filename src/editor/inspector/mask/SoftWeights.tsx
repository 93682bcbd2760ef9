import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { text } from '../../../base/text';
import { soften, updateMask } from '../../../project/edits/mask';
import type { Id, Mask } from '../../../project/schema';
import { findBone } from '../../../rig/mask';
import type { Rig } from '../../../rig/rig';
import { PercentField } from '../../fields/PercentField';
import { useEdit } from '../../fields/use-edit';
import { boneName } from '../../locale/bone-names';
import { t } from '../../locale/language';
import { useView } from '../../state/editor';
import { IconButton } from '../../ui/IconButton';
import styles from './Mask.module.css';
import type { TreeBone } from './tree';

interface Props {
  rig: Rig;
  tree: readonly TreeBone[];
  layer: Id;
  mask: Mask;
}

/** The weight of the selected bone's subtree, and those that are set on other bones. */
export function SoftWeights({ rig, tree, layer, mask }: Props): ReactNode {
  const edit = useEdit();
  const selected = useView((view) => view.selectedNode);
  const bone = tree.find(({ node }) => node === selected);
  const entries = Object.entries(mask.weights ?? {});
  const own = entries.find(([entry]) => findBone(rig, entry) === selected);

  function row(
    key: string,
    name: string,
    weight: number | undefined,
    change: (weight?: number) => Mask,
  ): ReactNode {
    const handlers = edit(text`Soften mask`, (project, to: number | undefined) =>
      updateMask(project, layer, change(to)),
    );
    const clear = (): void => handlers.onCommit(undefined);
    return (
      <div key={key} className={styles.soft}>
        <PercentField
          label={t`Weight of ${name}`}
          hint={t`Softens this bone and all below it. A deeper bone's weight wins.`}
          value={weight}
          placeholder="100"
          onClear={clear}
          {...handlers}
        />
        <IconButton
          icon={X}
          label={t`Remove the weight of ${name}`}
          disabled={weight === undefined}
          onClick={clear}
        />
      </div>
    );
  }

  const others = entries.filter((entry) => entry !== own);
  return (
    <div className={styles.weights}>
      {bone ? (
        row(
          `node ${bone.node}`,
          boneName(bone.role ?? (bone.name || bone.number)),
          own?.[1],
          (weight) => soften(rig, mask, bone, weight),
        )
      ) : (
        <p className={styles.advice}>{t`Select a bone to give it a softer weight.`}</p>
      )}
      {others.map(([entry, weight]) =>
        row(`entry ${entry}`, boneName(entry), weight, (next) => ({
          weights: Object.fromEntries(
            next === undefined
              ? entries.filter(([other]) => other !== entry)
              : [...entries, [entry, next]],
          ),
        })),
      )}
    </div>
  );
}
