import { Bone, RotateCcw, X } from 'lucide-react';
import { type JSX, useEffect, useState } from 'react';
import { listNames, text } from '../../../base/text';
import { ancestors, type Rig } from '../../../rig/rig';
import { ROLES, type Role, roleEntries } from '../../../rig/roles';
import type { FileSummary } from '../../../runtime/summary';
import { NumberField } from '../../fields/NumberField';
import { useEdit } from '../../fields/use-edit';
import { isEssential, roleName } from '../../locale/bone-names';
import { say, t } from '../../locale/language';
import { useContent, useEditor, useView } from '../../state/editor';
import { assignRole, updateFile, useFileSettings } from '../../state/edits/file-settings';
import { useCharacterIndex } from '../../state/selection';
import { Button } from '../../ui/Button';
import { EmptyState } from '../../ui/EmptyState';
import { IconButton } from '../../ui/IconButton';
import { Problems } from '../../ui/Problems';
import { BodyDiagram, DiagramLegend, nodeName } from './BodyDiagram';
import { bodyWarningsOf } from './body-warnings';
import styles from './Mapping.module.css';
import { type Choice, Picker } from './Picker';
import { Presets } from './Presets';
import { ThicknessFields } from './ThicknessFields';

/** Shows and edits which bone has each humanoid role. */
export function BoneMap({ file }: { file: FileSummary }): JSX.Element {
  const isInCast = useContent(({ cast }) => cast.some((each) => each?.model.path === file.path));
  const isModel = file.hasMesh || isInCast;
  if (file.rig.kind === 'mmdNames') {
    return (
      <EmptyState icon={Bone}>
        {t`An MMD motion names the standard MMD bones, and needs no map. If it looks wrong, check the character's.`}
      </EmptyState>
    );
  }
  if (file.rig.bones.length === 0) {
    return <EmptyState icon={Bone}>{t`This file has no bones.`}</EmptyState>;
  }
  return (
    <>
      <div className={styles.section}>
        <Problems sentences={bodyWarningsOf(file).map((each) => each.text)} />
        <Roles file={file} />
        <WholeMap file={file} isModel={isModel} />
      </div>
      {isModel && <ThicknessFields file={file} />}
      <Presets file={file} />
    </>
  );
}

function Roles({ file }: { file: FileSummary }): JSX.Element {
  const { path, rig } = file;
  const { view } = useEditor();
  const { bones } = useFileSettings(path);
  const character = useCharacterIndex();
  const model = useContent((content) => content.cast[character]?.model);
  const picked = useView(({ selectedNode }) => selectedNode);
  const [role, setRole] = useState<Role>('hips');
  const [open, setOpen] = useState(false);
  const assign = useEdit()(text`Change bone map`, (project, to: number | null | undefined) =>
    assignRole(project, file, role, to),
  ).onCommit;

  const node = rig.roles[role];
  const name = say(roleName(role));
  const isInCast = model?.path === path;
  // A motion's skeleton is not drawn, so the character's bone with that role is highlighted.
  const characterNode = model?.rig.roles[role] ?? null;
  const highlight = (selectedNode: number | null): void => view.setState({ selectedNode });
  useEffect(() => {
    if (!open) view.setState({ selectedNode: characterNode });
  }, [view, characterNode, open]);
  useEffect(() => () => view.setState({ selectedNode: null }), [view]);

  const isOffered = isInCast && !open && picked !== null && picked !== node;
  return (
    <>
      <BodyDiagram
        rig={rig}
        corrections={bones}
        role={role}
        onSelect={(next) => {
          setRole(next);
          highlight(model?.rig.roles[next] ?? null);
        }}
        onOpen={() => setOpen(true)}
        onClear={() => node !== undefined && assign(null)}
      />
      <DiagramLegend />
      <div className={styles.role}>
        <strong title={role}>{name}</strong>
        <Picker
          label={t`Bone for ${name}`}
          value={node}
          choices={() => boneChoices(rig)}
          open={open}
          onOpenChange={setOpen}
          onPick={(to) => to !== node && assign(to)}
          onPoint={(to) => isInCast && highlight(to ?? null)}
        >
          {node === undefined ? <i>{t`Choose a bone`}</i> : nodeName(rig, node)}
        </Picker>
        <IconButton
          icon={X}
          label={t`Unassign`}
          disabled={node === undefined}
          onClick={() => assign(null)}
        />
        <IconButton
          icon={RotateCcw}
          label={t`Reset to the automatic match`}
          disabled={bones?.[role] === undefined}
          onClick={() => assign(undefined)}
        />
      </div>
      {isOffered && rig.bones.includes(picked) && (
        <Button className={styles.wide} onClick={() => assign(picked)}>
          <span>{t`Use the picked bone, ${nodeName(rig, picked)}`}</span>
        </Button>
      )}
    </>
  );
}

function WholeMap({ file, isModel }: { file: FileSummary; isModel: boolean }): JSX.Element {
  const { path, rig } = file;
  const { bones, armSpacing = 0 } = useFileSettings(path);
  const edit = useEdit();
  const matched = roleEntries(rig.roles).length;
  const needed = ROLES.filter((role) => isEssential(role) && rig.roles[role] === undefined);
  const names = listNames(
    needed.map((role) => say(roleName(role))),
    3,
  );
  const advice =
    matched === 0
      ? text`It was not taken for a humanoid, so it shares motions only with its own skeleton.`
      : text`Motions of other skeletons need a bone for: ${names}.`;
  const reset = edit(text`Reset bone map`, (project) =>
    updateFile(project, path, { bones: undefined }),
  );
  return (
    <>
      {isModel && (
        <NumberField
          label={t`Arm spacing`}
          hint={t`Holds the arms away from a wide body, in motions made for other skeletons.`}
          value={armSpacing}
          min={-45}
          max={45}
          digits={1}
          unit="°"
          {...edit(text`Change arm spacing`, (project, degrees: number) =>
            updateFile(project, path, { armSpacing: degrees || undefined }),
          )}
        />
      )}
      <Problems sentences={needed.length > 0 ? [advice] : []} />
      <div className={styles.tally}>
        {t`${matched} of ${ROLES.length} parts have a bone`}
        <Button variant="ghost" disabled={!bones} onClick={() => reset.onCommit(undefined)}>
          {t`Reset all`}
        </Button>
      </div>
    </>
  );
}

/** The bones as a tree, each with the role that it has now. */
function boneChoices(rig: Rig): Choice<number | undefined>[] {
  const roles = new Map(roleEntries(rig.roles).map(([role, node]) => [node, say(roleName(role))]));
  const bones = new Set(rig.bones);
  return rig.order
    .filter((node) => bones.has(node))
    .map((node) => ({
      value: node,
      label: nodeName(rig, node),
      detail: roles.get(node),
      depth: ancestors(rig, node).filter((above) => bones.has(above)).length,
    }));
}
