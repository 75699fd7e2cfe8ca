import fs from 'node:fs';
import { afterEach, expect, jest, test } from '@jest/globals';
import * as arrow from 'apache-arrow';
import fc from 'fast-check';
import { chunksOf, textColumnOf, textsOf } from '@rowmill/columns';
import { takeData } from '@rowmill/columns/internal';
import { CsvReader } from '@rowmill/csv';
import { MemorySink, Pipeline } from '@rowmill/engine';
import { FileSource, FolderSink, LocalFileSystem } from '@rowmill/files';
import { ParquetReader, ParquetWriter } from '@rowmill/parquet';
import { makeTable } from '../../../test/support/arrow';
import { holds } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';
import { PartitionSorter } from '../dist/parts/partition-sorter.js';
import { syncFolder } from '../dist/sync-folder.js';

const scratch = useScratch();
afterEach(() => void jest.restoreAllMocks());
const onPosix = process.platform === 'win32' ? test.skip : test;
const local = () => new LocalFileSystem(undefined, { folder: scratch.folder });

function load(folder, text, partitionBy) {
  scratch.write('in.csv', text);
  const sink = new FolderSink(folder, local(), new ParquetWriter(), { mode: 'append', partitionBy });
  return new Pipeline({ source: new FileSource('in.csv', local(), new CsvReader()), sink }).run();
}

/** Calls `instead` in place of each sync, with the inode. */
async function onSync(instead) {
  const probe = await fs.promises.open(process.execPath);
  await probe.close();
  jest.spyOn(Object.getPrototypeOf(probe), 'sync').mockImplementation(async function () {
    await instead(fs.fstatSync(this.fd).ino);
  });
}

test('texts of any length are taken in any order as they were', async () => {
  const text = fc.option(fc.string({ unit: 'grapheme', maxLength: 24, size: 'max' }));
  const runs = fc.array(fc.tuple(fc.nat(), fc.integer({ min: 1, max: 4 })), { maxLength: 40, size: 'max' });
  await holds(
    fc.property(fc.array(text, { minLength: 2, maxLength: 40, size: 'max' }), runs, (texts, picked) => {
      const rest = texts.slice(1);
      const rows = picked.flatMap(([start, length]) =>
        Array.from({ length }, (_, at) => (start + at) % rest.length),
      );
      const taken = takeData(textColumnOf(texts).slice(1, rest.length), Uint32Array.from(rows));
      expect(textsOf(taken)).toEqual(rows.map((row) => rest[row]));
    }),
    200,
  );
});

test('small, empty and large partitions are merged as a plain sort would', async () => {
  const stretch = fc.tuple(fc.nat(30), fc.constantFrom(1, 1, 2, 7, 300, 9000));
  await holds(
    fc.asyncProperty(
      fc.array(fc.array(stretch, { minLength: 1, maxLength: 5 }), { minLength: 1, maxLength: 5 }),
      fc.constantFrom(1, 50_000, 10 ** 7),
      async (batches, runBytes) => {
        const sorter = new PartitionSorter(makeTable(['s', new arrow.Utf8(), []]).schema, runBytes);
        const rows = [];
        let count = 0;
        for (const stretches of batches) {
          const numbers = stretches.flatMap(([partition, length]) => Array(length).fill(partition));
          const texts = numbers.map((_, at) => (at % 5 === 3 ? null : `row ${rows.length + at}`));
          numbers.forEach((partition, at) => rows.push([partition, texts[at]]));
          count = Math.max(count, ...stretches.map(([partition]) => partition + 1));
          await sorter.add(
            { length: texts.length, columns: [textColumnOf(texts)] },
            Uint32Array.from(numbers),
            count,
          );
        }
        const [found, ended] = [[], []];
        for await (const { partition, chunk, isLast } of sorter.drain()) {
          for (const text of textsOf(chunk.columns[0])) found.push([partition, text]);
          if (isLast) ended.push(partition);
        }
        rows.sort(([a], [b]) => a - b);
        expect(JSON.stringify(found)).toBe(JSON.stringify(rows));
        expect(ended).toEqual([...new Set(rows.map(([partition]) => partition))]);
      },
    ),
    15,
  );
});

test('a partition that is too large for one piece comes in several, between its small neighbours', async () => {
  const table = makeTable([
    's',
    new arrow.Utf8(),
    Array.from({ length: 12 }, (_, row) => `${row}`.padEnd(2 ** 20)),
  ]);
  const sorter = new PartitionSorter(table.schema);
  await sorter.add(chunksOf(table)[0], Uint32Array.of(2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0), 3);
  const pieces = [];
  for await (const { partition, chunk, isLast } of sorter.drain())
    pieces.push([partition, textsOf(chunk.columns[0]).map(Number).join(), isLast]);
  expect(pieces).toEqual([
    [0, '11', true],
    [1, '1,2,3,4', false],
    [1, '5,6,7,8', false],
    [1, '9,10', true],
    [2, '0', true],
  ]);
});

onPosix(
  'each part, and each name on the way to it, is synced before the manifest calls it live',
  async () => {
    const durable = new Set();
    const everything = () => ['', ...fs.readdirSync(scratch.folder, { recursive: true })];
    await onSync((inode) => {
      const manifest = scratch.at('data/lake/_rowmill/manifest');
      if (fs.existsSync(manifest) && JSON.parse(fs.readFileSync(manifest, 'utf8')).parts.length > 0) return;
      durable.add(inode);
      const inodeOf = (name) => fs.statSync(scratch.at(name), { throwIfNoEntry: false })?.ino;
      const synced = everything().find((name) => inodeOf(name) === inode);
      if (fs.statSync(scratch.at(synced)).isDirectory())
        for (const name of scratch.list(synced)) durable.add(synced ? `${synced}/${name}` : name);
    });
    const rows = Array.from({ length: 20 }, (_, row) => `${row % 7},${row},${row}\n`);
    expect((await load('data/lake/', `a,b,n\n${rows.join('')}`, ['a', 'b'])).raised).toBeUndefined();
    const written = everything().filter((name) => name.startsWith('data') && !name.includes('_rowmill'));
    const parts = written.filter((name) => name.endsWith('.parquet'));
    expect(parts.filter((name) => durable.has(fs.statSync(scratch.at(name)).ino))).toHaveLength(20);
    expect(written.filter((name) => !durable.has(name))).toEqual([]);
  },
);

onPosix('those who ask during a sync of a folder share the next, and not its failure', async () => {
  let syncs = 0;
  await onSync(() => {
    if (++syncs === 1) throw new Error('the first');
  });
  const results = await Promise.allSettled(Array.from({ length: 4 }, () => syncFolder(scratch.folder)));
  expect([syncs, ...results.map(({ status }) => status === 'fulfilled')]).toEqual([
    2,
    false,
    true,
    true,
    true,
  ]);
});

onPosix.each([
  ['a link to a folder', 'link/', 'far/away'],
  ['a link to a folder that is yet to be made', 'dangling/', 'far/new'],
  ['the folder above a link', 'link/../lake/', 'far/lake'],
])('parts are written through %s', async (_, folder, real) => {
  fs.mkdirSync(scratch.at('far/away'), { recursive: true });
  fs.symlinkSync('far/away', scratch.at('link'));
  fs.symlinkSync('far/new', scratch.at('dangling'));
  expect((await load(folder, 'k,n\na,1\nb,2\n', ['k'])).raised).toBeUndefined();
  expect([scratch.list(), scratch.list(real), scratch.list(`${real}/k=a`)]).toEqual([
    ['dangling', 'far', 'in.csv', 'link'],
    ['_rowmill', 'k=a', 'k=b'],
    [expect.stringMatching(/^part-/)],
  ]);
});

test('a small part is fetched with one read each time that it is opened', async () => {
  await load('lake/', 'k,n\na,1\nb,2\n', ['k']);
  const [storage, sink, reads] = [local(), new MemorySink(), []];
  const open = storage.open.bind(storage);
  storage.open = async (path) => {
    const file = await open(path);
    if (path.endsWith('.parquet')) reads.push(jest.spyOn(file, 'read'));
    return file;
  };
  const { raised } = await new Pipeline({
    source: new FileSource('lake/', storage, new ParquetReader()),
    sink,
  }).run();
  expect([raised, reads.map(({ mock }) => mock.calls.length)]).toEqual([undefined, [1, 1, 1, 1]]);
});
