import { useEffect, useState } from 'react';
import type { Warning } from '../../../base/problem';
import type { FitReport } from '../../../bind/options';
import { playedBy } from '../../../project/cues/played';
import { fileRequest, requestKey } from '../../../runtime/request';
import type { FileSummary } from '../../../runtime/summary';
import { Cancelled } from '../../../workers/client';
import type { Fit } from '../../state/content';
import { useContent, useDocument, useEditor } from '../../state/editor';
import { bindToCharacter } from '../../state/jobs';
import { problemOf } from '../../state/notices';
import { useCharacter, useCharacterIndex } from '../../state/selection';

/** Several fit reports, merged. */
export interface FitSummary extends Omit<FitReport, 'route'> {
  routes: FitReport['route'][];
}

/**
 * How a file's clips fit the character: those on the timeline, or if none is, its first. For the
 * character's own file, it is how all the clips on the timeline fit it.
 */
export function useFits(file: FileSummary): FitSummary {
  const editor = useEditor();
  const index = useCharacterIndex();
  const { layers, model } = useCharacter();
  const member = useContent((content) => content.cast[index]);
  const played = playedBy(layers)
    .filter((strip) => file.path === model || strip.file === file.path)
    .flatMap(({ id }) => member?.fits.get(id) ?? []);

  const [trial, setTrial] = useState<Fit>();
  const rig = member?.model.rig;
  const isUntried = played.length === 0 && file.path !== model && file.clips.length > 0;
  // A face table or an arm spacing changes the fit, but neither the file's summary nor the rig.
  const corrections = useDocument(({ committed }) =>
    [model, file.path].map((path) => requestKey(fileRequest(committed, path))).join(),
  );
  const trialKey = isUntried ? corrections : undefined;
  useEffect(() => {
    if (trialKey === undefined || !rig) return;
    let isCurrent = true;
    bindToCharacter(editor, { file: file.path, clip: file.clips[0].name }, { fitBody: false })
      .then(
        ({ report }): Fit => ({ report }),
        (error) => (error instanceof Cancelled ? undefined : { problem: problemOf(error) }),
      )
      .then((fit) => isCurrent && setTrial(fit));
    return () => {
      isCurrent = false;
    };
  }, [editor, file, rig, trialKey]);
  return merge(isUntried && trial ? [trial] : played);
}

function merge(fits: Fit[]): FitSummary {
  const reports = fits.flatMap((fit) => ('report' in fit ? [fit.report] : []));
  const all = <T>(pick: (report: FitReport) => T | T[]): T[] => [...new Set(reports.flatMap(pick))];
  const problems: Warning[] = fits.flatMap((fit) => ('problem' in fit ? [fit.problem] : []));
  return {
    routes: all(({ route }) => route),
    unmatchedBones: all(({ unmatchedBones }) => unmatchedBones),
    unmatchedMorphs: all(({ unmatchedMorphs }) => unmatchedMorphs),
    warnings: [...problems, ...all(({ warnings }) => warnings)],
  };
}
