import { type PropsWithChildren, type ReactNode, useEffect, useMemo } from 'react';
import { type Text, text } from '../../../base/text';
import { updateLayer } from '../../../project/edits/layers';
import { type MaskList, toggleMark, updateMask } from '../../../project/edits/mask';
import type { Layer, Mask } from '../../../project/schema';
import { maskWeights } from '../../../rig/mask';
import type { Rig } from '../../../rig/rig';
import { TextField } from '../../fields/TextField';
import { useEdit } from '../../fields/use-edit';
import { say, t } from '../../locale/language';
import { useEditor } from '../../state/editor';
import { MASK_PRESETS, presetOf } from '../../state/mask-presets';
import { Button } from '../../ui/Button';
import { Problems } from '../../ui/Problems';
import { BoneTree } from './BoneTree';
import { formatEntries, parseEntries } from './entries';
import { FaceFields } from './FaceFields';
import styles from './Mask.module.css';
import { SoftWeights } from './SoftWeights';
import { boneTree } from './tree';

/** Edits which bones a layer reaches, and tints them in the viewport while it is open. */
export function MaskEditor({
  layer,
  rig,
  children,
}: PropsWithChildren<{ layer: Layer; rig: Rig }>): ReactNode {
  const { view } = useEditor();
  const edit = useEdit();
  const { id, mask = {} } = layer;
  const tree = useMemo(() => boneTree(rig), [rig]);
  const { nodes } = useMemo(() => maskWeights(rig, layer.mask), [rig, layer.mask]);
  const tint = layer.mask ? nodes : null;
  useEffect(() => {
    view.setState({ tint });
    return () => view.setState({ tint: null });
  }, [view, tint]);

  const change = edit(text`Change mask`, (project, changes: Mask) =>
    updateMask(project, id, changes),
  ).onCommit;
  const replace = edit(text`Change mask`, (project, next: Mask | undefined) =>
    updateLayer(project, id, { mask: next }),
  ).onCommit;
  const typed = (which: MaskList) => (line: string) =>
    change({ [which]: line.trim() === '' ? undefined : parseEntries(line) });
  const problems = useMemo(() => maskProblems(rig, layer.mask), [rig, layer.mask]);
  const chosen = presetOf(layer.mask);
  const hasRoles = Object.keys(rig.roles).length > 0;

  return (
    <div className={styles.editor}>
      <div className={styles.settings}>
        <fieldset className={styles.presets} aria-label={t`Mask presets`}>
          {MASK_PRESETS.map((preset) => (
            <Button
              key={preset.label.key}
              aria-pressed={preset === chosen}
              disabled={!hasRoles && Boolean(preset.mask?.list?.length)}
              onClick={() => replace(preset.mask)}
            >
              {say(preset.label)}
            </Button>
          ))}
        </fieldset>
        <Problems sentences={Object.values(problems).flat()} />
      </div>
      <BoneTree
        {...{ rig, tree, mask }}
        weights={nodes}
        onMark={(bone, which) => change(toggleMark(rig, mask, bone, which))}
      />
      <SoftWeights {...{ rig, tree, mask }} layer={id} />
      <div className={styles.settings}>
        <TextField
          label={t`Include (list)`}
          hint={t`Bone numbers, roles or names, each with all below it. -1 first means all bones, and 0 ends the list.`}
          value={formatEntries(mask.list)}
          placeholder={t`All bones`}
          problem={problems.list.map(say).join(' ')}
          onCommit={typed('list')}
        />
        <TextField
          label={t`Exclude (notlist)`}
          hint={t`Bone numbers, roles or names, each with all below it. They win over the list, and 0 ends them.`}
          value={formatEntries(mask.notlist)}
          placeholder={t`None`}
          problem={problems.notlist.map(say).join(' ')}
          onCommit={typed('notlist')}
        />
        <FaceFields rig={rig} face={mask.face} onCommit={(face) => change({ face })} />
      </div>
      {children}
    </div>
  );
}

/** The entries that match nothing, by the part of the mask that has them. */
function maskProblems(
  rig: Rig,
  { list, notlist, ...rest }: Mask = {},
): Record<MaskList | 'rest', Text[]> {
  const of = (part: Mask): Text[] => maskWeights(rig, part).warnings.map((each) => each.text);
  return { list: of({ list }), notlist: of({ notlist }), rest: of(rest) };
}
