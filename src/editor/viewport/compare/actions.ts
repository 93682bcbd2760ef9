import { type Text, text } from '../../../base/text';
import type { Action } from '../../actions/action';
import { switchAction } from '../actions';

function compareAction(place: 'beside' | 'over', label: Text, key: string): Action {
  return {
    id: `view.compare.${place}`,
    label,
    menu: 'view',
    keys: [key],
    isChecked: ({ preferences }) => preferences.getState().compare === place,
    run: ({ preferences }) =>
      preferences.setState(({ compare }) => ({ compare: compare === place ? 'off' : place })),
  };
}

export const compareBeside = compareAction('beside', text`Compare clips beside the result`, 'G');
const compareOver = compareAction('over', text`Compare clips over the result`, 'Shift+G');
export const onionSkins = switchAction('onionSkins', text`Onion skins`, 'Shift+O');
export const showTrail = switchAction('showTrail', text`Path and footprints`, 'Shift+P');

export const compareActions: Action[] = [compareBeside, compareOver, onionSkins, showTrail];
