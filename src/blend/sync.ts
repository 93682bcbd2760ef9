import { EPSILON_SECONDS, indexAtOrBefore } from '../base/time';
import { clamp } from '../rig/math';
import type { Rig } from '../rig/rig';
import { type Gait, phaseAfter, playedAtPhase } from './gait';
import type { PlannedLayer, PlannedStrip, Retiming } from './plan';
import { Schedule, type ScheduledLayer } from './schedule';
import { playedAlone } from './timing';
import { StripWeights } from './weights';

/** Times a second that the pace is set. */
const RATE = 30;
/** A follower that is out of step catches up by changing its pace by at most this share. */
const CATCH_UP = 0.75;

/** The nodes on which a strip's weight is its weight on the legs. */
export function legNodes({ roles, bones }: Rig): number[] {
  const thighs = [roles.leftUpperLeg, roles.rightUpperLeg].filter((node) => node !== undefined);
  return thighs.length > 0 ? thighs : [roles.hips ?? bones[0]];
}

/** Whether a clip moves one of `legNodes`. On a rig whose legs are unknown, any clip may. */
export function movesLeg(rig: Rig, { clip }: Pick<PlannedStrip, 'clip'>, node: number): boolean {
  const isThigh = node === rig.roles.leftUpperLeg || node === rig.roles.rightUpperLeg;
  return !isThigh || clip.channels.rotation.targets.includes(node);
}

/**
 * Keeps the strips that have a `gait` in step. Those on `sync` layers follow, and the others lead.
 *
 * Followers take the phase of the leaders. While a follower has weight on the legs, all of them
 * play at one rate of strides, which is their own rates mixed by those weights. Otherwise the
 * leaders keep their own time.
 *
 * The pace is set on a fixed grid and at each start, in time order, as far as has been asked for.
 * It never looks ahead, so live play agrees with the timeline.
 */
export class SyncClock {
  /** The plan's layers, with a `retiming` on each strip that has a gait. */
  readonly layers: readonly ScheduledLayer[];
  /** In order of start, with leaders before the followers that start with them. */
  private readonly cycles: Cycle[] = [];
  private readonly bySource = new Map<string, Cycle>();
  private readonly legs: number[];
  private readonly weights: StripWeights;
  private readonly leaderWeights: StripWeights;
  private playing: Cycle[] = [];
  private started = 0;
  private nextTime: number;

  constructor(rig: Rig, plan: readonly PlannedLayer[]) {
    this.layers = plan.map((planned) => {
      const layer = planned.strips.some(({ gait }) => gait) ? this.enrol(planned) : planned;
      return { layer, schedule: new Schedule(layer.strips) };
    });
    const order = ({ strip, follows }: Cycle): number =>
      strip.start + (follows ? EPSILON_SECONDS : 0);
    this.cycles.sort((a, b) => order(a) - order(b));
    this.nextTime = this.nextStart;

    this.legs = legNodes(rig);
    const moves = (strip: PlannedStrip, node: number): boolean => movesLeg(rig, strip, node);
    const overrides = this.layers
      .slice(0, plan.findLastIndex(({ sync }) => sync) + 1)
      .filter(({ layer }) => layer.mode === 'override');
    const leading = overrides.filter(({ layer }) => !layer.sync);
    this.weights = new StripWeights(overrides, moves);
    this.leaderWeights = new StripWeights(leading, moves);
  }

  /** Takes what came between `from` and `time` from another clock. See `Blender.resume`. */
  resume(earlier: SyncClock, from: number, time: number): void {
    const past = time - EPSILON_SECONDS;
    earlier.runTo(time);
    for (const cycle of this.cycles)
      cycle.inherit(earlier.bySource.get(cycle.strip.source) ?? cycle, from, past);
    this.playing = this.cycles.filter(({ strip }) => strip.start < past);
    this.started = this.playing.length;
    this.nextTime = Math.min(Math.ceil(past * RATE) / RATE, this.nextStart);
  }

  stripOf(source: string): PlannedStrip | undefined {
    return this.bySource.get(source)?.strip;
  }

  runTo(time: number): void {
    while (this.nextTime <= time + EPSILON_SECONDS) this.step(this.nextTime);
  }

  private enrol(layer: PlannedLayer): PlannedLayer {
    const strips = layer.strips.map((planned) => {
      if (!planned.gait) return planned;
      const cycle = new Cycle(this, planned, planned.gait, Boolean(layer.sync));
      this.cycles.push(cycle);
      this.bySource.set(planned.source, cycle);
      return cycle.strip;
    });
    return { ...layer, strips };
  }

  private get nextStart(): number {
    return this.cycles.at(this.started)?.strip.start ?? Infinity;
  }

  private step(time: number): void {
    const arrivals: Cycle[] = [];
    while (this.nextStart <= time + EPSILON_SECONDS) arrivals.push(this.cycles[this.started++]);
    // At a cut, the strip that ends passes its phase on.
    this.playing = this.playing.filter(({ until }) => until >= time - EPSILON_SECONDS);
    if (arrivals.length > 0) this.weigh(time, time - 2 * EPSILON_SECONDS);
    const last = heaviest(this.playing, ({ weight }) => weight);
    // A leader starts on its own time, unless that would now be out of step with the legs.
    const isRetimed = this.playing.some((cycle) =>
      cycle.follows ? cycle.weight > 0 : cycle.leadAt(time) !== 0,
    );

    this.playing = [...this.playing, ...arrivals].filter(
      ({ until }) => until > time + EPSILON_SECONDS,
    );
    this.weigh(time, time);
    const leaders = this.playing.filter(({ follows }) => !follows);
    const leader = heaviest(leaders, ({ leaderWeight }) => leaderWeight) ?? last;
    for (const cycle of arrivals) {
      const joined = cycle.follows ? (leader ?? arrivals[0]) : isRetimed && last;
      if (joined && joined !== cycle) cycle.join(joined.phaseAt(time), time);
    }
    this.setPace(time, leaders);

    const onGrid = (Math.floor((time + EPSILON_SECONDS) * RATE) + 1) / RATE;
    const hasFollowers = leaders.length < this.playing.length;
    this.nextTime = Math.min(hasFollowers ? onGrid : Infinity, this.nextStart);
  }

  private weigh(time: number, since: number): void {
    for (const cycle of this.playing) cycle.weight = cycle.leaderWeight = 0;
    for (const leg of this.legs) {
      for (const { strip, weight } of this.weights.at(time, leg, since)) {
        if (strip.retiming instanceof Cycle) strip.retiming.weight += weight;
      }
      for (const { strip, weight } of this.leaderWeights.at(time, leg, since)) {
        if (strip.retiming instanceof Cycle) strip.retiming.leaderWeight += weight;
      }
    }
  }

  private setPace(time: number, leaders: readonly Cycle[]): void {
    const { playing } = this;
    const ownStrides = (cycle: Cycle): number => cycle.stridesFrom(time);
    const isMixed = playing.some(({ follows, weight }) => follows && weight > 0);
    const shared =
      meanOf(playing, ({ weight }) => weight, ownStrides) ??
      meanOf(leaders, ({ leaderWeight }) => leaderWeight, ownStrides);
    for (const cycle of playing) {
      const strides = shared ?? ownStrides(playing[0]);
      if (cycle.follows) {
        const behind = (leader: Cycle): number => {
          const apart = leader.phaseAt(time) - cycle.phaseAt(time);
          return clamp(apart - Math.round(apart), -CATCH_UP * strides, CATCH_UP * strides);
        };
        const gain = meanOf(leaders, ({ leaderWeight }) => leaderWeight, behind) ?? 0;
        cycle.advance(time, strides + gain);
      } else if (isMixed) cycle.advance(time, strides);
      else cycle.keepOwnPace(time);
    }
  }
}

/** One strip on the clock. Its lead is linear between the times at which its pace was changed. */
class Cycle implements Retiming {
  readonly strip: PlannedStrip;
  /** Its weight on the legs at the latest step, and what that would be with no `sync` layers. */
  weight = 0;
  leaderWeight = 0;
  private times: number[] = [];
  private leads: number[] = [];
  private gains: number[] = [];

  constructor(
    private readonly clock: SyncClock,
    planned: PlannedStrip,
    readonly gait: Gait,
    readonly follows: boolean,
  ) {
    this.strip = { ...planned, retiming: this };
  }

  /** When it stops moving, or is no longer seen. */
  get until(): number {
    return Math.min(this.strip.playEnd, this.strip.end);
  }

  playedAt(time: number): number {
    this.clock.runTo(time);
    return this.played(time);
  }

  /** How many seconds of its clip it is ahead of its own time. */
  leadAt(time: number): number {
    const { times, leads, gains } = this;
    const i = indexAtOrBefore(times, time);
    return i < 0 ? (leads.at(0) ?? 0) : leads[i] + gains[i] * (time - times[i]);
  }

  phaseAt(time: number): number {
    return phaseAfter(this.gait, this.played(time));
  }

  /** How many strides it would take in one step of the grid, at its own pace. */
  stridesFrom(time: number): number {
    return phaseAfter(this.gait, this.played(time) + this.ownStep(time)) - this.phaseAt(time);
  }

  /** Skips as little of its clip as brings it in step with `phase`. */
  join(phase: number, time: number): void {
    const laps = Math.ceil(this.phaseAt(time) - phase - EPSILON_SECONDS);
    this.change(time, playedAtPhase(this.gait, phase + laps) - playedAlone(this.strip, time), 0);
  }

  /** Sets the pace at which it takes so many strides in one step of the grid. */
  advance(time: number, strides: number): void {
    const step = playedAtPhase(this.gait, this.phaseAt(time) + strides) - this.played(time);
    this.change(time, this.leadAt(time), (step - this.ownStep(time)) * RATE);
  }

  keepOwnPace(time: number): void {
    if (this.gains.at(-1)) this.change(time, this.leadAt(time), 0);
  }

  /** Copies the changes that bear on the times from `from` to `to`. */
  inherit({ times, leads, gains }: Cycle, from: number, to: number): void {
    const first = Math.max(0, indexAtOrBefore(times, from));
    const end = indexAtOrBefore(times, to) + 1;
    this.times = times.slice(first, end);
    this.leads = leads.slice(first, end);
    this.gains = gains.slice(first, end);
  }

  private played(time: number): number {
    return playedAlone(this.strip, time) + this.leadAt(time);
  }

  private ownStep(time: number): number {
    return playedAlone(this.strip, time + 1 / RATE) - playedAlone(this.strip, time);
  }

  private change(time: number, lead: number, gain: number): void {
    this.times.push(time);
    this.leads.push(lead);
    this.gains.push(gain);
  }
}

/** The first of equals. */
function heaviest(cycles: readonly Cycle[], weightOf: (cycle: Cycle) => number): Cycle | undefined {
  return cycles.reduce<Cycle | undefined>(
    (best, cycle) => (best && weightOf(best) >= weightOf(cycle) ? best : cycle),
    undefined,
  );
}

/** Undefined if none has any weight. */
function meanOf(
  cycles: readonly Cycle[],
  weightOf: (cycle: Cycle) => number,
  valueFor: (cycle: Cycle) => number,
): number | undefined {
  let [sum, total] = [0, 0];
  for (const cycle of cycles) {
    const weight = weightOf(cycle);
    if (weight > 0) sum += weight * valueFor(cycle);
    total += weight;
  }
  return total > 0 ? sum / total : undefined;
}
