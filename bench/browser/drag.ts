import type { EditorPage } from '../../e2e/editor-page';
import { ViewportPage } from '../../e2e/viewport-page';

const DRAG_MOVES = 5;

export async function dragStrip(editor: EditorPage): Promise<void> {
  const { page, strips } = editor;
  const box = await strips.first().boundingBox();
  if (!box) throw new Error('There is no strip to drag.');
  const viewport = new ViewportPage(page);
  const [x, y] = [box.x + Math.min(box.width / 2, 100), box.y + box.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  for (let move = 1; move <= DRAG_MOVES; move++) {
    await page.mouse.move(x + 25 * move, y);
    await viewport.nextFrame();
  }
  await page.mouse.up();
  await page.mouse.move(x, y);
}
