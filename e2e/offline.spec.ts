import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Document, NodeIO } from '@gltf-transform/core';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { test as base, expect, type Page } from '@playwright/test';
import draco3d from 'draco3dgltf';
import { decode } from 'fast-png';
import { zipSync } from 'fflate';
import sirv from 'sirv';
import type { PrecacheEntry } from 'workbox-precaching';
import { buildMixamo } from '../src/testing/mixamo';
import { buildPmx, legBones } from '../src/testing/mmd-pmx';
import { buildVmd } from '../src/testing/mmd-vmd';
import { buildWand } from '../src/testing/wand';
import { expectValidGlb } from './check-export';
import { EditorPage } from './editor-page';
import { userFile } from './files';
import { expectSaved } from './storage-page';

const DIST = process.env.KASANE_DIST ?? 'dist';
const PATH = '/apps/%E9%87%8D%E3%81%AD/';

interface Host {
  url: string;
  stop(): void;
}

async function listen(answer: RequestListener): Promise<Host> {
  const server = createServer(answer);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    stop: () => server.close().closeAllConnections(),
  };
}

/** Each test has a copy of the site on a server of its own, which it can change or stop. */
const test = base.extend<{ site: Host & { folder: string } }>({
  serviceWorkers: 'allow',
  drawsView: false,
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from its pattern.
  site: async ({}, use, info) => {
    const folder = info.outputPath('site');
    cpSync(DIST, folder, { recursive: true });
    // Nothing may be left in the HTTP cache to pass for the service worker's work.
    const serve = sirv(folder, { dev: true });
    const host = await listen((request, response) => {
      if (!request.url?.startsWith(PATH)) return void response.writeHead(404).end();
      request.url = request.url.slice(PATH.length - 1);
      serve(request, response.setHeader('Cache-Control', 'no-store'));
    });
    await use({ ...host, folder });
    host.stop();
    rmSync(folder, { recursive: true });
  },
  baseURL: ({ site }, use) => use(site.url + PATH),
});

async function waitUntilCached(page: Page): Promise<void> {
  await page.waitForFunction(() => navigator.serviceWorker.controller);
}

/** Edits the list of files in the built service worker, as the build of a next version would. */
function relist(folder: string, change: (files: PrecacheEntry[]) => PrecacheEntry[]): void {
  const path = `${folder}/service-worker.js`;
  const edit = (list: string): string => JSON.stringify(change(JSON.parse(list)));
  writeFileSync(path, readFileSync(path, 'utf8').replace(/\[\{"[^\]]*"revision"[^\]]*\]/, edit));
}

function cachedUrls(page: Page): Promise<string[]> {
  return page.evaluate(async () => {
    const all = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    return (await Promise.all(all.map((cache) => cache.keys()))).flat().map(({ url }) => url);
  });
}

async function dracoTriangle(): Promise<Uint8Array> {
  const document = new Document();
  const buffer = document.createBuffer();
  const corners = document.createAccessor().setType('VEC3').setBuffer(buffer);
  const indices = document
    .createAccessor()
    .setBuffer(buffer)
    .setArray(Uint16Array.of(0, 1, 2));
  corners.setArray(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0));
  const face = document.createPrimitive().setAttribute('POSITION', corners).setIndices(indices);
  const mesh = document.createMesh().addPrimitive(face);
  document.createScene().addChild(document.createNode('Sail').setMesh(mesh));
  document.createExtension(KHRDracoMeshCompression).setRequired(true);
  return new NodeIO()
    .registerExtensions([KHRDracoMeshCompression])
    .registerDependencies({ 'draco3d.encoder': await draco3d.createEncoderModule() })
    .writeBinary(document);
}

/** A PMX with a rigid body, which needs ammo.js. */
function swingingLeg(texture?: string): Uint8Array {
  return buildPmx({
    bones: [...legBones(), { name: '飾り', parent: '上半身', position: [1, 12, 0] }],
    bodies: [{ name: '飾り', bone: legBones().length, position: [1, 12, 0] }],
    vertices: [
      [0, 0, 0],
      [0, 12, 0],
      [4, 0, 0],
    ].map((position) => ({ position })),
    indices: [0, 1, 2],
    textures: texture ? [texture] : [],
    materials: [{ indexCount: 3, ...(texture && { texture: 0 }) }],
  });
}

test('it can be installed, and after one visit it works with its server gone', async ({
  page,
  context,
  site,
}, info) => {
  const editor = new EditorPage(page, info);
  await editor.open();
  await waitUntilCached(page);
  const session = await context.newCDPSession(page);
  const { errors, url, data } = await session.send('Page.getAppManifest');
  expect(errors).toEqual([]);
  const { installabilityErrors } = await session.send('Page.getInstallabilityErrors');
  // Test profiles are private ones, which install nothing.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);
  const { start_url: start, icons } = JSON.parse(data ?? '');
  expect(new URL(start, url).href).toBe(page.url());
  for (const { src, sizes } of icons) {
    const { width, height } = decode(readFileSync(`${site.folder}/${src}`));
    expect(`${width}x${height}`).toBe(sizes);
  }

  site.stop();
  const failed: string[] = [];
  context.on('requestfailed', (request) => failed.push(request.url()));
  await page.goto('./?from=launcher');
  await editor.pause();
  await expect(editor.projectName).toHaveValue('Sample');
  const bones = [{ name: 'センター' }, { name: 'センター', frame: 10, position: [0, 0, -2] }];
  await editor.pick(userFile('leg.pmx', swingingLeg()), userFile('step.vmd', buildVmd({ bones })));
  await expect(page.getByTitle('Hair and cloth: 100% simulated')).toBeVisible();
  await editor.pick(
    userFile('mixamo.fbx', buildMixamo({ skin: false })),
    userFile('sail.glb', await dracoTriangle()),
  );
  await editor.pick(userFile('walk.zip', zipSync({ 'zipped.vmd': buildVmd({ bones }) })));
  await expect(editor.library.getByTitle(/zipped\.vmd$/).first()).toBeVisible();
  await expect(editor.library.getByTitle(/sail\.glb$/).first()).toBeVisible();
  await expectValidGlb(await editor.exportGlb());
  await expect(editor.messages.getByRole('alert')).toHaveCount(0);
  expect(failed.filter((address) => !address.endsWith('service-worker.js'))).toEqual([]);
});

test('a new version waits until it is whole, is asked for, and no other tab needs the old', async ({
  page,
  context,
  site: { folder },
}, info) => {
  const editor = new EditorPage(page, info);
  const update = (): Promise<string | undefined> =>
    page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      await new Promise((resolve) => installing?.addEventListener('statechange', resolve));
      return installing?.state;
    });
  await editor.open();
  await waitUntilCached(page);
  await editor.button('New project').click();
  const other = new EditorPage(await context.newPage(), info);
  await other.open();

  const index = readFileSync(`${folder}/index.html`, 'utf8');
  const lazy = readdirSync(`${folder}/assets`).filter((name) => name.startsWith('FilePages'));
  for (const name of lazy) rmSync(`${folder}/assets/${name}`);
  const integrity = `sha256-${createHash('sha256').update('whole').digest('base64')}`;
  relist(folder, (files) => [
    ...files.filter(({ url }) => !/FilePages|index\.html/.test(url)),
    { url: 'added.txt', revision: 'next', integrity },
    { url: 'index.html', revision: 'next' },
  ]);
  writeFileSync(`${folder}/added.txt`, 'wh');
  expect(await update()).toBe('redundant');
  writeFileSync(`${folder}/added.txt`, 'whole');
  writeFileSync(`${folder}/index.html`, index.replaceAll('./assets/', './assets/other-'));
  expect(await update()).toBe('redundant');
  writeFileSync(`${folder}/index.html`, index.replace('<body>', '<body data-release="next">'));
  expect(await update()).toBe('installed');
  await expect(editor.messages).toContainText('A new version');
  await editor.snap('update');

  await editor.button('Restart').click();
  await expect(editor.messages).toContainText('other tabs');
  const loading = other.page.waitForResponse(/FilePages.*\.js/);
  await other.menu('View', 'Bone map');
  expect((await loading).status()).toBe(200);
  await other.page.close();

  // One cache of 0.1.0's at this path, and one of a copy at another.
  const [own, foreign] = [`kasane ${page.url()} a`, `kasane ${page.url()}beta/ a`];
  for (const name of [own, foreign]) await page.evaluate((name) => void caches.open(name), name);
  await editor.type('Project name', 'Across the update');
  await editor.button('Restart').click();
  await expect(page.locator('body')).toHaveAttribute('data-release', 'next');
  await expect(editor.projectName).toHaveValue('Across the update');
  await expectSaved(page);
  await expect.poll(() => page.evaluate((name) => caches.has(name), own)).toBe(false);
  expect(await page.evaluate((name) => caches.has(name), foreign)).toBe(true);
  await expect.poll(async () => (await cachedUrls(page)).join()).not.toContain('FilePages');
});

test('the archive that the app is launched with opens, but not again on a reload', async ({
  page,
}, info) => {
  const archive = readFileSync('src/project/frozen/1/archive.kasane').toString('base64');
  // A real launch needs the app to be installed in the system, so the browser's queue is mocked.
  await page.addInitScript((base64) => {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const files = [{ name: 'a.kasane', getFile: async () => new File([bytes], 'a.kasane') }];
    const setConsumer = (use: (launch: object) => void): void => {
      document.body.dataset.launched = 'true';
      use({ files });
    };
    Object.defineProperty(window, 'launchQueue', { value: { setConsumer } });
  }, archive);
  const editor = new EditorPage(page, info);
  await page.goto('./');
  await expect(editor.projectName).toHaveValue('Frozen 重ね');
  await editor.type('Project name', 'Edited');
  await expectSaved(page);
  await page.reload();
  await expect(editor.projectName).toHaveValue('Edited');
  await expect(page.locator('body')).not.toHaveAttribute('data-launched');
});

test.describe('with the content security policy off', () => {
  test.use({ bypassCSP: true });

  test('no request goes to another origin, even for files that name one', async ({
    page,
    context,
    baseURL,
  }, info) => {
    const heard: string[] = [];
    const elsewhere = await listen((request, response) => {
      heard.push(String(request.url));
      response.end();
    });
    const requests: string[] = [];
    context.on('request', (request) => requests.push(request.url()));
    page.on('websocket', (socket) => requests.push(socket.url()));
    const wand = JSON.parse(new TextDecoder().decode(buildWand()));
    const textured = {
      ...wand,
      images: [{ uri: `${elsewhere.url}/wood.png` }],
      textures: [{ source: 0 }],
      materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    };
    const buffers = [{ ...wand.buffers[0], uri: `${elsewhere.url}/wand.bin` }];
    const project = { kasane: 1, characters: [{ model: `${elsewhere.url}/hero.vrm` }] };

    const editor = new EditorPage(page, info);
    try {
      await editor.open();
      await waitUntilCached(page);
      const picking = editor.pick(userFile('textured.gltf', JSON.stringify(textured)));
      await editor.expectMessageFrom(picking, 'wood.png');
      await editor.pick(
        userFile('leg.pmx', swingingLeg(`${elsewhere.url}/skin.png`)),
        userFile('hollow.gltf', JSON.stringify({ ...wand, buffers })),
        userFile('sail.glb', await dracoTriangle()),
        userFile('mixamo.fbx', buildMixamo()),
      );
      await expect(editor.messages).toContainText('wand.bin');
      await editor.exportGlb();
      await editor.pick(userFile('Far.kasane.json', JSON.stringify(project)));
      await expect(editor.messages).toContainText('hero.vrm');
    } finally {
      elsewhere.stop();
    }
    // The log does hold what the workers and the service worker ask for.
    expect(requests).toEqual(
      expect.arrayContaining(
        [/draco.*\.wasm$/, /icon-maskable/].map((name) => expect.stringMatching(name)),
      ),
    );
    const isOwn = (url: string): boolean =>
      url.startsWith(String(baseURL)) || /^(blob|data):/.test(url);
    expect(requests.filter((url) => !isOwn(url))).toEqual([]);
    expect(heard).toEqual([]);
  });
});
