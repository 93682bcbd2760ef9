import { useEffect, useState } from 'react';
import { LIMITS } from '../../core/limits';
import type { Finding } from '../../core/quality/finding';
import { text } from '../../core/text';
import type { Performer } from '../../runtime/performer';
import { playBulkyClips } from '../../workers/bulk';
import { createWorkerClient } from '../../workers/client';
import { measureScore } from '../../workers/measure';
import { useContent, useDocument, useEditor } from '../state/editor';
import { reportFailure } from '../state/notices';
import { useCharacterIndex } from '../timeline/selection';

/** A run of quick edits is measured once, when it pauses for this long. */
const PAUSE_MILLISECONDS = 250;

const NONE: readonly Finding[] = [];

interface Findings {
  findings: readonly Finding[];
  /** Whether they are of the project as it is now. */
  isFresh: boolean;
  /** Present while measuring waits to be asked for, because the clips are so large. */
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
  const [measured, setMeasured] = useState<{ performer?: Performer; findings: Finding[] }>({
    findings: [],
  });
  const isDragging = useDocument(({ project, committed }) => project !== committed);
  const performer = useContent(({ cast, settled }) =>
    settled && !isDragging ? cast[index]?.performer : undefined,
  );
  const rig = useContent(({ cast }) => cast[index]?.model.rig);
  // A slow loop can end days after the limit, and measuring records every frame.
  const seconds = useContent((content) => Math.min(content.durationSeconds, LIMITS.seconds));

  const [asked, setAsked] = useState<WeakRef<Performer>>();
  const isBulky = performer !== undefined && playBulkyClips(performer.score.layers);
  const waits = isBulky && asked?.deref() !== performer;

  useEffect(() => () => worker.release(), [worker]);
  useEffect(() => {
    if (!performer || waits) return undefined;
    let isWanted = true;
    const measure = async (): Promise<void> => {
      const { score } = performer;
      try {
        const findings = await worker.run(text`Measuring…`, (engine) =>
          measureScore(engine, score, seconds, () => isWanted),
        );
        if (isWanted) setMeasured({ performer, findings });
      } catch (error) {
        reportFailure(editor, error);
      }
      if (isBulky) worker.release();
    };
    const timer = setTimeout(measure, PAUSE_MILLISECONDS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [editor, worker, performer, seconds, isBulky, waits]);

  return {
    // Those of another model would name strips that are not its own, for good if it is missing.
    findings: measured.performer?.rig === rig ? measured.findings : NONE,
    isFresh: Boolean(performer) && measured.performer === performer,
    ask: waits ? () => setAsked(new WeakRef(performer)) : undefined,
  };
}
