import { lazy, type ReactNode, Suspense } from 'react';
import { t } from '../locale/language';
import { useDocument, useView } from '../state/editor';
import { layerOfSelection, useCharacter } from '../state/selection';
import { Deferred } from '../ui/Deferred';
import { Panel } from '../ui/Panel';
import { FileInspector } from './FileInspector';
import { ProjectInspector } from './ProjectInspector';

const FacePanel = lazy(() => import('./face/FacePanel'));
const TimelineInspector = lazy(() => import('./TimelineInspector'));
const StageInspector = lazy(() => import('./stage/StageInspector'));

/** The settings of whatever is selected. */
export function Inspector(): ReactNode {
  const character = useCharacter();
  const selection = useView((view) => view.selection);
  const layer = useDocument(({ project }) => layerOfSelection(project, character, selection));
  if (
    layer ||
    selection.kind === 'media' ||
    selection.kind === 'range' ||
    selection.kind === 'timed'
  ) {
    return (
      <Suspense fallback={<Panel title={t`Inspector`}>{null}</Panel>}>
        <TimelineInspector layer={layer} />
      </Suspense>
    );
  }
  if (selection.kind === 'face') {
    return (
      <Suspense fallback={<Panel title={t`Inspector`}>{null}</Panel>}>
        <FacePanel />
      </Suspense>
    );
  }
  if (selection.kind === 'stage' || selection.kind === 'scenery') {
    return (
      <Panel title={t`Inspector`}>
        <Suspense>
          <Deferred>
            <StageInspector index={selection.kind === 'scenery' ? selection.index : -1} />
          </Deferred>
        </Suspense>
      </Panel>
    );
  }
  return (
    <Panel title={t`Inspector`}>
      {selection.kind === 'file' ? (
        <FileInspector path={selection.path} />
      ) : (
        <Deferred>
          <ProjectInspector />
        </Deferred>
      )}
    </Panel>
  );
}
