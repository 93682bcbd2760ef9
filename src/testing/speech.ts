import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A WAV of espeak-ng saying `words`, which may hold SSML such as `<break time="1s"/>`. */
export function speak(words: string, voice = 'en', wordsPerMinute = 160): Uint8Array {
  const folder = mkdtempSync(join(tmpdir(), 'kasane-speech-'));
  const path = join(folder, 'speech.wav');
  try {
    execFileSync('espeak-ng', ['-m', '-v', voice, '-s', String(wordsPerMinute), '-w', path, words]);
    return new Uint8Array(readFileSync(path));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
