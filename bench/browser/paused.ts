import type { Page } from '@playwright/test';

/**
 * An import starts playback, and drawing it in software would slow every later step. Call this
 * before the page opens. It returns the one way left to play, for a number of milliseconds.
 */
export async function keepPaused(page: Page): Promise<(milliseconds: number) => Promise<void>> {
  await page.addInitScript(() => {
    const pause = (): void => {
      if (!Reflect.get(window, 'mayPlay'))
        document.querySelector<HTMLElement>('[aria-label=Pause]')?.click();
    };
    const changes = { subtree: true, childList: true, attributeFilter: ['aria-label'] };
    new MutationObserver(pause).observe(document, changes);
  });
  const allow = (mayPlay: boolean) =>
    page.evaluate((to) => Reflect.set(window, 'mayPlay', to), mayPlay);
  return async (milliseconds) => {
    await allow(true);
    await page.getByRole('button', { name: 'Play', exact: true }).click();
    await page.waitForTimeout(milliseconds);
    await page.getByRole('button', { name: 'Pause', exact: true }).click();
    await allow(false);
  };
}
