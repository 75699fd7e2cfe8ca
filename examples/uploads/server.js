// Checks an uploaded CSV file and answers with its problems:
//   node examples/uploads/server.js 8080
//   curl --data-binary @examples/uploads/contacts.csv http://127.0.0.1:8080/
import { createServer } from 'node:http';
import { CsvReader } from '@rowmill/csv';
import { MemorySink, Pipeline } from '@rowmill/engine';
import { StreamSource } from '@rowmill/files';
import { defineTable } from '@rowmill/schema';

const MOST_BYTES = 10 * 2 ** 20;

const contacts = defineTable(
  {
    id: { type: 'integer', primaryKey: true },
    email: { type: 'string', nullable: false, pattern: '[^@\\s]+@[^@\\s]+' },
    joined_on: { type: 'date', format: 'dd/MM/yyyy' },
    plan: { type: 'string', optional: true, default: 'free', oneOf: ['free', 'team'] },
  },
  { extraColumns: 'drop' },
);

async function answer(request) {
  if (request.method !== 'POST') return [405, { error: 'POST a CSV file' }];
  if (!(Number(request.headers['content-length']) <= MOST_BYTES)) {
    return [413, { error: `send a Content-Length of at most ${MOST_BYTES}` }];
  }
  // `check` reads on past bad rows and leaves the sink alone. `run` would fill it.
  const result = await new Pipeline({
    source: new StreamSource(request, new CsvReader(), { name: 'upload.csv' }),
    rules: contacts,
    sink: new MemorySink(),
    limits: { recordBytes: 2 ** 16, columns: 100 },
    threads: 0,
  }).check();
  return [result.isSuccess ? 200 : 422, result];
}

const server = createServer(async (request, response) => {
  const [status, body] = await answer(request).catch((error) => {
    console.error(error);
    return [500, { error: 'the file could not be checked' }];
  });
  response
    .writeHead(status, { 'content-type': 'application/json' })
    .end(`${JSON.stringify(body, null, 2)}\n`);
});
server.listen(Number(process.argv[2] ?? 8080), '127.0.0.1', () => {
  console.log(`http://127.0.0.1:${server.address().port}/`);
});
