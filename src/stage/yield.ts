/** Lets the page draw and take input between the steps of a long build. */
export function yieldToPage(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

const STEP_MILLISECONDS = 8;

/** Returns a function to await before each short step, which yields only once in 8 ms. */
export function createPacer(): () => Promise<void> {
  let yieldedAt = Number.NEGATIVE_INFINITY;
  return async () => {
    if (performance.now() - yieldedAt <= STEP_MILLISECONDS) return;
    await yieldToPage();
    yieldedAt = performance.now();
  };
}
