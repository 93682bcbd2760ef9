import { Tooltip } from 'radix-ui';
import type { JSX } from 'react';
import { Inspector } from '../src/editor/inspector/Inspector';
import { Library } from '../src/editor/library/Library';
import { LiveDock } from '../src/editor/live/LiveDock';
import { useLanguage } from '../src/editor/locale/language';
import { Boundary } from '../src/editor/shell/Boundary';
import { Dialogs } from '../src/editor/shell/Dialogs';
import { DropZone } from '../src/editor/shell/DropZone';
import { FilePickers } from '../src/editor/shell/FilePickers';
import { Notices } from '../src/editor/shell/Notices';
import { SampleBar } from '../src/editor/shell/SampleBar';
import { TopBar } from '../src/editor/shell/TopBar';
import { Workspace } from '../src/editor/shell/Workspace';
import { type Editor, EditorContext } from '../src/editor/state/editor';
import { Timeline } from '../src/editor/timeline/Timeline';
import { TransportBar } from '../src/editor/transport/TransportBar';
import { Viewport } from '../src/editor/viewport/Viewport';

export function App({ editor }: { editor: Editor }): JSX.Element {
  // A new language renders everything again. Panels that memoise text are remounted by key.
  const language = useLanguage();
  return (
    <EditorContext value={editor}>
      <Tooltip.Provider delayDuration={450} disableHoverableContent>
        <Boundary>
          <TopBar />
          <Workspace
            library={<Library key={language} />}
            viewport={<Viewport />}
            notices={
              <>
                <SampleBar />
                <Notices />
              </>
            }
            inspector={<Inspector key={language} />}
            transport={<TransportBar key={language} />}
            timeline={
              <LiveDock key={language}>
                <Timeline />
              </LiveDock>
            }
          />
          <Dialogs />
          <DropZone />
          <FilePickers />
        </Boundary>
      </Tooltip.Provider>
    </EditorContext>
  );
}
