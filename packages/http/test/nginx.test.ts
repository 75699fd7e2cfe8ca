import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { CsvReader } from '@rowmill/csv';
import { FileSource } from '@rowmill/files';
import { HttpFileSystem } from '@rowmill/http';
import { ParquetReader, ParquetWriter } from '@rowmill/parquet';
import { sourceCases, storageCases, withSkips } from '@rowmill/testkit';
import { duck } from '../../../test/support/duckdb';
import { lines, writeWith } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';
import { NGINX, pipelinesIn, useNginx } from './servers';

const scratch = useScratch();
const run = pipelinesIn(scratch);
let nginx;

// An ETag of nginx is made of the file's size and the second of its last change.
let clock = 1e9;
function put(name, bytes) {
  const file = path.join(nginx.root, name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, bytes);
  fs.utimesSync(file, ++clock, clock);
}

/** The storage can't write, so the suite's files are put where nginx finds them. As Parquet, they are read by ranges. */
function storageWith(extension) {
  const [storage, folder] = [new HttpFileSystem(), randomBytes(8).toString('hex')];
  return {
    open: (name) => storage.open(`${nginx.url}/${folder}/${name}${extension}`),
    identify: (name) => storage.identify(`${nginx.url}/${folder}/${name}${extension}`),
    async stage(name) {
      const pieces = [];
      const commit = async () => put(`${folder}/${name}${extension}`, Buffer.concat(pieces));
      return {
        write: async (bytes) => pieces.push(bytes),
        prepare: async () => {},
        commit,
        abort: async () => {},
      };
    },
  };
}

const suites = [
  ['whole files', await withSkips(storageCases({ create: () => storageWith('') }), storageWith(''))],
  ['ranges', await withSkips(storageCases({ create: () => storageWith('.parquet') }), storageWith(''))],
  [
    'a Parquet file',
    await withSkips(
      sourceCases({
        async create(rows) {
          put('kit.parquet', await writeWith(new ParquetWriter(), rows));
          return new FileSource(`${nginx.url}/kit.parquet?day=1`, new HttpFileSystem(), new ParquetReader());
        },
      }),
      new FileSource('http://127.0.0.1/a', new HttpFileSystem(), new CsvReader()),
    ),
  ],
];

(NGINX ? describe : describe.skip)('nginx', () => {
  nginx = useNginx();
  const from = (name, keys = {}) => ({ source: { type: 'file', path: `${nginx.url}/${name}`, ...keys } });

  describe.each(suites)('%s', (_, cases) => {
    for (const { name, run, skip } of cases) (skip ? test.skip : test)(name, run);
  });

  test('CSV arrives as it is, by a redirect and with Content-Encoding too', async () => {
    const csv = `n\n${lines(5000, (n) => n)}`;
    put('orders.csv', csv);
    put('only.csv.gz', gzipSync(csv));
    for (const name of ['orders.csv', 'latest', 'only.csv.gz', 'packed/only.csv']) {
      expect((await run(from(name))).raised).toBeUndefined();
      expect(scratch.read('out.csv')).toBe(csv);
    }
    expect((await run(from('none.csv'))).raised.code).toBe('FILE_NOT_FOUND');
  });

  test('only_new gets a 304 until the file grows', async () => {
    const sink = { type: 'file', path: 'lake/', mode: 'append' };
    const load = async () =>
      (await run({ ...from('log.csv', { only_new: true }), name: 'log', sink })).rows.written;
    await nginx.responses();
    put('log.csv', 'n\n1\n');
    expect([await load(), await load()]).toEqual([1, 0]);
    put('log.csv', 'n\n1\n2\n3\n');
    expect([await load(), await load()]).toEqual([2, 0]);
    expect((await nginx.responses()).map(({ status }) => status)).toEqual([200, 304, 200, 304]);
  });

  test('Parquet is fetched by ranges, and no byte twice', async () => {
    const file = path.join(nginx.root, 'big.parquet');
    await duck(
      `copy (select md5(i::varchar) as h from range(100000) t(i)) to '${file}' (row_group_size 4096)`,
    );
    fs.utimesSync(file, clock, clock);
    const { size } = fs.statSync(file);
    const sent = async () => (await nginx.responses()).reduce((sum, { bytes }) => sum + bytes, 0);
    await sent();
    expect((await run(from('big.parquet'), { maxRecords: 10 })).rows.written).toBe(10);
    expect(await sent()).toBeLessThan(size / 3);
    for (const name of ['big.parquet', 'no-ranges/big.parquet']) {
      await run({ ...from(name), checkpoint: true, name: 'big' }, { restart: true });
      expect(await sent()).toBe(size);
      const missing = await duck(`from '${file}' except all from '${scratch.at('out.csv')}'`);
      expect(missing).toHaveLength(0);
    }
  });
});
