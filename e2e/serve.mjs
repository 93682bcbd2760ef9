/** Serves the built site at the address given as the argument, and nothing outside its path. */
import { createServer } from 'node:http';
import sirv from 'sirv';

const { hostname, port, pathname } = new URL(process.argv[2]);
const serve = sirv(process.env.KASANE_DIST ?? 'dist');

createServer((request, response) => {
  if (!request.url?.startsWith(pathname)) return void response.writeHead(404).end();
  request.url = request.url.slice(pathname.length - 1);
  serve(request, response);
}).listen(Number(port), hostname);
