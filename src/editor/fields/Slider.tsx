import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import type { EditHandlers } from './use-edit';

interface Props extends Required<EditHandlers<number>> {
  id: string;
  className: string;
  /** From 0 to 1. */
  value: number;
}

/** The browser's own slider, in steps of 1%. A drag previews, its release commits, and Escape discards it. */
export function Slider({ value, onPreview, onCommit, onCancel, ...rest }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const drag = useRef<'none' | 'moving' | 'escaped'>('none');
  useEffect(() => {
    // React's `onChange` is the input event, and it has none for the release.
    const slider = input.current;
    const commit = (): void => {
      if (drag.current !== 'escaped') onCommit(Number(slider?.value) / 100);
    };
    slider?.addEventListener('change', commit);
    return () => slider?.removeEventListener('change', commit);
  }, [onCommit]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || drag.current !== 'moving') return;
    event.preventDefault();
    drag.current = 'escaped';
    onCancel();
  }
  /** It waits for the change event. A drag that ends where it began sends none. */
  function release(): void {
    setTimeout(() => {
      drag.current = 'none';
      onCancel();
    });
  }
  return (
    <input
      {...rest}
      ref={input}
      type="range"
      value={Math.round(100 * value)}
      onChange={({ target }) => drag.current !== 'escaped' && onPreview(target.valueAsNumber / 100)}
      onKeyDown={onKeyDown}
      onPointerDown={() => {
        drag.current = 'moving';
      }}
      onPointerUp={release}
      onPointerCancel={release}
    />
  );
}
