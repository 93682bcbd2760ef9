/** Two ways of doing one job, already checked against each other. */
export interface Comparison {
  /** The ratio is the time of one call of `numerator` over that of `denominator`. */
  numerator: () => unknown;
  denominator: () => unknown;
  /** How many frames, poses or files one call handles. */
  count: number;
}

export interface Result {
  ratio: number;
  /** The two figures behind the ratio, for people. */
  detail: string;
}

const LEAST_ROUNDS = 3;
const LONGEST_TURN_MS = 200;

/**
 * The cost of `work`. The clock overstates it when other programs take the core, and processor time
 * does when the compiler or the collector runs on another thread, so the lower one counts.
 */
export async function milliseconds(work: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  const start = performance.now();
  await work();
  const elapsed = performance.now() - start;
  const { user, system } = process.cpuUsage(before);
  return Math.min(elapsed, (user + system) / 1000);
}

export function median(values: Iterable<number>): number {
  const sorted = Float64Array.from(values).sort();
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * Runs the two sides in turn until they have cost `seconds`, and drops the first half of the rounds as warm-up.
 * The ratio is the median over the rounds, so that a change of load falls on both alike.
 */
export async function runComparison(
  { numerator, denominator, count }: Comparison,
  seconds: number,
): Promise<Result> {
  const all: number[][] = [];
  let repeats = 1;
  for (let spent = 0; all.length < LEAST_ROUNDS || spent < 1000 * seconds; ) {
    const slow = await milliseconds(numerator);
    const quick = await milliseconds(async () => {
      for (let n = 0; n < repeats; n++) await denominator();
    });
    all.push([slow, quick / repeats]);
    spent += slow + quick;
    // Turns of like length, so that neither side pays more for the other's garbage and cold caches.
    repeats = Math.max(1, Math.round((Math.min(slow, LONGEST_TURN_MS) * repeats) / quick));
  }
  const pairs = all.slice(all.length / 2);
  const each = (side: number): string => duration(median(pairs.map((pair) => pair[side])) / count);
  return { ratio: median(pairs.map(([a, b]) => a / b)), detail: `${each(0)} / ${each(1)}` };
}

function duration(ms: number): string {
  return ms < 1 ? `${(1000 * ms).toFixed(1)} µs` : `${ms.toFixed(1)} ms`;
}

/** Stops the run unless both sides did the same job. */
export function checkSame(what: string, error: number, most: number): void {
  if (!(error <= most)) throw new Error(`${what}: off by ${error}, where ${most} is allowed.`);
}
