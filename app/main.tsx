import '../src/editor/ui/base.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { openLaunchedFiles } from '../src/editor/actions/import/launched-files';
import { startBodyWarnings } from '../src/editor/inspector/mapping/body-warnings';
import { startAutosave } from '../src/editor/session/autosave';
import { startOffline } from '../src/editor/session/offline';
import { resume } from '../src/editor/session/open';
import { followOtherTabs } from '../src/editor/session/other-tabs';
import { startPhysics } from '../src/editor/session/physics';
import { startPreferences } from '../src/editor/session/preferences';
import { startSync } from '../src/editor/session/sync';
import { startLanguage } from '../src/editor/shell/language';
import { guardPage } from '../src/editor/shell/page-lifecycle';
import { startShortcuts } from '../src/editor/shell/shortcuts';
import { createEditor } from '../src/editor/state/editor';
import { PLACEHOLDER_MODEL } from '../src/editor/state/edits/files';
import { offerSync } from '../src/editor/state/edits/keep-in-step';
import { offerRepeats } from '../src/editor/state/edits/repeat-cycles';
import { startClock } from '../src/editor/transport/clock';
import { startSound } from '../src/editor/transport/sound';
import { keepFocus } from '../src/editor/ui/keep-focus';
import { guardSecondClicks } from '../src/editor/ui/second-click';
import { commitBeforePresses } from '../src/editor/ui/typing';
import { createProject } from '../src/project/create';
import { App } from './App';

const root = document.getElementById('root');
if (!root) throw new Error('The page has no #root element.');

const editor = createEditor(createProject(PLACEHOLDER_MODEL));
startPreferences(editor);
await startLanguage(editor);
const autosave = startAutosave(editor);
guardPage(editor, autosave);
await resume(editor);
startBodyWarnings(editor);
startSync(editor);
offerRepeats(editor);
offerSync(editor);
followOtherTabs(editor);
startPhysics(editor);
startClock(editor);
startSound(editor);
guardSecondClicks();
commitBeforePresses();
keepFocus();
startShortcuts(editor);
openLaunchedFiles(editor);
if (import.meta.env.PROD) startOffline(editor, autosave);

createRoot(root).render(
  <StrictMode>
    <App editor={editor} />
  </StrictMode>,
);
