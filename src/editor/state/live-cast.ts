import type { StoreApi } from 'zustand';
import { EPSILON_SECONDS } from '../../base/time';
import type { Id } from '../../project/schema';
import type { Pose } from '../../rig/pose';
import type { LivePartners } from '../../runtime/evaluator';
import { type BoundCharacter, HINDSIGHT_SECONDS, LiveCharacter } from '../../runtime/live';
import type { OnwardPhysics } from '../../runtime/physics-onward';
import type { ContentState } from './content';
import { withEndlessIdle } from './idle';
import { type NoticeStores, reportFailure } from './notices';
import type { Preferences } from './preferences';
import type { TransportState } from './transport';

interface LiveStores extends NoticeStores {
  content: StoreApi<ContentState>;
  transport: StoreApi<TransportState>;
  preferences: StoreApi<Preferences>;
}

interface LiveEntry {
  live: LiveCharacter;
  /** The character that `live` was made from, before its idle was made endless. */
  bound: BoundCharacter;
  physics?: OnwardPhysics;
  isLoadingPhysics: boolean;
  /** The playhead's time when it was last posed. */
  posedAt?: number;
}

/**
 * Poses the characters in live mode. It follows the playhead and the document, and also plays fired
 * events that are not in the document. Seeking backwards discards those events.
 */
export class LiveCast {
  /** Incremented by each event, so that the viewport redraws. */
  revision = 0;
  private readonly entries = new Map<number, LiveEntry>();
  private readonly partners: LivePartners = (name) => {
    const { cast } = this.editor.content.getState();
    return this.entry(cast.findIndex((each) => each?.bound.character.name === name))?.live
      .evaluator;
  };

  constructor(private readonly editor: LiveStores) {}

  /** Fires an event on a layer for every character that plays it, and returns the event's time. */
  fire(layer: Id, event: number): number {
    const characters = [...this.editor.content.getState().cast.keys()].flatMap(
      (character) => this.entry(character)?.live ?? [],
    );
    const now = Math.max(
      this.editor.transport.getState().time,
      ...characters.map(({ time }) => time),
    );
    // A whole millisecond reads well in a project file.
    const time = Math.ceil((now - EPSILON_SECONDS / 10) * 1000) / 1000 + 0;
    for (const live of characters) {
      live.advance(time);
      live.fire(layer, event);
    }
    this.revision++;
    return time;
  }

  /** The cue that a layer is playing or holding at the playhead. */
  playing(character: number, layer: Id): Id | undefined {
    const live = this.entry(character)?.live;
    const span = live?.spansOf(layer).at(-1);
    return live && span && live.time < span.cueEnd ? span.firing.cue.id : undefined;
  }

  /** Writes a character's pose at the playhead, with hair and cloth that never restart. */
  poseAt(out: Pose, character: number): void {
    const entry = this.entry(character);
    if (!entry) return;
    const { evaluator } = entry.live;
    const { time, speed } = this.editor.transport.getState();
    const elapsedSeconds = Math.max(0, time - (entry.posedAt ?? time)) / Math.max(1, speed);
    entry.posedAt = time;
    if (!this.editor.preferences.getState().previewPhysics) evaluator.poseAt(out, time);
    else if (entry.physics?.fits(evaluator))
      entry.physics.poseAt(out, evaluator, time, elapsedSeconds);
    else {
      evaluator.poseAt(out, time);
      if (evaluator.compiled.settings.physics) void this.loadPhysics(character, entry);
    }
  }

  /** Discards the fired events, leaving only the timeline's. */
  forget(): void {
    const { time } = this.editor.transport.getState();
    for (const character of this.entries.keys()) {
      const entry = this.entry(character);
      if (entry) entry.live = new LiveCharacter(entry.live.bound, time, this.partners);
    }
    this.revision++;
  }

  dispose(): void {
    for (const { physics } of this.entries.values()) physics?.dispose();
    this.entries.clear();
  }

  /** A character, brought up to date with the document and the playhead. */
  private entry(character: number): LiveEntry | undefined {
    const { cast, files } = this.editor.content.getState();
    const bound = cast[character]?.bound;
    if (!bound) return undefined;
    const { time } = this.editor.transport.getState();
    const played = (): BoundCharacter => withEndlessIdle(bound, files);
    const entry = this.entries.get(character) ?? {
      live: new LiveCharacter(played(), time, this.partners),
      bound,
      isLoadingPhysics: false,
    };
    this.entries.set(character, entry);
    const { live } = entry;
    // Pausing snaps to the nearest frame, which may be slightly earlier. That is not a seek.
    if (live.bound.rig !== bound.rig || time < live.time - HINDSIGHT_SECONDS) {
      entry.live = new LiveCharacter(played(), time, this.partners);
    } else if (entry.bound !== bound) live.update(played());
    entry.bound = bound;
    entry.live.advance(time);
    return entry;
  }

  private async loadPhysics(character: number, entry: LiveEntry): Promise<void> {
    if (entry.isLoadingPhysics) return;
    entry.isLoadingPhysics = true;
    try {
      const { createOnwardPhysics } = await import('../../runtime/physics-onward');
      const physics = await createOnwardPhysics(entry.live.evaluator);
      if (this.entries.get(character) !== entry) return physics.dispose();
      entry.physics?.dispose();
      entry.physics = physics;
      entry.isLoadingPhysics = false;
    } catch (error) {
      // It is not tried again, or every frame would fail in the same way.
      reportFailure(this.editor, error);
    }
  }
}
