import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { InputError } from '../base/problem';
import { text } from '../base/text';
import { printLines, printNote } from './terminal';

const HOST = '127.0.0.1';

/** Browser storage is per origin, so a user's saved projects are tied to this port. */
const USUAL_PORT = 5273;

export async function open(options: { port?: number; browser: boolean }): Promise<void> {
  // The command is built into `lib`, beside the site.
  const site = fileURLToPath(new URL(/* @vite-ignore */ '../dist', import.meta.url));
  if (!existsSync(join(site, 'index.html'))) {
    throw new InputError(
      'not-built',
      text`The editor has not been built. Run "npm run build".`,
      site,
    );
  }
  const server = createSiteServer(site);
  const port = options.port ?? USUAL_PORT;
  if (!(await listen(server, port))) {
    if (options.port !== undefined || !(await listen(server, 0))) {
      throw new InputError(
        'port',
        text`Port ${port} is in use or not allowed. Choose another with --port.`,
      );
    }
    printNote(
      `warning: Port ${port} is in use. Projects that were saved there will not show at this address.`,
    );
  }
  const address = `http://${HOST}:${(server.address() as AddressInfo).port}/`;
  printLines([address]);
  if (options.browser) openBrowser(address);
}

/** Serves the files of one folder, and nothing outside it. */
export function createSiteServer(site: string): Server {
  // `dev` reads the disk on each request, so a rebuild does not crash a running server.
  const serve = sirv(site, { dev: true, etag: true });
  return createServer((request, response) => {
    // Nothing here is streamed, and sirv throws on a range that ends before it starts.
    request.headers.range = undefined;
    serve(request, response);
  });
}

function listen(server: Server, port: number): Promise<boolean> {
  return once(server.listen(port, HOST), 'listening').then(
    () => true,
    () => false,
  );
}

function openBrowser(address: string): void {
  const [command, ...words] =
    process.platform === 'darwin'
      ? ['open']
      : process.platform === 'win32'
        ? ['cmd', '/c', 'start', '']
        : ['xdg-open'];
  spawn(command, [...words, address], { stdio: 'ignore', detached: true })
    .on('error', () => printNote('No browser could be started. Open the address above in one.'))
    .unref();
}
