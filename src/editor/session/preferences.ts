import { settingsStorage } from '../../storage/settings';
import type { Editor } from '../state/editor';
import { DEFAULT_PREFERENCES } from '../state/preferences';

const KEY = 'kasane-preferences';

/** Restores the stored preferences, and stores every change to them. */
export function startPreferences({ preferences }: Editor): void {
  const known = Object.entries(readStored(KEY)).filter(
    // The physics preview starts on in every project.
    ([key, value]) =>
      key !== 'previewPhysics' && typeof value === typeof Reflect.get(DEFAULT_PREFERENCES, key),
  );
  preferences.setState(Object.fromEntries(known));
  preferences.subscribe((now) => settingsStorage.setItem(KEY, JSON.stringify(now)));
}

/** The object stored under `key`, or an empty one if it is missing or damaged. */
export function readStored(key: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(settingsStorage.getItem(key) ?? '{}'));
  } catch {
    return {};
  }
}
