import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { unzipSync } from 'fflate';
import { coverage, serveFiles } from './static-site';

/** A copy of the real engine, which its terms keep out of this repository. */
const ENGINE = process.env.KASANE_TYRANOSCRIPT;
const DIST = process.env.KASANE_DIST ?? 'dist';

/** Before the example come a missing file, and waits that only skip mode gets past in time. */
const FIRST = `[plugin name="kasane"]
[kasane_show name="nobody" storage="missing.vrm"]
[eval exp="TYRANO.kag.stat.is_skip = true"]
[kasane_show name="early" folder="others/plugin/kasane/example" storage="mannequin.vrm" time="900000"]
[kasane_motion name="early" folder="others/plugin/kasane/example" storage="bow.vrma" loop="300"]
[kasane_wait]
[kasane_hide time="900000"]
[eval exp="TYRANO.kag.stat.is_skip = false"]
[jump storage="../others/plugin/kasane/example/example.ks"]`;

function gameFiles(use3D: boolean): Record<string, Uint8Array | string> {
  const plugin = unzipSync(readFileSync(join(DIST, 'downloads/kasane-tyranoscript.zip')));
  const files = Object.entries(plugin).map(([path, bytes]) => [
    `data/others/plugin/${path}`,
    bytes,
  ]);
  const config = ENGINE ? readFileSync(join(ENGINE, 'data/system/Config.tjs'), 'utf8') : '';
  return {
    ...Object.fromEntries(files),
    'data/scenario/first.ks': FIRST,
    'data/system/Config.tjs': config
      .replace(/use3D\s*=\s*\w+/, `use3D = ${use3D}`)
      .replace(/chSpeed\s*=\s*\d+/, 'chSpeed = 0'),
  };
}

test.use({ viewport: { width: 640, height: 360 } });

for (const use3D of ENGINE ? [false, true] : [false]) {
  test(`the plugin's example scenario plays, with use3D ${use3D}`, async ({ page }, info) => {
    const site = await serveFiles(gameFiles(use3D), ENGINE ?? 'e2e/tyrano-stand-in');
    const messages: string[] = [];
    page.on('pageerror', (error) => messages.push(error.message));
    page.on('dialog', (dialog) => {
      messages.push(dialog.message());
      dialog.dismiss();
    });
    const canvas = page.locator('.kasane_layer canvas');
    const onStage = async (): Promise<boolean[]> =>
      (await coverage(canvas)).map((share) => share > 0.03);
    async function expectScene(words: string, cast: boolean[]): Promise<void> {
      await expect(page.locator('.message_inner').first()).toContainText(words);
      // A click while the line is being written would only finish it.
      await page.waitForFunction('!TYRANO.kag.stat.is_adding_text');
      await expect.poll(onStage).toEqual(cast);
      await page.screenshot({ path: info.outputPath(`${words}.png`) });
    }
    const goOn = (): Promise<void> => page.locator('.layer_event_click').click();

    try {
      await page.goto(site.url);
      await expectScene('2 人が待機しています。', [true, true]);
      await goOn();
      await expectScene('手を振ります。', [true, true]);
      await goOn();
      await expectScene('セーブしました。', [true, true]);
      await goOn();
      await expectScene('1 人が退場しました。', [true, false]);
      await goOn();
      await expectScene('2 人に戻ります。', [true, true]);
      expect(await page.evaluate("'THREE' in window")).toBe(use3D);
      expect(messages).toEqual([
        expect.stringMatching(
          /\[kasane_show\] \S+\/data\/others\/3d\/model\/missing\.vrm: The file was not found/,
        ),
      ]);
    } finally {
      site.close();
    }
  });
}
