import { type ReactNode, useEffect, useRef } from 'react';
import type { EditHandlers } from './use-edit';

interface Props extends Required<EditHandlers<number>> {
  id: string;
  className: string;
  /** From 0 to 1. */
  value: number;
}

/** The browser's own slider, in steps of 1%. A drag previews, and its release commits. */
export function Slider({ value, onPreview, onCommit, onCancel, ...rest }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    // React's `onChange` is the input event, and it has none for the release.
    const slider = input.current;
    const commit = (): void => onCommit(Number(slider?.value) / 100);
    slider?.addEventListener('change', commit);
    return () => slider?.removeEventListener('change', commit);
  }, [onCommit]);
  return (
    <input
      {...rest}
      ref={input}
      type="range"
      value={Math.round(100 * value)}
      onChange={({ target }) => onPreview(target.valueAsNumber / 100)}
      // A drag that ends where it began sends no change.
      onPointerUp={() => setTimeout(onCancel)}
      onPointerCancel={onCancel}
    />
  );
}
