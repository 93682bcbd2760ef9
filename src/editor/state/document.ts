import { createStore, type StoreApi } from 'zustand';
import { InputError, type Warning } from '../../base/problem';
import type { Text } from '../../base/text';
import { checkEdit } from '../../project/check-edit';
import type { Project } from '../../project/schema';

/** The project before or after one gesture, under the gesture's name. */
export interface UndoStep {
  label: Text;
  project: Project;
}

/** The state that is saved and undoable. */
export interface DocumentState {
  /** What is shown and played: `committed`, or a drag's preview of its result. */
  project: Project;
  /** The project as the last finished gesture left it. This is what is saved. */
  committed: Project;
  past: UndoStep[];
  future: UndoStep[];
  /**
   * Makes one undo step. Without `next`, it commits the preview. No change makes no step.
   * An edit is discarded if it could be saved but never opened again, as when it passes a limit.
   * Only then is the result false.
   */
  commit(label: Text, next?: Project): boolean;
  /** Shows a drag's result so far. Compute each preview afresh from `committed`. */
  preview(next: Project): void;
  /** Drops the preview, as Escape does. */
  discard(): void;
  undo(): void;
  redo(): void;
  /** Changes the name in every step too, so that no Undo brings back the old one. */
  renameThroughout(name: string): void;
  /** Shows another project, with no history. */
  reset(project: Project): void;
}

export type DocumentStore = StoreApi<DocumentState>;

const MOST_STEPS = 500;

export function createDocumentStore(
  initial: Project,
  onRefusal: (label: Text, problem: Warning) => void,
): DocumentStore {
  const showing = (project: Project): Pick<DocumentState, 'project' | 'committed'> => ({
    project,
    committed: project,
  });
  return createStore<DocumentState>()((set, get) => ({
    ...showing(initial),
    past: [],
    future: [],
    commit(label, next = get().project) {
      const { committed, past, discard } = get();
      const problem = next === committed ? undefined : problemWith(committed, next);
      if (problem || next === committed) discard();
      else {
        const steps = [...past, { label, project: committed }].slice(-MOST_STEPS);
        set({ ...showing(next), past: steps, future: [] });
      }
      if (problem) onRefusal(label, problem);
      return !problem;
    },
    preview: (project) => set({ project }),
    discard: () => set({ project: get().committed }),
    undo() {
      const { committed, past, future } = get();
      const step = past.at(-1);
      if (!step) return;
      const redo = { label: step.label, project: committed };
      set({ ...showing(step.project), past: past.slice(0, -1), future: [...future, redo] });
    },
    redo() {
      const { committed, past, future } = get();
      const step = future.at(-1);
      if (!step) return;
      const undo = { label: step.label, project: committed };
      set({ ...showing(step.project), past: [...past, undo], future: future.slice(0, -1) });
    },
    renameThroughout(name) {
      const { committed, past, future } = get();
      const renamed = (step: UndoStep): UndoStep =>
        step.project.name === committed.name
          ? { ...step, project: { ...step.project, name } }
          : step;
      set({
        ...showing({ ...committed, name }),
        past: past.map(renamed),
        future: future.map(renamed),
      });
    },
    reset: (project) => set({ ...showing(project), past: [], future: [] }),
  }));
}

/** Whether a change of the store was an undo or a redo. */
export function isUndoOrRedo({ committed }: DocumentState, before: DocumentState): boolean {
  return [before.past, before.future].some((steps) => steps.at(-1)?.project === committed);
}

function problemWith(before: Project, after: Project): Warning | undefined {
  try {
    checkEdit(before, after);
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error.problem;
    throw error;
  }
}
