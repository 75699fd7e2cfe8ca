import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { PassThrough, Readable } from 'node:stream';
import { buffer, text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { afterEach, describe, expect, test } from '@jest/globals';
import { RowmillError } from '@rowmill/core';
import { CsvReader, CsvWriter } from '@rowmill/csv';
import { MemorySink, Pipeline, RecordSource } from '@rowmill/engine';
import { StreamSink, StreamSource } from '@rowmill/files';
import { JsonReader, JsonWriter } from '@rowmill/json';
import { ParquetReader, ParquetWriter } from '@rowmill/parquet';
import { XlsxReader, XlsxWriter } from '@rowmill/xlsx';

const READERS = [new JsonReader(), new XlsxReader(), new CsvReader(), new ParquetReader()];
const RECORDS = [
  { id: 1, name: 'a' },
  { id: 2, name: 'b' },
];
const CSV = 'id,name\n1,a\n2,b\n';

async function read(upload, options, readers = READERS) {
  const sink = new MemorySink();
  const { raised } = await new Pipeline({ source: new StreamSource(upload, readers), sink }).run(options);
  return raised?.code ?? sink.toRecords();
}

const send = (source, to, writer = new CsvWriter()) =>
  new Pipeline({ source, sink: new StreamSink(to, writer), threads: 0 }).run();

/** A source of many rows, which fails after the given number. */
function feed(count, made = { rows: 0 }) {
  function* records() {
    while (made.rows < count) yield { id: ++made.rows, pad: 'x'.repeat(400) };
    throw new RowmillError('READ_FAILED', 'the feed broke');
  }
  return new RecordSource(records(), { columns: { id: 'integer', pad: 'string' } });
}

describe('StreamSource', () => {
  test('takes a File, a Blob, an ArrayBuffer and a web stream', async () => {
    const blob = new Blob([CSV]);
    for (const upload of [new File([CSV], 'a.xlsx'), blob, blob, await blob.arrayBuffer(), blob.stream()])
      expect(await read(upload)).toEqual(RECORDS);
    expect(new StreamSource(new File([], 'orders.csv'), READERS).name).toBe('orders');
  });

  test.each([
    new CsvWriter(),
    new JsonWriter(),
    new JsonWriter({ lines: true }),
    new XlsxWriter(),
    new ParquetWriter(),
  ])('knows by its content what a StreamSink sent (%#)', async (writer) => {
    const { readable, writable } = new TransformStream();
    const [bytes] = await Promise.all([buffer(readable), send(new RecordSource(RECORDS), writable, writer)]);
    expect(await read(new File([bytes], 'a.csv'))).toEqual(RECORDS);
    expect(await read(gzipSync(bytes))).toEqual(RECORDS);
  });

  test('tells brackets in a header from JSON, and refuses what no reader takes', async () => {
    expect(await read(Buffer.from('[id],[n]\n1,2\n'))).toEqual([{ '[id]': 1, '[n]': 2 }]);
    expect(await read(Buffer.from(`\ufeff ${JSON.stringify(RECORDS)}`, 'utf16le'))).toEqual(RECORDS);
    expect(await read(Buffer.from('%PDF-1.4\n'))).toBe('MALFORMED_FILE');
  });

  test('fails for a stream that breaks, and cancels one that stalls', async () => {
    const start = (controller) => controller.enqueue(Buffer.from(CSV));
    expect(
      await read(new ReadableStream({ start, pull: (controller) => controller.error(new Error('cut')) })),
    ).toBe('READ_FAILED');
    let isCancelled = false;
    const stalled = new ReadableStream({ start, cancel: () => void (isCancelled = true) });
    expect([await read(stalled, { signal: AbortSignal.timeout(100) }), isCancelled]).toEqual([
      'CANCELLED',
      true,
    ]);
  });

  test('does not take a stream that has been read for an empty file', async () => {
    for (const stream of [Readable.from([CSV]), new Blob([CSV]).stream()])
      expect([await read(stream), await read(stream)]).toEqual([RECORDS, 'READ_FAILED']);
  });
});

describe('StreamSink', () => {
  let server;
  afterEach(() => void server?.close().closeAllConnections());

  async function serve(answer) {
    server = createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    const { port } = server.address();
    return {
      port,
      url: `http://127.0.0.1:${port}/`,
      done: once(server, 'request').then(([, response]) => answer(response)),
    };
  }

  test.each([
    [RECORDS, CSV],
    [[], ''],
  ])('ends the response of a run that succeeds (%#)', async (records, body) => {
    const { url, done } = await serve((response) => send(new RecordSource(records), response));
    expect([await (await fetch(url)).text(), (await done).status]).toEqual([body, 'success']);
  });

  test.each([0, 30_000])('cuts it off if the run fails after %d rows', async (count) => {
    const { url } = await serve((response) => send(feed(count), response));
    await expect(fetch(url).then((response) => response.text())).rejects.toThrow(/terminated|fetch failed/);
  });

  test('resets the connection of HTTP/1.0, where closing it would mean the end', async () => {
    const { port } = await serve((response) => send(feed(30_000), response));
    const socket = connect(port, '127.0.0.1');
    socket.write('GET / HTTP/1.0\r\n\r\n');
    await expect(text(socket)).rejects.toMatchObject({ code: 'ECONNRESET' });
  });

  test('lets the caller answer a failure that came before any byte', async () => {
    const { url } = await serve(async (response) => {
      const { raised } = await send(feed(0), response);
      response.writeHead(500).end(raised.code);
    });
    expect(await (await fetch(url)).text()).toBe('READ_FAILED');
  });

  test('stops when the client goes away', async () => {
    const { url, done } = await serve((response) => send(feed(Infinity), response));
    await (await fetch(url)).body.cancel();
    expect((await done).raised.code).toBe('OUTPUT_CLOSED');
  });

  test('waits for a stream that nobody reads', async () => {
    const [stream, made] = [new PassThrough(), { rows: 0 }];
    const sending = send(feed(Infinity, made), stream);
    while (stream.readableLength < 1000 && !stream.writableNeedDrain) await setTimeout(10);
    const before = made.rows;
    await setTimeout(100);
    expect(made.rows).toBe(before);
    stream.destroy();
    expect((await sending).raised.code).toBe('OUTPUT_CLOSED');
  });

  test('fails a web stream with the run, and the run with a web stream', async () => {
    const [broken, left] = [new TransformStream(), new TransformStream()];
    const reading = buffer(broken.readable).catch(({ code }) => code);
    await send(feed(30_000), broken.writable);
    expect(await reading).toBe('READ_FAILED');
    const sending = send(feed(Infinity), left.writable);
    const reader = left.readable.getReader();
    await reader.read();
    await reader.cancel();
    expect((await sending).raised.code).toBe('OUTPUT_CLOSED');
  });

  test('takes several tables only as the sheets of a workbook', async () => {
    const run = (stream, writerFor) => {
      const table = (name) => ({
        source: new RecordSource([{ name }]),
        sink: new StreamSink(stream, writerFor(name)),
      });
      return new Pipeline({ tables: { a: table('a'), b: table('b') } }).run();
    };
    expect((await run(new PassThrough(), () => new CsvWriter())).raised.code).toBe('CONFIG_INVALID');
    const stream = new PassThrough();
    const [bytes] = await Promise.all([buffer(stream), run(stream, (sheet) => new XlsxWriter({ sheet }))]);
    expect(await read(bytes, {}, new XlsxReader({ sheet: 'b' }))).toEqual([{ name: 'b' }]);
  });
});
