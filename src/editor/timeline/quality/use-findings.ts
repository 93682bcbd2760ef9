import { useEffect, useState } from 'react';
import type { Finding } from '../../../analyze/quality/finding';
import { LIMITS } from '../../../base/limits';
import { text } from '../../../base/text';
import type { Evaluator } from '../../../runtime/evaluator';
import { createWorkerClient } from '../../../workers/client';
import { playsLargeClips } from '../../../workers/large-clips';
import { measureCharacter } from '../../../workers/measure';
import { useContent, useDocument, useEditor } from '../../state/editor';
import { reportFailure } from '../../state/notices';
import { useCharacterIndex } from '../../state/selection';

/** A run of quick edits is measured once, when it pauses for this long. */
const PAUSE_MILLISECONDS = 250;

const NONE: readonly Finding[] = [];

interface Findings {
  findings: readonly Finding[];
  /** Whether they are of the project as it is now. */
  isFresh: boolean;
  /** Starts measuring. Present only if the clips are too large to measure automatically. */
  ask?: () => void;
}

/**
 * The findings for the character that the timeline shows. They are measured in a worker of their
 * own, so that loading never waits behind them.
 */
export function useFindings(): Findings {
  const editor = useEditor();
  const index = useCharacterIndex();
  const [worker] = useState(() => createWorkerClient(() => {}));
  const [measured, setMeasured] = useState<{ evaluator?: Evaluator; findings: Finding[] }>({
    findings: [],
  });
  const isDragging = useDocument(({ project, committed }) => project !== committed);
  const evaluator = useContent(({ cast, settled }) =>
    settled && !isDragging ? cast[index]?.evaluator : undefined,
  );
  const rig = useContent(({ cast }) => cast[index]?.model.rig);
  // A slow loop can end days after the limit, and measuring records every frame.
  const seconds = useContent((content) => Math.min(content.durationSeconds, LIMITS.seconds));

  const [asked, setAsked] = useState<WeakRef<Evaluator>>();
  const hasLargeClips = evaluator !== undefined && playsLargeClips(evaluator.compiled.layers);
  const waits = hasLargeClips && asked?.deref() !== evaluator;

  useEffect(() => () => worker.release(), [worker]);
  useEffect(() => {
    if (!evaluator || waits) return undefined;
    let isWanted = true;
    const measure = async (): Promise<void> => {
      const request = {
        project: editor.document.getState().committed,
        files: editor.session.getState().files,
        index,
        compiled: evaluator.compiled,
        durationSeconds: seconds,
      };
      try {
        const findings = await worker.run(text`Measuring…`, (engine) =>
          measureCharacter(engine, request, () => isWanted),
        );
        if (isWanted) setMeasured({ evaluator, findings });
      } catch (error) {
        if (isWanted) reportFailure(editor, error);
      }
      if (hasLargeClips) worker.release();
    };
    const timer = setTimeout(measure, PAUSE_MILLISECONDS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [editor, worker, evaluator, index, seconds, hasLargeClips, waits]);

  return {
    // Hide another model's findings, which would otherwise stay for good if this model is missing.
    findings: measured.evaluator?.rig === rig ? measured.findings : NONE,
    isFresh: Boolean(evaluator) && measured.evaluator === evaluator,
    ask: waits ? () => setAsked(new WeakRef(evaluator)) : undefined,
  };
}
