import type { StoreApi } from 'zustand';
import { EPSILON_SECONDS } from '../../base/time';
import type { Id } from '../../project/schema';
import type { Pose } from '../../rig/pose';
import { type BoundCharacter, HINDSIGHT_SECONDS, LiveCharacter } from '../../runtime/live';
import type { OnwardPhysics } from '../../runtime/physics-onward';
import type { ContentState } from './content';
import { withEndlessIdle } from './idle';
import type { NoticeStores } from './notices';
import { reportFailure } from './notices';
import type { Preferences } from './preferences';
import type { TransportState } from './transport';

interface LiveStores extends NoticeStores {
  content: StoreApi<ContentState>;
  transport: StoreApi<TransportState>;
  preferences: StoreApi<Preferences>;
}

interface Act {
  live: LiveCharacter;
  /** What `live` was made from, as the timeline has it. */
  bound: BoundCharacter;
  physics?: OnwardPhysics;
  isLoadingPhysics: boolean;
  /** The playhead's time when it was last posed. */
  posedAt?: number;
}

/**
 * The cast in live mode: it follows the playhead and the document, and takes events that are in
 * neither. Moving the playhead back forgets them.
 */
export class LiveCast {
  /** Goes up with each event, for whatever draws the show. */
  revision = 0;
  private readonly acts = new Map<number, Act>();

  constructor(private readonly editor: LiveStores) {}

  /** Fires an event on a layer, for every character that plays it, and says at what time. */
  fire(layer: Id, event: number): number {
    const lives = [...this.editor.content.getState().cast.keys()].flatMap(
      (character) => this.act(character)?.live ?? [],
    );
    const now = Math.max(this.editor.transport.getState().time, ...lives.map(({ time }) => time));
    // A whole millisecond reads well in a project file.
    const time = Math.ceil((now - EPSILON_SECONDS / 10) * 1000) / 1000 + 0;
    for (const live of lives) {
      live.advance(time);
      live.fire(layer, event);
    }
    this.revision++;
    return time;
  }

  /** The cue that a layer is playing or holding at the playhead. */
  playing(character: number, layer: Id): Id | undefined {
    const live = this.act(character)?.live;
    const span = live?.spansOf(layer).at(-1);
    return live && span && live.time < span.cueEnd ? span.firing.cue.id : undefined;
  }

  /** Writes a character's pose at the playhead, with hair and cloth that never restart. */
  poseAt(out: Pose, character: number): void {
    const act = this.act(character);
    if (!act) return;
    const { evaluator } = act.live;
    const { time, speed } = this.editor.transport.getState();
    const elapsedSeconds = Math.max(0, time - (act.posedAt ?? time)) / Math.max(1, speed);
    act.posedAt = time;
    if (!this.editor.preferences.getState().previewPhysics) evaluator.poseAt(out, time);
    else if (act.physics?.fits(evaluator)) act.physics.poseAt(out, evaluator, time, elapsedSeconds);
    else {
      evaluator.poseAt(out, time);
      if (evaluator.compiled.settings.physics) void this.loadPhysics(character, act);
    }
  }

  /** Goes back to what the timeline alone has at the playhead. */
  forget(): void {
    const { time } = this.editor.transport.getState();
    for (const character of this.acts.keys()) {
      const act = this.act(character);
      if (act) act.live = new LiveCharacter(act.live.bound, time);
    }
    this.revision++;
  }

  dispose(): void {
    for (const { physics } of this.acts.values()) physics?.dispose();
    this.acts.clear();
  }

  /** A character, brought up to date with the document and the playhead. */
  private act(character: number): Act | undefined {
    const { cast, files } = this.editor.content.getState();
    const bound = cast[character]?.bound;
    if (!bound) return undefined;
    const { time } = this.editor.transport.getState();
    const played = (): BoundCharacter => withEndlessIdle(bound, files);
    const act = this.acts.get(character) ?? {
      live: new LiveCharacter(played(), time),
      bound,
      isLoadingPhysics: false,
    };
    this.acts.set(character, act);
    const { live } = act;
    // Pausing goes to the nearest frame, which may be just behind, and that is no seek.
    if (live.bound.rig !== bound.rig || time < live.time - HINDSIGHT_SECONDS) {
      act.live = new LiveCharacter(played(), time);
    } else if (act.bound !== bound) live.recast(played());
    act.bound = bound;
    act.live.advance(time);
    return act;
  }

  private async loadPhysics(character: number, act: Act): Promise<void> {
    if (act.isLoadingPhysics) return;
    act.isLoadingPhysics = true;
    try {
      const { createOnwardPhysics } = await import('../../runtime/physics-onward');
      const physics = await createOnwardPhysics(act.live.evaluator);
      if (this.acts.get(character) !== act) return physics.dispose();
      act.physics?.dispose();
      act.physics = physics;
      act.isLoadingPhysics = false;
    } catch (error) {
      // It is not tried again, or every frame would fail in the same way.
      reportFailure(this.editor, error);
    }
  }
}
