import type { Locator, Page } from '@playwright/test';
import { boxOf, expect, test } from './editor-page';

async function centreOf(locator: Locator): Promise<{ x: number; y: number }> {
  const { x, y, width, height } = await boxOf(locator);
  return { x: x + width / 2, y: y + height / 2 };
}

async function drag(page: Page, from: { x: number; y: number }, right: number, down: number) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(from.x + right, from.y + down, { steps: 2 });
  await page.mouse.up();
}

test.use({ drawsView: false });

test('drags a hand into a pin, edits it on the timeline, and drags the other into a pose fix', async ({
  editor,
  page,
}) => {
  await editor.open();
  await editor.button('Front view').click();

  /** Drags a hand up and outwards, and expects it to end under the pointer. */
  async function dragHand(role: string, right: number): Promise<void> {
    const grip = page.locator(`[data-grip=${role}]`);
    await grip.hover();
    const from = await centreOf(grip);
    await page.mouse.down();
    await page.mouse.move(from.x + right, from.y - 70, { steps: 2 });
    const miss = async (): Promise<number> => {
      const { x, y } = await centreOf(grip);
      return Math.hypot(x - from.x - right, y - from.y + 70);
    };
    await expect.poll(miss).toBeLessThan(2);
    await page.mouse.up();
  }

  await editor.button('Pin tool').click();
  await dragHand('leftHand', 30);
  const pin = editor.timeline.getByRole('button', { name: /^Pin: Left hand, Stage/ });
  await expect(pin).toHaveAttribute('aria-pressed', 'true');
  await expect(page.getByLabel('Held to')).toHaveValue('stage');

  const made = await boxOf(pin);
  await drag(page, await centreOf(pin), made.width, 0);
  await expect(pin).toHaveAccessibleName(/: 30\D.* to 60\D/);
  const moved = await boxOf(pin);
  await drag(page, { x: moved.x + moved.width - 2, y: moved.y + 14 }, -made.width / 2, 0);
  await expect(pin).toHaveAccessibleName(/: 30\D.* to 45\D/);
  await drag(page, { x: moved.x - 0.2 * made.width, y: moved.y + 4 }, -0.3 * made.width, 0);
  await expect(page.getByLabel('Fade in', { exact: true })).toHaveValue('15');
  await page.keyboard.press('Delete');
  await expect(pin).toHaveCount(0);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(pin).toHaveAccessibleName(/: 30\D.* to 45\D/);

  await editor.button('Pose fix tool').click();
  await dragHand('rightHand', -30);
  await expect(page.getByLabel('Right forearm Y')).toBeVisible();
});
