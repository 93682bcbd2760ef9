import { type JSX, useState } from 'react';
import type { Warning } from '../../base/problem';
import { Cancelled } from '../../workers/client';
import { say, t } from '../locale/language';
import { fileStem } from '../session/download';
import { type Editor, useContent, useEditor, useSession } from '../state/editor';
import { problemOf } from '../state/notices';
import { selectedRange } from '../state/selection';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Progress } from '../ui/Progress';
import styles from './ExportDialog.module.css';
import { Failure, Report } from './Outcome';
import { PresetField } from './PresetField';
import {
  type ExportSettings,
  loadExportSettings,
  type SharedSettings,
  type StoredSettings,
  saveExportSettings,
  settingsOf,
  withPreset,
  withSettings,
} from './settings';
import type { Exported } from './target';
import { EXPORT_TARGETS } from './targets';

type Phase =
  | { is: 'choosing' }
  | { is: 'working'; cancel(): void }
  | { is: 'failed'; problem: Warning }
  | { is: 'done'; exported: Exported };

const TARGET_IDS = EXPORT_TARGETS.map(({ id }) => id);

export default function ExportDialog({ onClose }: { onClose(): void }): JSX.Element {
  const editor = useEditor();
  const job = useSession((session) => session.job);
  // Renders again when the duration loads, to update the footer.
  useContent(({ durationSeconds }) => durationSeconds);
  const settled = useContent((content) => content.settled);
  const [phase, setPhase] = useState<Phase>({ is: 'choosing' });
  const [shared, setShared] = useState(() => sharedSettings(editor));
  const [stored, setStored] = useState(() =>
    loadExportSettings(editor.session.getState().id, TARGET_IDS),
  );
  const target = EXPORT_TARGETS.find(({ id }) => id === stored.target) ?? EXPORT_TARGETS[0];
  const settings: ExportSettings = { ...settingsOf(stored), ...shared };

  function store(next: StoredSettings): void {
    setStored(next);
    saveExportSettings(next);
    setPhase({ is: 'choosing' });
  }

  function change(changes: Partial<ExportSettings>): void {
    const { name, extent, throughCameras, ...own } = { ...settings, ...changes };
    setShared({ name, extent, throughCameras });
    store(withSettings(stored, own));
  }

  async function run(): Promise<void> {
    const stopper = new AbortController();
    setPhase({ is: 'working', cancel: () => stopper.abort() });
    try {
      setPhase({ is: 'done', exported: await target.run(editor, settings, stopper.signal) });
    } catch (error) {
      if (stopper.signal.aborted || error instanceof Cancelled) setPhase({ is: 'choosing' });
      else setPhase({ is: 'failed', problem: problemOf(error) });
    }
  }

  const working = phase.is === 'working';
  const leave = working ? phase.cancel : onClose;
  const extent = target.extent(editor, settings);
  const canRun = !working && (extent !== null || !settled);
  const whyEmpty = settled ? t`The timeline has nothing to export in this format.` : t`Loading…`;
  const footer = (
    <>
      {working ? (
        <Progress label={job ? say(job.label) : t`Exporting…`} share={job?.share} />
      ) : (
        <span className={styles.extent}>{extent ? say(extent) : whyEmpty}</span>
      )}
      <Button onClick={leave}>{phase.is === 'done' ? t`Done` : t`Cancel`}</Button>
      {/* It keeps its place and the focus, so that pressing it again never reaches Cancel. */}
      <Button
        variant="primary"
        aria-disabled={!canRun}
        onClick={({ detail }) => canRun && detail < 2 && run()}
      >
        {t`Export ${say(target.label)}`}
      </Button>
    </>
  );
  return (
    <Dialog title={t`Export`} width={900} footer={footer} isWorking={working} onClose={leave}>
      <div className={styles.sheet}>
        <fieldset className={styles.columns} disabled={working}>
          <div role="radiogroup" aria-label={t`Format`} className={styles.formats}>
            {EXPORT_TARGETS.map(({ id, label, description }) => (
              <label key={id} className={styles.format}>
                <input
                  type="radio"
                  name="format"
                  checked={id === target.id}
                  onChange={() => store({ ...stored, target: id })}
                />
                <strong>{say(label)}</strong>
                <span>{say(description)}</span>
              </label>
            ))}
          </div>
          <div className={styles.fields}>
            <PresetField
              target={target.id}
              value={settings.preset}
              onCommit={(preset) => store(withPreset(stored, preset))}
            />
            <target.Fields key={target.id} settings={settings} onChange={change} />
          </div>
        </fieldset>
        {phase.is === 'failed' && <Failure problem={phase.problem} />}
        {phase.is === 'done' && <Report exported={phase.exported} />}
      </div>
    </Dialog>
  );
}

/** It offers the selected set of clips or range, or else all that are named, or else the whole timeline. */
function sharedSettings(editor: Editor): SharedSettings {
  const { name, ranges } = editor.document.getState().committed;
  const only = selectedRange(editor) ?? (ranges.length === 1 ? 0 : undefined);
  const { selection } = editor.view.getState();
  const whole = ranges.length > 1 ? 'ranges' : 'timeline';
  const wide = only === undefined ? whole : (`${only}` as const);
  return {
    name: fileStem(name),
    extent: selection.kind === 'file' && selection.clips ? 'clips' : wide,
    throughCameras: editor.preferences.getState().lookThroughCameras,
  };
}
