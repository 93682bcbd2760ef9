import { CircleAlert, CircleCheck, TriangleAlert } from 'lucide-react';
import { type JSX, useState } from 'react';
import { EXPORT_FORMATS } from '../../bake/formats';
import type { Warning } from '../../core/problem';
import { frameTimes } from '../../core/time';
import { Cancelled } from '../../workers/client';
import { say, t } from '../language';
import { fileStem } from '../session/download';
import { useContent, useDocument, useEditor, useSession } from '../state/editor';
import { notify, problemOf } from '../state/notices';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Progress } from '../ui/Progress';
import styles from './ExportDialog.module.css';
import { ExportFields, type ExportSettings } from './ExportFields';
import { type Exported, exportedText, exportProject } from './export-project';

type Phase =
  | { is: 'choosing' | 'working' }
  | { is: 'failed'; problem: Warning }
  | { is: 'done'; exported: Exported };

export function ExportDialog({ onClose }: { onClose(): void }): JSX.Element {
  const editor = useEditor();
  const project = useDocument(({ committed }) => committed);
  const seconds = useContent(({ durationSeconds }) => durationSeconds);
  const job = useSession((session) => session.job);
  const [phase, setPhase] = useState<Phase>({ is: 'choosing' });
  const [settings, setSettings] = useState<ExportSettings>(() => {
    const format = editor.preferences.getState().exportFormat;
    const name = fileStem(project.name);
    return { format: format in EXPORT_FORMATS ? format : 'glb', name, fps: project.fps };
  });
  const working = phase.is === 'working';

  async function run(): Promise<void> {
    setPhase({ is: 'working' });
    editor.preferences.setState({ exportFormat: settings.format });
    try {
      const exported = await exportProject(editor, settings);
      if (exported.warnings.length > 0) return setPhase({ is: 'done', exported });
      notify(editor, exportedText(exported));
      onClose();
    } catch (error) {
      if (error instanceof Cancelled) setPhase({ is: 'choosing' });
      else setPhase({ is: 'failed', problem: problemOf(error) });
    }
  }

  const frames = frameTimes(seconds, settings.fps).length;
  const footer = working ? (
    <>
      <Progress label={job ? say(job.label) : t`Exporting…`} share={job?.share} />
      <Button onClick={editor.worker.cancel}>{t`Cancel`}</Button>
    </>
  ) : (
    <>
      <span className={styles.extent}>{t`${seconds.toFixed(2)} s, ${frames} frames`}</span>
      <Button onClick={onClose}>{phase.is === 'done' ? t`Done` : t`Cancel`}</Button>
      <Button variant="primary" onClick={run}>
        {t`Export ${EXPORT_FORMATS[settings.format].label}`}
      </Button>
    </>
  );
  return (
    <Dialog
      title={t`Export`}
      width={480}
      footer={footer}
      onClose={working ? editor.worker.cancel : onClose}
    >
      <fieldset className={styles.fields} disabled={working}>
        <ExportFields settings={settings} onChange={setSettings} />
      </fieldset>
      {phase.is === 'failed' && (
        <div role="alert" className={styles.outcome}>
          <CircleAlert size={14} color="var(--danger)" aria-hidden />
          <Sentence problem={phase.problem} />
        </div>
      )}
      {phase.is === 'done' && <Report exported={phase.exported} />}
    </Dialog>
  );
}

function Report({ exported }: { exported: Exported }): JSX.Element {
  const distinct = new Map(exported.warnings.map((each) => [`${each.file} ${each.message}`, each]));
  return (
    <div role="status" className={styles.outcome}>
      <CircleCheck size={14} color="var(--good)" aria-hidden />
      <p>{say(exportedText(exported))}</p>
      {[...distinct].flatMap(([key, problem]) => [
        <TriangleAlert key={`! ${key}`} size={14} color="var(--caution)" aria-hidden />,
        <Sentence key={key} problem={problem} />,
      ])}
    </div>
  );
}

function Sentence({ problem: { file, text } }: { problem: Warning }): JSX.Element {
  return (
    <p>
      {file && <strong>{file} </strong>}
      {say(text)}
    </p>
  );
}
