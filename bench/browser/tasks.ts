import type { Page } from '@playwright/test';

const MOST_TASK_MS = 50;

interface Task {
  /** Processor time spent under the site's scripts, the browser's functions that they call included. */
  milliseconds: number;
  /** The functions in and under which most of that went. */
  where: string;
}

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** Microseconds: the start and the length on the clock, and the length in the thread's own time. */
  ts: number;
  dur?: number;
  tdur?: number;
  args?: { name?: string };
}

/** Does each step in turn and prints its longest task, with its functions if it is too long. */
export async function reportTasks(
  page: Page,
  name: string,
  steps: Record<string, () => Promise<unknown>>,
): Promise<void> {
  for (const [step, work] of Object.entries(steps)) {
    const { milliseconds, where } = await longestTask(page, work);
    console.log(`${name}: longest task, ${step}: ${milliseconds.toFixed(0)} ms`);
    if (milliseconds > MOST_TASK_MS) console.log(`    ${where}`);
  }
}

/**
 * The main thread's longest task during `work`. A trace gives each task's processor time, which
 * leaves out waiting for other programs and for a software GPU. A sampling profile says what share
 * of it was ours, and not layout or the test driver's.
 */
async function longestTask(page: Page, work: () => Promise<unknown>): Promise<Task> {
  const session = await page.context().newCDPSession(page);
  const events: TraceEvent[] = [];
  session.on('Tracing.dataCollected', ({ value }) => {
    for (const event of value) events.push(event as unknown as TraceEvent);
  });
  const includedCategories = ['disabled-by-default-devtools.timeline', '__metadata'];
  await session.send('Profiler.enable');
  await session.send('Profiler.start');
  await session.send('Tracing.start', { traceConfig: { includedCategories } });
  await work();
  const complete = new Promise((done) => session.once('Tracing.tracingComplete', done));
  await session.send('Tracing.end');
  await complete;
  const { profile } = await session.send('Profiler.stop');
  await session.detach();

  const ours = new Map<number, string[]>();
  const nodes = new Map(profile.nodes.map((node) => [node.id, node]));
  const mark = (id: number, callers: string[]): void => {
    const { callFrame, children = [] } = nodes.get(id) ?? profile.nodes[0];
    const isOurs = callers.length > 0 || callFrame.url.includes('/assets/');
    const stack = isOurs ? [...callers, callFrame.functionName] : [];
    if (isOurs) ours.set(id, stack);
    for (const child of children) mark(child, stack);
  };
  mark(profile.nodes[0].id, []);
  let clock = profile.startTime;
  const samples = (profile.samples ?? []).map((id, i) => {
    clock += profile.timeDeltas?.[i] ?? 0;
    return { time: clock, stack: ours.get(id) };
  });

  const mains = events.filter(({ args }) => args?.name === 'CrRendererMain');
  const tasks = events
    .filter(({ name, tdur = 0 }) => name === 'RunTask' && tdur > 2000)
    .filter(({ pid, tid }) => mains.some((main) => main.pid === pid && main.tid === tid))
    .map(({ ts, dur = 0, tdur = 0 }): Task => {
      const inside = samples.filter(({ time }) => time >= ts && time <= ts + dur);
      const stacks = inside.flatMap(({ stack }) => (stack ? [stack] : []));
      const share = stacks.length / Math.max(1, inside.length);
      return { milliseconds: (share * tdur) / 1000, where: commonest(stacks) };
    });
  if (tasks.length === 0) throw new Error('The trace holds no task of the main thread.');
  return tasks.reduce((a, b) => (b.milliseconds > a.milliseconds ? b : a));
}

function commonest(stacks: string[][]): string {
  const counts = new Map<string, number>();
  for (const name of stacks.flatMap((stack) => [...new Set(stack)]).filter(isTelling))
    counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, 40)
    .map(([name, count]) => `${Math.round((100 * count) / stacks.length)}% ${name}`)
    .join(', ');
}

/** Leaves out nameless and minified functions, and React's own. */
function isTelling(name: string): boolean {
  return (
    name.length > 3 &&
    !/Root|Work|Fiber|Effect|Hook|Component|^(commit|update|reconcile)[A-Z]/.test(name)
  );
}
