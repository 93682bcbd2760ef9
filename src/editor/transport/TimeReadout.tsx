import { type ReactNode, useRef } from 'react';
import { isComposing } from '../actions/keys';
import { toggleSeconds } from '../actions/playback';
import { leaveField } from '../fields/use-draft';
import { say, t } from '../locale/language';
import { parseNumber } from '../locale/numbers';
import { useContent, useEditor } from '../state/editor';
import { seek, usePlayhead } from '../state/playhead';
import { formatClock, useTimeUnit } from '../state/time-unit';
import { Tip } from '../ui/Tip';
import styles from './TransportBar.module.css';

/** The playhead's time, which can be typed over, beside the project's length and the unit. */
export function TimeReadout(): ReactNode {
  const editor = useEditor();
  const unit = useTimeUnit();
  const durationSeconds = useContent((content) => content.durationSeconds);
  const input = useRef<HTMLInputElement>(null);
  const typed = useRef<string | null>(null);
  const inFrames = unit.name === 'frames';

  function show(time: number): void {
    const shown = formatClock(unit, time);
    if (input.current && typed.current === null && input.current.value !== shown) {
      input.current.value = shown;
    }
  }
  usePlayhead(show);

  function accept(): void {
    const number = parseNumber(typed.current ?? '');
    typed.current = null;
    if (number !== null) seek(editor, number / unit.perSecond);
    show(editor.transport.getState().time);
  }

  return (
    <div className={styles.readout}>
      <input
        ref={input}
        aria-label={inFrames ? t`Current frame` : t`Current time in seconds`}
        inputMode="decimal"
        autoComplete="off"
        onFocus={(event) => {
          editor.transport.setState({ playing: false });
          event.target.select();
        }}
        onChange={(event) => {
          typed.current = event.target.value;
        }}
        onBlur={accept}
        onKeyDown={(event) => {
          if (isComposing(event.nativeEvent)) return;
          if (event.key === 'Escape') typed.current = null;
          if (event.key !== 'Escape' && event.key !== 'Enter') return;
          event.preventDefault();
          leaveField(event.currentTarget);
        }}
      />
      <span>/ {formatClock(unit, durationSeconds)}</span>
      <Tip label={inFrames ? say(toggleSeconds.label) : t`Show time in frames`} hint="T">
        <button type="button" onClick={() => toggleSeconds.run(editor)}>
          {inFrames ? t`frames` : t`seconds`}
        </button>
      </Tip>
    </div>
  );
}
