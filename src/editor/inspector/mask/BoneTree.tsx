import { useVirtualizer } from '@tanstack/react-virtual';
import {
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useId,
  useMemo,
  useRef,
  useState,
} from 'react';
import { activeEntries, type MaskList } from '../../../project/edits/mask';
import type { Mask } from '../../../project/schema';
import { findBone } from '../../../rig/mask';
import { clamp } from '../../../rig/math';
import { ancestors, type Rig } from '../../../rig/rig';
import { t } from '../../locale/language';
import { useEditor, useView } from '../../state/editor';
import { LIST_STEPS } from '../../ui/list-steps';
import { SearchField } from '../../ui/SearchField';
import { BoneRow } from './BoneRow';
import styles from './Mask.module.css';
import { type TreeBone, visibleBones } from './tree';

interface Props {
  rig: Rig;
  tree: readonly TreeBone[];
  mask: Mask;
  /** How much of the layer reaches each node. */
  weights: ArrayLike<number>;
  onMark(bone: TreeBone, which: MaskList): void;
}

const ROW_PIXELS = 24;
const MARKS: Partial<Record<string, MaskList>> = {
  Enter: 'list',
  '+': 'list',
  '-': 'notlist',
  Delete: 'notlist',
  Backspace: 'notlist',
};

export function BoneTree({ rig, tree, mask, weights, onMark }: Props): ReactNode {
  const { view } = useEditor();
  const id = useId();
  const selected = useView((state) => state.selectedNode);
  const [search, setSearch] = useState('');
  // Fingers and hair are most of a rig, and are seldom masked one by one.
  const [closed, setClosed] = useState(
    () =>
      new Set([rig.roles.leftHand, rig.roles.rightHand, rig.roles.head].map((node) => node ?? -1)),
  );
  const rows = useMemo(() => visibleBones(tree, closed, search), [tree, closed, search]);
  const isFlat = search.trim() !== '';
  const at = rows.findIndex(({ node }) => node === selected);
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PIXELS,
    overscan: 6,
  });

  useEffect(() => {
    if (selected === null || selected >= rig.nodes.length) return;
    const above = ancestors(rig, selected);
    setClosed((now) => new Set([...now].filter((node) => !above.includes(node))));
  }, [rig, selected]);
  useEffect(() => {
    if (at >= 0) list.scrollToIndex(at);
  }, [list, at]);

  const pick = (bone: TreeBone | undefined): void =>
    bone && view.setState({ selectedNode: bone.node });
  const isOpen = (bone: TreeBone): boolean | undefined =>
    isFlat || bone.descendants === 0 ? undefined : !closed.has(bone.node);
  function toggle({ node }: TreeBone): void {
    const next = new Set(closed);
    if (!next.delete(node)) next.add(node);
    setClosed(next);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const bone: TreeBone | undefined = rows[at];
    const [step, which] = [LIST_STEPS[event.key], MARKS[event.key]];
    if (step) pick(rows[clamp(at + step, 0, rows.length - 1)]);
    else if (which) bone && onMark(bone, which);
    else if (event.key === 'ArrowRight') {
      if (bone && isOpen(bone) === false) toggle(bone);
      else pick(rows[at + 1]);
    } else if (event.key === 'ArrowLeft') {
      if (bone && isOpen(bone)) toggle(bone);
      else pick(rows.find(({ number }) => number === bone?.parent));
    } else return;
    event.preventDefault();
  }

  const [listed, notlisted] = [mask.list, mask.notlist].map(
    (entries) => new Set(activeEntries(entries).map((entry) => findBone(rig, entry))),
  );
  const items = list.getVirtualItems();
  return (
    <>
      <div className={styles.search}>
        <SearchField label={t`Search bones`} value={search} onChange={setSearch} />
      </div>
      {rows.length === 0 && <p className={styles.nothing}>{t`No bone matches.`}</p>}
      <div
        ref={scroller}
        className={styles.tree}
        role="tree"
        tabIndex={0}
        aria-label={t`Bones`}
        aria-description={t`Enter includes a bone and all below it. Delete excludes them.`}
        aria-activedescendant={
          items.some(({ index }) => index === at) ? `${id}${selected}` : undefined
        }
        onKeyDown={onKeyDown}
        // Rows unmount as they scroll, so the tree itself keeps the focus.
        onFocus={({ currentTarget }) => currentTarget.focus({ preventScroll: true })}
      >
        <div style={{ height: list.getTotalSize() }}>
          {items.map(({ index, start }) => {
            const bone = rows[index];
            return (
              <BoneRow
                key={bone.node}
                id={`${id}${bone.node}`}
                bone={bone}
                top={start}
                depth={isFlat ? 0 : bone.depth}
                open={isOpen(bone)}
                selected={index === at}
                weight={weights[bone.node]}
                marks={{ list: listed.has(bone.node), notlist: notlisted.has(bone.node) }}
                onSelect={() => pick(bone)}
                onOpen={() => toggle(bone)}
                onMark={(which) => onMark(bone, which)}
              />
            );
          })}
        </div>
      </div>
    </>
  );
}
