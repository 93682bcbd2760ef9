import { Check, ChevronRight, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MaskList } from '../../../project/edits/mask';
import { boneName } from '../../locale/bone-names';
import { t } from '../../locale/language';
import { classes } from '../../ui/classes';
import styles from './Mask.module.css';
import type { TreeBone } from './tree';

interface Props {
  id: string;
  bone: TreeBone;
  top: number;
  depth: number;
  /** Undefined for a row with nothing to open. */
  open: boolean | undefined;
  selected: boolean;
  /** How much of the layer reaches it. */
  weight: number;
  marks: Record<MaskList, boolean>;
  onSelect(): void;
  onOpen(): void;
  onMark(which: MaskList): void;
}

const INDENT_PIXELS = 7;
const DEEPEST_INDENT = 10;

export function BoneRow(props: Props): ReactNode {
  const { bone, depth, open, weight, marks } = props;
  const name = bone.name || t`(unnamed)`;
  const role = bone.role && boneName(bone.role);
  const percent = Math.round(weight * 100);
  const reach =
    weight === 0 ? t`left out` : weight === 1 ? t`included` : t`included at ${percent}%`;
  const said = [
    bone.number,
    name,
    role,
    reach,
    marks.list && t`in list`,
    marks.notlist && t`in notlist`,
  ];
  const mark = (which: MaskList, label: string, icon: ReactNode): ReactNode => (
    <button
      type="button"
      className={classes(styles.mark, styles[which])}
      tabIndex={-1}
      title={label}
      aria-label={label}
      aria-pressed={marks[which]}
      onClick={() => props.onMark(which)}
    >
      {icon}
    </button>
  );
  return (
    <div
      id={props.id}
      className={classes(styles.bone, weight === 0 && styles.out)}
      style={{ top: props.top }}
      role="treeitem"
      tabIndex={-1}
      aria-label={said.filter(Boolean).join(', ')}
      aria-level={depth + 1}
      aria-expanded={open}
      aria-selected={props.selected}
      onPointerDown={props.onSelect}
    >
      <span className={styles.reach} style={{ opacity: weight }} />
      <span className={styles.number}>{bone.number}</span>
      <button
        type="button"
        className={styles.twisty}
        style={{ marginLeft: Math.min(depth, DEEPEST_INDENT) * INDENT_PIXELS }}
        tabIndex={-1}
        disabled={open === undefined}
        aria-label={open ? t`Collapse ${name}` : t`Expand ${name}`}
        onClick={props.onOpen}
      >
        <ChevronRight size={12} aria-hidden />
      </button>
      <span className={styles.boneName} title={role ? `${name} (${role})` : name}>
        {name}
        {role && role.toLowerCase() !== name.toLowerCase() && <small>{role}</small>}
      </span>
      {weight > 0 && weight < 1 && <span className={styles.percent}>{percent}%</span>}
      {mark('list', t`Include ${name} and all below it (list)`, <Check size={13} aria-hidden />)}
      {mark('notlist', t`Exclude ${name} and all below it (notlist)`, <X size={13} aria-hidden />)}
    </div>
  );
}
