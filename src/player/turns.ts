import type { CharacterInstance } from './character';

/** Every character has a turn within this time. */
const ROUND_SECONDS = 1;

/**
 * Some steps solve a second or two at once, when a pose first needs it, and characters that began
 * together would all do so in the same frame. Here they take turns to do it ahead of time.
 */
export class Turns {
  private next = 0;

  take(cast: readonly CharacterInstance[], elapsedSeconds: number): void {
    if (cast.length < 2) return;
    const until = this.next + cast.length * Math.min(1, elapsedSeconds / ROUND_SECONDS);
    for (let turn = Math.ceil(this.next); turn < until; turn++)
      cast[turn % cast.length].workAhead(ROUND_SECONDS + elapsedSeconds);
    this.next = until % cast.length;
  }
}
