import { Music } from 'lucide-react';
import type { ReactNode } from 'react';
import { baseName } from '../../base/paths';
import { type Sound, soundSeconds } from '../../media/sound/sound';
import { runAction } from '../actions/status';
import { say, t } from '../language';
import { useEditor } from '../state/editor';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { addToLane } from './add';

/** What the inspector shows of a sound that is selected in the library. */
export function SoundFile({ path, sound }: { path: string; sound: Sound }): ReactNode {
  const editor = useEditor();
  const add = addToLane('sounds', path);
  const seconds = soundSeconds(sound).toFixed(2);
  const action = <Button onClick={() => runAction(editor, add)}>{say(add.label)}</Button>;
  return (
    <EmptyState icon={Music} title={baseName(path)} action={action}>
      {sound.channels.length > 1 ? t`${seconds} s, stereo` : t`${seconds} s, mono`}
    </EmptyState>
  );
}
