// An importer for customers' contacts. It prints a link for each tenant:
//   node examples/uploads/server.js 8080 contacts.db
import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import knex from 'knex';
import { loadContacts, sendRowsToFix } from './contacts.js';

const MOST_BYTES = 10 * 2 ** 20;
const [port = 8080, filename = 'contacts.db'] = process.argv.slice(2);

const db = knex({ client: 'better-sqlite3', connection: { filename }, useNullAsDefault: true });
await db.raw(`create table if not exists contacts (
  tenant text not null, email text not null, name text not null, joined date, plan text, balance decimal(12,2),
  primary key (tenant, email))`);

// A secret link stands in for signing in. Each session keeps the rejected rows of its latest upload.
const sessions = new Map(['north', 'south'].map((tenant) => [randomUUID(), { tenant }]));

const sendJson = (response, status, body) =>
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));

const file = (name, type) => async (_, response) => {
  const content = await readFile(new URL(name, import.meta.url));
  response.writeHead(200, { 'content-type': `${type}; charset=utf-8` }).end(content);
};

let lastLoad = Promise.resolve();

/** SQLite has one connection, which only one run at a time can write with. A database server needs no such queue. */
function inTurn(load) {
  const loading = lastLoad.then(load);
  lastLoad = loading.catch(() => undefined);
  return loading;
}

async function upload(request, response, session, query) {
  // Node reads no more of a body than its Content-Length, so this bounds the upload.
  if (!(Number(request.headers['content-length']) <= MOST_BYTES))
    return sendJson(response, 413, { error: 'Send a file of at most 10 MB.' });
  // The body is read first, so that a slow client holds up nobody else.
  const bytes = await buffer(request);
  const { result, letters } = await inTurn(() =>
    loadContacts(db, session.tenant, bytes, query.get('name') || 'upload'),
  );
  const id = randomUUID();
  session.rejected = { id, letters };
  sendJson(response, result.isSuccess ? 200 : 422, {
    rows: result.rows,
    fix: letters.length > 0 ? `fix.xlsx?id=${id}` : undefined,
    // `message` is for developers, so it stays here.
    problems: result.validation.messages
      .filter(({ severity }) => severity === 'error' || severity === 'critical')
      .map(({ cell, line, header, column, value, problem, hint }) => ({
        where: cell ?? (line && `Line ${line}`),
        header: header ?? column,
        value,
        problem,
        hint,
      })),
  });
}

async function download(_, response, { rejected }, query) {
  if (rejected?.id !== query.get('id')) return sendJson(response, 404, { error: 'Upload the file again.' });
  response.setHeader('content-type', 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet');
  response.setHeader('content-disposition', 'attachment; filename="rows-to-fix.xlsx"');
  await sendRowsToFix(rejected.letters, response);
}

async function list(_, response, { tenant }) {
  const own = () => db('contacts').where({ tenant });
  const { count } = await own().count({ count: '*' }).first();
  const contacts = await own()
    .select('name', 'email', 'joined', 'plan', 'balance')
    .orderBy('email')
    .limit(20);
  sendJson(response, 200, { tenant, count, contacts });
}

const ROUTES = new Map([
  ['GET ', file('page.html', 'text/html')],
  ['GET page.css', file('page.css', 'text/css')],
  ['GET page.js', file('page.js', 'text/javascript')],
  ['GET contacts', list],
  ['POST contacts', upload],
  ['GET fix.xlsx', download],
]);

const server = createServer(async (request, response) => {
  response.setHeader('content-security-policy', "default-src 'self'");
  response.setHeader('x-content-type-options', 'nosniff');
  const [, secret, path, query] = /^\/([^/]+)\/([^?]*)(.*)$/.exec(request.url) ?? [];
  const [session, route] = [sessions.get(secret), ROUTES.get(`${request.method} ${path}`)];
  if (!session || !route) return sendJson(response, 404, { error: 'There is no such page.' });
  try {
    await route(request, response, session, new URLSearchParams(query));
  } catch (error) {
    console.error(error);
    if (!response.headersSent) sendJson(response, 500, { error: 'Something went wrong on our side.' });
  }
});

server.listen(Number(port), '127.0.0.1', () => {
  const origin = `http://127.0.0.1:${server.address().port}`;
  console.log(Array.from(sessions, ([secret, { tenant }]) => `${tenant}: ${origin}/${secret}/`).join('\n'));
});
