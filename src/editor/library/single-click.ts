import type { MouseEvent } from 'react';

/** As a button's `onClickCapture`, makes a double click act once. */
export function ignoreRepeatedClick(event: MouseEvent): void {
  if (event.detail > 1) event.stopPropagation();
}
