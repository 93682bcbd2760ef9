import { text } from '../../base/text';
import { chooseFiles } from '../session/pick-files';
import { reportFailure } from '../state/notices';
import type { Action } from './action';
import { importFiles } from './import/import-files';

export const pickScenery: Action = {
  id: 'stage.pickScenery',
  label: text`Add scenery…`,
  run: (editor) => chooseFiles((files) => importFiles(editor, files, 'scenery')),
};

export const pickBackground: Action = {
  id: 'stage.pickBackground',
  label: text`Choose an image…`,
  run: (editor) =>
    chooseFiles(([file]) =>
      import('./import/background')
        .then(({ importBackground }) => importBackground(editor, file))
        .catch((error) => reportFailure(editor, error)),
    ),
};
