/** Lets the page draw and take input between the steps of a long build. */
export function breathe(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}
