import { Download, Trash2 } from 'lucide-react';
import { type JSX, useMemo, useState, useSyncExternalStore } from 'react';
import { stem } from '../../../base/paths';
import { text } from '../../../base/text';
import { createPreset, type Preset, presetFits, presetJson } from '../../../project/preset';
import type { FileSummary } from '../../../runtime/summary';
import { deletePreset, listPresets, storedPresets, watchPresets } from '../../../storage/presets';
import { FieldGroup } from '../../fields/FieldGroup';
import { t } from '../../locale/language';
import { download, fileStem } from '../../session/download';
import { useDocument, useEditor } from '../../state/editor';
import { useFileSettings } from '../../state/edits/file-settings';
import { applyPreset, keepPreset, withPreset } from '../../state/edits/presets';
import { notify, reportFailure } from '../../state/notices';
import { Button } from '../../ui/Button';
import { IconButton } from '../../ui/IconButton';
import styles from './Mapping.module.css';

/** Saves the file's bone map, arm spacing and face table for other files, and lists those saved. */
export function Presets({ file }: { file: FileSummary }): JSX.Element {
  const editor = useEditor();
  const settings = useFileSettings(file.path);
  const stored = useSyncExternalStore(watchPresets, storedPresets);
  const presets = useMemo(() => listPresets(stored), [stored]);
  const [typed, setTyped] = useState('');
  const name = typed.trim() || stem(file.path);
  return (
    <FieldGroup title={t`Presets`}>
      <form
        className={styles.save}
        onSubmit={(event) => {
          event.preventDefault();
          keepPreset(editor, createPreset(name, file.rig, settings));
          setTyped('');
        }}
      >
        <input
          aria-label={t`Preset name`}
          placeholder={stem(file.path)}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <Button type="submit" disabled={Object.keys(file.rig.roles).length === 0}>
          {presets.some((preset) => preset.name === name) ? t`Update preset` : t`Save preset`}
        </Button>
      </form>
      <ul>
        {presets.map((preset) => (
          <PresetRow key={preset.name} preset={preset} file={file} />
        ))}
      </ul>
      <p className={styles.advice}>
        {t`A preset is offered whenever a file with its skeleton arrives. Drop a .bonemap.json file to add one.`}
      </p>
    </FieldGroup>
  );
}

function PresetRow({ preset, file }: { preset: Preset; file: FileSummary }): JSX.Element {
  const editor = useEditor();
  const { name } = preset;
  const fits = presetFits(preset, file.rig);
  const project = useDocument(({ committed }) => committed);
  const save = (): void =>
    download(
      `${fileStem(name)}.bonemap.json`,
      new Blob([presetJson(preset)], { type: 'application/json' }),
    );
  const remove = (): void => {
    try {
      deletePreset(name);
      const offer = { label: text`Restore`, run: () => keepPreset(editor, preset) };
      notify(editor, text`The bone map "${name}" was deleted.`, { offer, outlivesUndo: true });
    } catch (error) {
      reportFailure(editor, error);
    }
  };
  return (
    <li className={styles.preset}>
      <span title={name}>{name}</span>
      {fits && withPreset(project, file, preset) !== project ? (
        <Button aria-label={t`Apply ${name}`} onClick={() => applyPreset(editor, preset, [file])}>
          {t`Apply`}
        </Button>
      ) : (
        <small>{fits ? t`In use` : t`Another skeleton`}</small>
      )}
      <IconButton icon={Download} label={t`Download ${name}`} onClick={save} />
      <IconButton icon={Trash2} label={t`Delete ${name}`} onClick={remove} />
    </li>
  );
}
