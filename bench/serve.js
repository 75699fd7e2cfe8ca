// Usage: node serve.js. Serves the current folder on loopback, and at /api?pages=N an API with N pages. Prints its URL.
import { createReadStream, statSync } from 'node:fs';
import http from 'node:http';
import path from 'node:path';

const PAGE_ROWS = 100;

function pageOf(query) {
  const [page, pages] = [Number(query.get('after')), Number(query.get('pages'))];
  const data = Array.from({ length: PAGE_ROWS }, (_, at) => {
    const id = page * PAGE_ROWS + at;
    return { id, customer: `customer ${id % 9973}`, price: (id % 1000) / 4, is_paid: id % 3 > 0 };
  });
  return JSON.stringify({ data, next: page + 1 < pages ? page + 1 : null, total: pages * PAGE_ROWS });
}

const server = http.createServer((request, response) => {
  const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
  if (pathname === '/api') return response.end(pageOf(searchParams));
  const file = path.basename(pathname);
  const { size, mtimeMs } = statSync(file);
  response.writeHead(200, { 'content-length': size, etag: `"${size}-${mtimeMs}"` });
  createReadStream(file, { highWaterMark: 2 ** 20 }).pipe(response);
});
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
