import type { FiredCues } from '../project/compile';
import { type CueSpan, layOutFirings } from '../project/cues/spans';
import { type CueSeconds, CueTrack } from '../project/cues/track';
import type { Character, Id, Strip } from '../project/schema';
import type { BoundClip } from '../rig/bound-clip';
import type { Rig } from '../rig/rig';
import { compileCharacter, type Evaluator, type LivePartners, type Partner } from './evaluator';
import { withPartners } from './partners';
import type { Surroundings } from './surroundings';

/** A character with its clips bound: all that `compileCharacter` takes. */
export interface BoundCharacter {
  character: Character;
  rig: Rig;
  clipOf(strip: Strip): BoundClip | undefined;
  /** The characters that it has targets on. */
  partners?: readonly Partner[];
  surroundings?: Surroundings;
}

/** How far back a live character can still be posed. Physics steps lag a little behind its time. */
export const HINDSIGHT_SECONDS = 0.25;

interface LiveLayer {
  track: CueTrack;
  /** The firings that are left, as of the track's `revision`. */
  spans: CueSpan[];
  revision: number;
  /**
   * Of those that were dropped, the last of each clip. The blend finds the root from the clips in
   * its plan, and an `offset` strip goes on from the one before it.
   */
  retired: Map<BoundClip | undefined, CueSpan>;
}

/**
 * A character that plays its timeline forwards and takes events as they come. Each event compiles
 * a new `evaluator`, which carries on from the last one and leaves out the cues that are over, so
 * that neither memory nor time grows. Its poses are those of a timeline that holds the same events.
 */
export class LiveCharacter {
  /** Good for times from `HINDSIGHT_SECONDS` before `time`, up to `time`. */
  evaluator: Evaluator;
  private layers = new Map<Id, LiveLayer>();
  private readonly seconds: CueSeconds = (cue) => this.bound.clipOf(cue);

  constructor(
    public bound: BoundCharacter,
    public time = 0,
    private readonly livePartners?: LivePartners,
  ) {
    this.followLayers();
    this.evaluator = this.compile();
  }

  /** Moves on to `time`, firing the timeline's events and every `next` on the way. */
  advance(time: number): void {
    if (!(time > this.time)) return;
    for (const { track } of this.layers.values()) track.runTo(time);
    this.catchUp();
    this.time = time;
  }

  /** Fires an event on a layer, now. */
  fire(layer: Id, event: number): void {
    this.layers.get(layer)?.track.fire(event, this.time);
    this.catchUp();
  }

  /** Starts any strip on a layer as a cue, now. */
  play(layer: Id, strip: Strip): void {
    this.layers.get(layer)?.track.play(strip, this.time);
    this.catchUp();
  }

  /** Takes an edit of the character, on the same rig. Cues that have been fired play on. */
  update(bound: BoundCharacter): void {
    this.bound = bound;
    this.followLayers();
    this.recompile();
  }

  /** A layer's recent firings, oldest first. */
  spansOf(layer: Id): readonly CueSpan[] {
    return this.layers.get(layer)?.spans ?? [];
  }

  private followLayers(): void {
    const before = this.layers;
    this.layers = new Map();
    for (const layer of this.bound.character.layers) {
      const live = before.get(layer.id) ?? {
        track: new CueTrack(layer, this.seconds),
        spans: [],
        revision: -1,
        retired: new Map(),
      };
      live.track.follow(layer, this.seconds);
      live.track.runTo(this.time);
      this.layers.set(layer.id, live);
    }
  }

  private catchUp(): void {
    for (const { track, revision } of this.layers.values()) {
      if (track.revision === revision) continue;
      this.recompile();
      return;
    }
  }

  private recompile(): void {
    const settled = this.time - HINDSIGHT_SECONDS;
    for (const live of this.layers.values()) this.retire(live, settled);
    const { steps } = this.evaluator;
    this.evaluator = this.compile();
    if (settled <= 0) return;
    for (const step of this.evaluator.steps) step.resume?.(steps, settled, this.time);
  }

  /** Drops the firings that are over. The last two stay: an event may yet take the place of one, and release the other. */
  private retire({ track, spans, retired }: LiveLayer, settled: number): void {
    const over = spans.slice(0, -2).filter(({ end }) => end < settled - MARGIN_SECONDS);
    track.firings.splice(0, over.length);
    for (const span of over) {
      const clip = this.bound.clipOf(span.firing.cue);
      retired.delete(clip);
      retired.set(clip, span);
    }
  }

  private compile(): Evaluator {
    for (const live of this.layers.values()) {
      live.spans = layOutFirings(live.track.firings);
      live.revision = live.track.revision;
    }
    const { character, rig, clipOf, partners, surroundings } = this.bound;
    const fired: FiredCues = ({ id }) => [
      ...(this.layers.get(id)?.retired.values() ?? []),
      ...this.spansOf(id),
    ];
    const alone = compileCharacter(character, rig, clipOf, fired, surroundings);
    return withPartners(alone, partners, this.livePartners);
  }
}

/** Keeps a cue that ends right on the settled time clear of rounding. */
const MARGIN_SECONDS = 1e-3;
