/** Lets the page draw and take input between the steps of a long build. */
export function yieldToPage(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

const STEP_MILLISECONDS = 8;

/** For steps that are mostly short: the result, awaited before each, breathes only now and then. */
export function createPacer(): () => Promise<void> {
  let rested = Number.NEGATIVE_INFINITY;
  return async () => {
    if (performance.now() - rested <= STEP_MILLISECONDS) return;
    await yieldToPage();
    rested = performance.now();
  };
}
