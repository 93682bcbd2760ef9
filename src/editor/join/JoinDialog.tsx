import { Dialog } from 'radix-ui';
import { type JSX, useEffect, useState } from 'react';
import { text } from '../../base/text';
import { applyJoin } from '../../project/edits/apply-join';
import type { JoinOption, JoinOptions } from '../../project/edits/smart-join';
import type { Project } from '../../project/schema';
import { selectedJoin } from '../actions/join';
import { say, t } from '../locale/language';
import { formatNumber } from '../locale/numbers';
import { type Editor, useEditor } from '../state/editor';
import { lengthsOf, withNumbersMeeting } from '../state/edits/retime';
import { problemOf } from '../state/notices';
import { formatTimeWithUnit, useTimeUnit } from '../state/time-unit';
import { Button } from '../ui/Button';
import styles from './Join.module.css';

/** A preview plays this much on either side of the window. */
const AROUND_SECONDS = 0.8;

/** Offers the best joins into the selected window. It leaves the viewport clear, to play each one. */
export default function JoinDialog({ onClose }: { onClose(): void }): JSX.Element {
  const editor = useEditor();
  const [found, setFound] = useState<JoinOptions>();
  const [index, setIndex] = useState(0);
  const options = found && 'options' in found ? found.options : [];
  const chosen = options.at(index);

  useEffect(() => {
    let isOpen = true;
    search(editor).then((result) => isOpen && setFound(result));
    return () => {
      isOpen = false;
    };
  }, [editor]);
  useEffect(() => chosen && preview(editor, chosen), [editor, chosen]);

  function apply(): void {
    if (chosen) editor.document.getState().commit(text`Smart join`, joined(editor, chosen));
    onClose();
  }

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Content className={styles.dialog} onInteractOutside={(e) => e.preventDefault()}>
          <Dialog.Title>{t`Smart join`}</Dialog.Title>
          <Dialog.Description role="status">
            {!found && t`Looking for the frames where the two strips agree…`}
            {found && 'refusal' in found && say(found.refusal)}
            {chosen && t`Choose a join to watch it. Each trims the strips to put them in step.`}
          </Dialog.Description>
          <form action={apply}>
            <div role="radiogroup" aria-label={t`Joins`} hidden={!chosen}>
              {options.map((option, i) => (
                <Choice key={i} rank={i} option={option} checked={i === index} onPick={setIndex} />
              ))}
            </div>
            <footer>
              <Button onClick={onClose}>{t`Cancel`}</Button>
              <Button variant="primary" type="submit" disabled={!chosen}>{t`Apply`}</Button>
            </footer>
          </form>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

interface ChoiceProps {
  option: JoinOption;
  rank: number;
  checked: boolean;
  onPick(rank: number): void;
}

function Choice({ option, rank, checked, onPick }: ChoiceProps): JSX.Element {
  const unit = useTimeUnit();
  const { a, b, window, slideMetres, acceleration } = option;
  const [cm, times] = [100 * slideMetres, acceleration].map((figure) => formatNumber(figure, 1));
  const [from, to] = [window.start, window.end].map((time) => formatTimeWithUnit(unit, time));
  return (
    <label className={styles.choice}>
      <input
        ref={rank === 0 ? focus : undefined}
        type="radio"
        name="join"
        checked={checked}
        onChange={() => onPick(rank)}
      />
      <b>{t`${from} to ${to}`}</b>
      {rank === 0 && <em>{t`Best`}</em>}
      <small>
        {a.settings.plantFeet && b.settings.plantFeet
          ? t`Planting takes out ${cm} cm of slide. Joints accelerate up to ${times} times as hard as in the clips.`
          : t`Planting both strips would add a fault, so the feet may slide by up to ${cm} cm.`}
      </small>
    </label>
  );
}

function focus(input: HTMLInputElement | null): void {
  input?.focus();
}

async function search(editor: Editor): Promise<JoinOptions> {
  const id = selectedJoin(editor) ?? -1;
  try {
    return await editor.worker.run(text`Looking for the best joins…`, async (engine) => {
      await engine.setFiles(editor.session.getState().files);
      return engine.adviseJoin(editor.document.getState().committed, id);
    });
  } catch (error) {
    return { refusal: problemOf(error).text };
  }
}

function joined(editor: Editor, option: JoinOption): Project {
  const { committed } = editor.document.getState();
  return withNumbersMeeting(editor, applyJoin(committed, option, lengthsOf(editor)));
}

/** Plays a join without committing it, until the returned function is called. */
function preview(editor: Editor, option: JoinOption): () => void {
  const { document, transport } = editor;
  const { range, playing } = transport.getState();
  const start = Math.max(0, option.window.start - AROUND_SECONDS);
  const end = option.window.end + AROUND_SECONDS;
  document.getState().preview(joined(editor, option));
  transport.setState({ range: { start, end }, time: start, playing: true });
  return () => {
    document.getState().discard();
    transport.setState({ range, playing, time: option.window.start });
  };
}
