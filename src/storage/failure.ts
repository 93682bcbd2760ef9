import { type Text, text } from '../base/text';

/** Why the browser's storage threw, as a sentence. */
export function describeStorageError(error: unknown): Text {
  switch (error instanceof DOMException && error.name) {
    case 'QuotaExceededError':
      return text`The browser's storage is full.`;
    case 'VersionError':
      return text`A newer Kasane has taken over the browser's storage.`;
    default:
      return text`The browser's storage is blocked or not working.`;
  }
}
