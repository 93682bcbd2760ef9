import { FileWarning, Music } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { baseName } from '../../base/paths';
import type { Warning } from '../../base/problem';
import { text } from '../../base/text';
import { type Sound, soundSeconds } from '../../media/sound/sound';
import type { FileSummary } from '../../runtime/summary';
import { addToLane, replaceWithFile } from '../actions/library';
import { runAction } from '../actions/status';
import { say, t } from '../locale/language';
import { commitEdit, useContent, useEditor, useSession } from '../state/editor';
import { resetFile, useFileSettings } from '../state/edits/file-settings';
import { ActionTextButton } from '../ui/ActionTextButton';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';

const FilePages = lazy(() => import('./mapping/FilePages'));

/** What a file holds and how it is matched to others, or why it cannot be used. */
export function FileInspector({ path }: { path: string }): ReactNode {
  const file: FileSummary | undefined = useContent((content) => content.files[path]);
  const problem: Warning | undefined = useContent((content) => content.problems[path]);
  const sound = useContent((content) => content.sounds[path]);
  if (sound) return <SoundFile path={path} sound={sound} />;
  if (problem) return <Unusable path={path} problem={problem} />;
  if (!file)
    return <EmptyState>{t`Select a file in the library to see what it holds.`}</EmptyState>;
  return (
    <Suspense>
      <FilePages key={path} file={file} />
    </Suspense>
  );
}

function Unusable({ path, problem }: { path: string; problem: Warning }): ReactNode {
  const editor = useEditor();
  const isPresent = useSession(({ files }) => files.has(path));
  const isCorrected = Object.keys(useFileSettings(path)).some((key) => key !== 'clipNames');
  const reset = (): void => {
    commitEdit(editor, text`Reset import settings`, (project) => resetFile(project, path));
  };
  const action =
    isPresent && isCorrected ? (
      <Button onClick={reset}>{t`Reset its import settings`}</Button>
    ) : (
      <Button onClick={() => runAction(editor, replaceWithFile(path))}>{t`Locate…`}</Button>
    );
  return (
    <EmptyState icon={FileWarning} title={baseName(path)} action={action}>
      {say(problem.text)}
    </EmptyState>
  );
}

/** What the inspector shows of a sound that is selected in the library. */
function SoundFile({ path, sound }: { path: string; sound: Sound }): ReactNode {
  const seconds = soundSeconds(sound).toFixed(2);
  const action = <ActionTextButton action={addToLane('sounds', path)} />;
  return (
    <EmptyState icon={Music} title={baseName(path)} action={action}>
      {sound.channels.length > 1 ? t`${seconds} s, stereo` : t`${seconds} s, mono`}
    </EmptyState>
  );
}
