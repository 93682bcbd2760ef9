import { type ReactNode, useDeferredValue } from 'react';

/** Mounts its children just after what is around it, in slices, so that no task does both. */
export function Deferred({ children }: { children: ReactNode }): ReactNode {
  return useDeferredValue(true, false) && children;
}
