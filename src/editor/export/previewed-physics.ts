import type { Recording } from '../../physics/recording';
import type { RemoteRun } from '../../workers/physics-client';
import type { Editor } from '../state/editor';

/** The preview's exact run of a character, so that an export need not simulate the same again. */
export function previewedPhysics({ physics, content }: Editor, character: number): Recording {
  // Another model or other chains get another preview, whose inputs may well be the same.
  const preview = physics.getState().previews[character];

  /** A run that shares the worker with others is not waited for: the export is quicker by itself. */
  function runReaching(count: number): RemoteRun | undefined {
    const runs = physics.getState().previews.map((each) => each?.exact);
    const run = preview?.exact;
    if (!run || !content.getState().settled) return undefined;
    const isAlone = runs.every((other) => !other || other === run);
    return run.count >= count || (isAlone && run.wanted >= count) ? run : undefined;
  }

  return (first, count) =>
    new Promise((resolve) => {
      const check = (): void => {
        const run = runReaching(count);
        if (run && run.count <= first) return;
        for (const stop of stops) stop();
        resolve(run?.copy(first, count));
      };
      const stops = [physics.subscribe(check), content.subscribe(check)];
      check();
    });
}
