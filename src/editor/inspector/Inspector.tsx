import { lazy, type ReactNode, Suspense, useEffect } from 'react';
import { t } from '../language';
import { useDocument, useView } from '../state/editor';
import { layerOfSelection, useCharacter } from '../timeline/selection';
import { Panel } from '../ui/Panel';
import { FileInspector } from './FileInspector';
import { ProjectInspector } from './ProjectInspector';

const load = () => import('./TimelineInspector');
const TimelineInspector = lazy(load);

/** The settings of whatever is selected. */
export function Inspector(): ReactNode {
  const character = useCharacter();
  const selection = useView((view) => view.selection);
  const layer = useDocument(({ project }) => layerOfSelection(project, character, selection));
  useEffect(() => {
    // Fetched at the first sign of the user, so that it is there by the first selection.
    const listening = new AbortController();
    const fetchEarly = (): void => void load().catch(() => undefined);
    for (const event of ['pointermove', 'keydown'])
      addEventListener(event, fetchEarly, { once: true, signal: listening.signal });
    return () => listening.abort();
  }, []);
  if (layer || selection.kind === 'media' || selection.kind === 'range') {
    return (
      <Suspense fallback={<Panel title={t`Inspector`}>{null}</Panel>}>
        <TimelineInspector layer={layer} />
      </Suspense>
    );
  }
  return (
    <Panel title={t`Inspector`}>
      {selection.kind === 'file' ? <FileInspector path={selection.path} /> : <ProjectInspector />}
    </Panel>
  );
}
