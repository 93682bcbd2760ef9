import type { Locator } from '@playwright/test';
import { boxOf, type EditorPage } from '../../e2e/editor-page';
import { ViewportPage } from '../../e2e/viewport-page';

const DRAG_MOVES = 5;

/** Drags to the right, by `pixels` in each of a few frames. */
export async function dragBy(target: Locator, pixels = 25): Promise<void> {
  const page = target.page();
  await target.scrollIntoViewIfNeeded();
  const box = await boxOf(target);
  const viewport = new ViewportPage(page);
  const [x, y] = [box.x + Math.min(box.width / 2, 100), box.y + box.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  for (let move = 1; move <= DRAG_MOVES; move++) {
    await page.mouse.move(x + pixels * move, y);
    await viewport.nextFrame();
  }
  await page.mouse.up();
  await page.mouse.move(x, y);
  await viewport.ready();
}

export function dragStrip({ strips }: EditorPage): Promise<void> {
  return dragBy(strips.first());
}
