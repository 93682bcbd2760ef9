import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { get, type OutgoingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { COMMAND, commandIn } from '../testing/cli';
import { createSiteServer } from './open';

async function statusOf(
  port: number | string,
  path: string,
  headers?: OutgoingHttpHeaders,
): Promise<number> {
  const [response] = await once(get({ hostname: '127.0.0.1', port, path, headers }), 'response');
  return response.resume().statusCode;
}

test('open serves the built site on loopback, and nothing beside it', async () => {
  const server = spawn(process.execPath, [COMMAND, '--port', '0', '--no-browser']);
  onTestFinished(() => void server.kill());
  const [printed] = await Promise.race([once(server.stdout, 'data'), once(server.stderr, 'data')]);
  expect(String(printed)).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\n$/);
  const { port } = new URL(String(printed).trim());
  expect(await statusOf(port, '/', { range: 'bytes=5-2' })).toBe(200);
  for (const path of ['/package.json', '/../package.json', '/%2e%2e/package.json', '/%', '/%00']) {
    expect(await statusOf(port, path), path).toBe(404);
  }
});

test('the server follows a site that is built again while it runs', async () => {
  const { folder } = commandIn({ 'site/old.js': '', 'site-notes/a.txt': '' });
  const server = createSiteServer(join(folder, 'site'));
  onTestFinished(() => void server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  rmSync(join(folder, 'site/old.js'));
  writeFileSync(join(folder, 'site/new.js'), '');
  const paths = ['/old.js', '/new.js', '/../site-notes/a.txt'];
  expect(await Promise.all(paths.map((path) => statusOf(port, path)))).toEqual([404, 200, 404]);
});
