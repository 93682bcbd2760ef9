import type { Virtualizer } from '@tanstack/react-virtual';
import { type FocusEvent, type KeyboardEvent, useState } from 'react';
import { flushSync } from 'react-dom';
import { clamp } from '../../rig/math';
import { LIST_STEPS } from '../ui/list-steps';
import type { LibraryItem } from './rows';

export interface RowKeys {
  /** The one row that Tab stops at, or -1. It has to stay rendered when it is scrolled away. */
  current: number;
  onFocus(event: FocusEvent): void;
  onKeyDown(event: KeyboardEvent, list: Virtualizer<HTMLDivElement, Element>): void;
}

/** Moves the focus through the library by the arrow keys. Each row's item has a `data-index`. */
export function useRowKeys(rows: readonly LibraryItem[]): RowKeys {
  const [wanted, setWanted] = useState(0);
  const stops = rows.flatMap(({ kind }, index) => (kind === 'heading' ? [] : [index]));
  const current = stops.find((index) => index >= wanted) ?? stops.at(-1) ?? -1;
  return {
    current,
    onFocus({ target }) {
      const item = target.closest<HTMLElement>('[data-index]');
      if (item) setWanted(Number(item.dataset.index));
    },
    onKeyDown(event, list) {
      const step = LIST_STEPS[event.key];
      const { target, currentTarget } = event;
      if (!step || !(target instanceof HTMLButtonElement) || !currentTarget.contains(target))
        return;
      event.preventDefault();
      const next = stops[clamp(stops.indexOf(current) + step, 0, stops.length - 1)];
      flushSync(() => setWanted(next));
      list.scrollToIndex(next);
      currentTarget.querySelector<HTMLElement>(`[data-index="${next}"] button`)?.focus();
    },
  };
}
