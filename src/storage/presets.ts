import { InputError } from '../base/problem';
import { text } from '../base/text';
import { type Preset, presetSchema } from '../project/preset';
import { settingsStorage } from './settings';

/** The user's bone map presets, which all projects and tabs of this browser share. */

const KEY = 'kasane-bone-maps';

/** The stored text. It changes whenever the presets do. */
export function storedPresets(): string {
  return settingsStorage.getItem(KEY) ?? '[]';
}

/** The latest comes first. */
export function listPresets(stored = storedPresets()): Preset[] {
  return entriesOf(stored).flatMap((entry) => presetSchema.safeParse(entry).data ?? []);
}

/** Replaces any preset of the same name. Throws `InputError` if it cannot be kept. */
export function storePreset(preset: Preset): void {
  write([preset, ...without(preset.name)]);
}

export function deletePreset(name: string): void {
  write(without(name));
}

/** Calls `changed` after every change in any tab, until the returned function is called. */
export function watchPresets(changed: () => void): () => void {
  const listening = new AbortController();
  for (const type of [KEY, 'storage']) addEventListener(type, changed, listening);
  return () => listening.abort();
}

/** Entries that this version cannot read are kept for the one that can. */
function without(name: string): unknown[] {
  return entriesOf(storedPresets()).filter((entry) => Object(entry).name !== name);
}

function entriesOf(stored: string): unknown[] {
  try {
    return [JSON.parse(stored)].flat();
  } catch {
    return [];
  }
}

function write(entries: unknown[]): void {
  const stored = JSON.stringify(entries);
  settingsStorage.setItem(KEY, stored);
  if (storedPresets() !== stored) {
    const what = text`This browser's storage is full or blocked, so presets cannot be kept.`;
    throw new InputError('storage', what);
  }
  globalThis.dispatchEvent?.(new Event(KEY));
}
