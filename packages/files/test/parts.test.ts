import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, jest, test } from '@jest/globals';
import * as arrow from 'apache-arrow';
import fc from 'fast-check';
import { chunksOf, tableOf, toRecords } from '@rowmill/columns';
import { joinChunks, sliceChunk } from '@rowmill/columns/internal';
import { CsvReader, CsvWriter } from '@rowmill/csv';
import { MemorySink, Pipeline } from '@rowmill/engine';
import { FileSource, FolderSink, LocalFileSystem } from '@rowmill/files';
import { JsonWriter } from '@rowmill/json';
import { ParquetReader, ParquetWriter } from '@rowmill/parquet';
import { sinkCases, withSkips } from '@rowmill/testkit';
import { everyLayout, makeTable } from '../../../test/support/arrow';
import { BIN, commandIn } from '../../../test/support/command';
import { duck } from '../../../test/support/duckdb';
import { holds, lines, sourceOf } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';
import { Folder } from '../dist/parts/folder.js';
import { HeldRows } from '../dist/parts/held-rows.js';
import { PartitionSorter } from '../dist/parts/partition-sorter.js';

const scratch = useScratch();
const rowmill = commandIn(scratch);
const local = () => new LocalFileSystem(scratch.folder);
const filesIn = (folder) =>
  Array.from(fs.readdirSync(scratch.at(folder), { recursive: true }))
    .filter((name) => fs.statSync(scratch.at(`${folder}/${name}`)).isFile())
    .sort();
const manifest = () => JSON.parse(scratch.read('lake/_rowmill/manifest'));
/** As a reader that knows nothing of the manifest. */
const seen = async (what = 'n::varchar') =>
  (await duck(`select ${what} from '${scratch.at('lake/**/*.parquet')}' order by n`)).map((row) =>
    row.join(' '),
  );
const codes = (result) => result.validation.messages.map(({ code }) => code);

let inputs = 0;
function load(text, options, { storage = local(), writer = new ParquetWriter(), ...settings } = {}) {
  const name = `in-${inputs++}.csv`;
  scratch.write(name, text);
  const sink = new FolderSink('lake/', storage, writer, { mode: 'append', ...options });
  return new Pipeline({ source: new FileSource(name, local(), new CsvReader()), sink, ...settings }).run();
}

async function readBack(path = 'lake/', reader = new ParquetReader()) {
  const sink = new MemorySink();
  const result = await new Pipeline({ source: new FileSource(path, local(), reader), sink }).run();
  return {
    result,
    records: sink.toRecords(),
    columns: sink.table.schema.fields.map(({ name, type }) => `${name} ${type}`),
  };
}

const pipelineFile = (keys) =>
  scratch.write(
    'p.yaml',
    JSON.stringify({
      version: 1,
      source: { type: 'file', path: 'in.csv' },
      sink: { type: 'file', path: 'lake/', mode: 'append', partition_by: ['city'] },
      ...keys,
    }),
  );

const conformance = sinkCases({
  create(folder) {
    const storage = new LocalFileSystem(folder);
    return {
      sink: new FolderSink('lake/', storage, new ParquetWriter(), { mode: 'append' }),
      contents: new FileSource('lake/', storage, new ParquetReader()),
    };
  },
});
for (const { name, run, skip } of await withSkips(conformance)) (skip ? test.skip : test)(name, run);

test('any text names a folder inside the lake, and comes back from DuckDB and from Rowmill', async () => {
  const odd = [
    '',
    '.',
    '..',
    '../..',
    '/',
    '\\',
    'a=b',
    '%41',
    'NULL',
    'null',
    '__HIVE_DEFAULT_PARTITION__',
    ' a ',
    'a\nb',
    '\0',
    '😀',
    '007',
    '_x',
    '*',
    null,
  ];
  const values = [
    ...new Set([
      ...odd,
      ...fc.sample(fc.string({ unit: 'grapheme', maxLength: 8 }), { seed: 1, numRuns: 40 }),
    ]),
  ];
  const table = makeTable(['k', new arrow.Utf8(), values], ['n', new arrow.Int32(), [...values.keys()]]);
  const sink = new FolderSink('lake/', local(), new ParquetWriter(), { mode: 'append', partitionBy: ['k'] });
  await new Pipeline({ source: sourceOf(table), sink }).run();
  expect([scratch.list(), scratch.list('lake').length]).toEqual([['lake'], values.length + 1]);
  expect((await duck(`select k from '${scratch.at('lake/**/*.parquet')}' order by n`)).flat()).toEqual(
    values,
  );
  expect((await readBack()).records.map(({ k }) => k)).toEqual(values);
});

test('partition columns keep their types and their places, and a value that is too long is a bad row', async () => {
  const text = `n,day,zip,ok,note,price\n1,2024-02-29,01234,true,a,1.5\n2,,123,false,b,2\n3,2024-01-01,${'9'.repeat(300)},true,c,3\n`;
  const result = await load(
    text,
    { partitionBy: ['zip', 'day', 'ok', 'price'] },
    { onError: 'log_and_continue' },
  );
  expect([result.rows, codes(result)]).toEqual([
    { read: 3, written: 2, filtered: 0, rejected: 1 },
    ['SINK_REJECTED'],
  ]);
  const { records, columns } = await readBack();
  expect(columns).toEqual([
    'n Int64',
    'day Date32<DAY>',
    'zip Utf8',
    'ok Bool',
    'note Utf8',
    'price Float64',
  ]);
  expect(records).toEqual([
    { n: 1, day: '2024-02-29', zip: '01234', ok: true, note: 'a', price: 1.5 },
    { n: 2, day: null, zip: '123', ok: false, note: 'b', price: 2 },
  ]);
});

test('chunks of every layout join into one with the same values', async () => {
  const [whole, other] = [everyLayout(40), everyLayout(9)];
  const cut = fc.tuple(fc.nat(40), fc.nat(40)).map((ends) => ends.sort((a, b) => a - b));
  await holds(
    fc.property(fc.array(cut, { maxLength: 4 }), (cuts) => {
      const table = tableOf(whole.schema, [
        ...cuts.map((ends) => sliceChunk(chunksOf(whole)[0], ...ends)),
        ...chunksOf(other),
      ]);
      const joined = joinChunks(table);
      expect([joined.batches.length, toRecords(joined)]).toEqual([1, toRecords(table)]);
    }),
    30,
  );
});

test('the sorter keeps the order within each partition, however often it spools', async () => {
  await holds(
    fc.asyncProperty(
      fc.array(fc.array(fc.nat(6), { minLength: 1, maxLength: 60 }), { maxLength: 8 }),
      fc.integer({ min: 1, max: 3000 }),
      async (batches, runBytes) => {
        const sorter = new PartitionSorter(makeTable(['n', new arrow.Int32(), []]).schema, runBytes);
        const expected = Array.from({ length: 7 }, () => []);
        let next = 0;
        for (const partitions of batches) {
          const numbers = partitions.map((partition) => (expected[partition].push(next), next++));
          await sorter.add(
            chunksOf(makeTable(['n', new arrow.Int32(), numbers]))[0],
            Uint32Array.from(partitions),
            7,
          );
        }
        const found = expected.map(() => []);
        for await (const { partition, chunk } of sorter.drain())
          found[partition].push(...chunk.columns[0].values);
        expect(found).toEqual(expected);
      },
    ),
    60,
  );
});

test('scattered rows make one part for each partition, with few files open', async () => {
  scratch.write('in.csv', `city,n\n${lines(60_000, (row) => `${(row * 7919) % 1200},${row}`)}`);
  pipelineFile({ batch_size: 1000 });
  const { status } = spawnSync(
    'bash',
    ['-c', 'ulimit -n 80; exec "$@"', '', process.execPath, BIN, 'run', 'p.yaml'],
    { cwd: scratch.folder },
  );
  expect([status, filesIn('lake').length]).toEqual([0, 1201]);
  expect(
    await duck(
      `select count(*), count(*) filter (city::int = (n * 7919) % 1200) from '${scratch.at('lake/**/*.parquet')}'`,
    ),
  ).toEqual([['60000', '60000']]);
});

test.each([
  ['Parquet', new ParquetWriter()],
  ['CSV', new CsvWriter()],
  ['JSON', new JsonWriter()],
])('%s parts stay under max_file_size, and are not much smaller', async (_, writer) => {
  const text = `n,k,text\n${lines(40_000, (row) => `${row},${row % 2},${Math.imul(row, 2654435761).toString(36)} and more`)}`;
  for (const partitionBy of [[], ['k']]) {
    await load(text, { mode: 'replace', partitionBy, maxFileSize: '60kB' }, { writer });
    const sizes = manifest().parts.map(({ path }) => fs.statSync(scratch.at(`lake/${path}`)).size);
    expect([
      sizes.length > 5,
      Math.max(...sizes) <= 60_000,
      sizes.filter((size) => size < 40_000).length <= 2,
    ]).toEqual([true, true, true]);
    expect(
      await duck(`select count(distinct n), count(*) from '${scratch.at(`lake/**/*${writer.extension}`)}'`),
    ).toEqual([['40000', '40000']]);
  }
});

test('the three modes keep, swap or partly swap the parts, and leave no empty folder', async () => {
  const by = { partitionBy: ['city'] };
  await load('city,n\nOslo,1\nLyon,2\n', by);
  await load('n,city\n3,Oslo\n', by);
  expect(await seen()).toEqual(['1', '2', '3']);
  await load('city,n\nOslo,4\nRome,5\n', { ...by, mode: 'replace_partitions' });
  await load('city,n\n', { ...by, mode: 'replace_partitions' });
  expect(await seen()).toEqual(['2', '4', '5']);
  await load('city,n\nRome,6\n', { ...by, mode: 'replace' });
  expect([await seen(), scratch.list('lake')]).toEqual([['6'], ['_rowmill', 'city=Rome']]);
  await load('city,n\n', { ...by, mode: 'replace' });
  expect([await seen(), (await readBack()).columns]).toEqual([[], ['city Utf8', 'n Utf8']]);
  await load('city,n\nOslo,7\n', by);
  expect([(await readBack()).records, filesIn('lake').length]).toEqual([[{ city: 'Oslo', n: 7 }], 2]);
});

test("appended rows take the folder's types exactly, or are refused", async () => {
  await load('n,price,code\n1,1.5,x\n');
  await load('n,price,code\n2,2,1.10\n');
  const partly = await load('n,price,code\n3,,\n4.5,1,y\n', {}, { onError: 'log_and_continue' });
  expect([partly.rows.rejected, await seen('n, price, code')]).toEqual([1, ['1 1.5 x', '2 2 1.10', '3  ']]);
  expect((await load('n,price,code\n007,1,y\n')).raised.code).toBe('SINK_REJECTED');
  for (const other of [
    load('n,price\n5,1\n'),
    load('n,price,code,more\n5,1,a,b\n'),
    load('n,price,code\n5,1,a\n', { partitionBy: ['code'] }),
    load('n,price,code\n5,1,a\n', {}, { writer: new CsvWriter() }),
  ])
    expect((await other).raised.code).toBe('SCHEMA_MISMATCH');
  expect(filesIn('lake').length).toBe(4);
});

test("another tool's folder is read with its partition columns, added to, and never deleted from", async () => {
  await duck(
    `copy (from (values (1, '2024-01-31'::date, 'é b/c', '01'), (2, null, 'x', '12')) t(n, day, name, month)) to '${scratch.at('lake')}' (format parquet, partition_by (day, name, month))`,
  );
  for (const name of ['_SUCCESS', '.part.crc', '_temporary/0/a.parquet', 'README.txt'])
    scratch.write(`lake/${name}`, 'not a table');
  const { status, stdout, stderr } = rowmill('copy', 'lake/', '-', '--to-format', 'jsonl');
  expect([status, stdout]).toEqual([
    0,
    '{"n":1,"day":"2024-01-31","name":"é b/c","month":"01"}\n{"n":2,"day":null,"name":"x","month":"12"}\n',
  ]);
  expect(stderr).toMatch(/README.txt: info UNEXPECTED_FILE/);

  const [theirs, by] = [filesIn('lake'), { partitionBy: ['day', 'name', 'month'] }];
  await load('n,day,name,month\n3,2024-02-01,y,02\n', by);
  expect((await readBack()).records.map(({ n }) => n)).toEqual([1, 2, 3]);
  expect(codes(await load('n,day,name,month\n4,2024-02-01,y,02\n', { ...by, mode: 'replace' }))).toEqual([
    'UNEXPECTED_FILE',
  ]);
  const { records, result } = await readBack();
  expect([records.map(({ n }) => n), codes(result)[0]]).toEqual([[4], 'UNEXPECTED_FILE']);
  expect(filesIn('lake')).toEqual(expect.arrayContaining(theirs));
});

test("a folder's format is its files', unless they have several", () => {
  scratch.write('lake/k=1/a.csv', 'n\n1\n');
  scratch.write('lake/k=2/b.CSV', 'n\n2.5\n');
  expect(rowmill('copy', 'lake/', '-', '--to-format', 'csv').stdout).toBe('n,k\n1,1\n2.5,2\n');
  scratch.write('lake/about.json', '{}');
  expect(rowmill('copy', 'lake/', 'out.csv').stderr).toMatch(/has .json and .csv files. Set format/);
  expect(rowmill('copy', 'lake/', 'out.csv', '--from-format', 'csv').status).toBe(0);
  expect(rowmill('copy', 'none/', 'out.csv').stderr).toMatch(/FILE_NOT_FOUND/);
});

test('a manifest that is damaged, newer or leads outside is refused, and deletes nothing', async () => {
  await load('n\n1\n');
  const good = manifest();
  const outside = `../${good.parts[0].path}`;
  scratch.write(good.parts[0].path, 'not in the lake');
  for (const text of [
    '{',
    JSON.stringify({ ...good, version: 2 }),
    JSON.stringify({ ...good, dropped: [outside] }),
  ]) {
    scratch.write('lake/_rowmill/manifest', text);
    expect([
      (await readBack()).result.raised.code,
      (await load('n\n2\n', { mode: 'replace' })).raised.code,
    ]).toEqual(['MALFORMED_FILE', 'MALFORMED_FILE']);
  }
  scratch.write('lake/mine.parquet', 'mine');
  scratch.write('lake/_rowmill/manifest', JSON.stringify({ ...good, dropped: ['mine.parquet'] }));
  await load('n\n2\n');
  expect([scratch.read('lake/mine.parquet'), scratch.read(good.parts[0].path)]).toEqual([
    'mine',
    'not in the lake',
  ]);
});

test('runs that append at the same time all get in', async () => {
  const results = await Promise.all(
    [1, 2, 3, 4, 5, 6].map((n) => load(`city,n\nOslo,${n}\n`, { partitionBy: ['city'] })),
  );
  expect([results.map(({ status }) => status).join(), manifest().parts.length]).toEqual([
    Array(6).fill('success').join(),
    6,
  ]);
  expect(await seen()).toEqual(['1', '2', '3', '4', '5', '6']);
});

test('a commit that fails halfway is taken back', async () => {
  await load('city,n\nOslo,1\n', { partitionBy: ['city'] });
  const [before, storage] = [filesIn('lake'), local()];
  const publish = storage.publish.bind(storage);
  storage.publish = (path, receipt) =>
    path.includes('Rome') ? Promise.resolve(false) : publish(path, receipt);
  const { raised } = await load(
    'city,n\nOslo,2\nRome,3\n',
    { partitionBy: ['city'], mode: 'replace' },
    { storage },
  );
  expect([raised.code, filesIn('lake'), manifest().pending]).toEqual(['WRITE_FAILED', before, []]);
});

test.each([
  ['this machine', (text) => text],
  [
    'another machine, long ago',
    (text) => text.replace(/("run": "\w+-p)\w{8}/, '$1ffffffff').replace(/"since": "\d+/, '"since": "2020'),
  ],
])(
  'the parts that a run on %s had put in place when it was killed are never live, and the next run deletes them',
  async (_, disguise) => {
    scratch.write('in.csv', `city,n\n${lines(30, (row) => `c${row},${row}`)}`);
    pipelineFile({});
    const killer = scratch.write(
      'kill.cjs',
      `const fs = require('fs/promises'), { rename } = fs; let parts = 0;
      fs.rename = (from, to) => rename(from, to).then(() => to.endsWith('.parquet') && ++parts === 5 && process.kill(process.pid, 'SIGKILL'));
      require('module').syncBuiltinESMExports();`,
    );
    expect(
      spawnSync(process.execPath, ['-r', killer, BIN, 'run', 'p.yaml'], { cwd: scratch.folder }).signal,
    ).toBe('SIGKILL');
    expect([(await seen()).length >= 5, (await readBack()).result.raised.code]).toEqual([
      true,
      'FILE_NOT_FOUND',
    ]);
    scratch.write('lake/_rowmill/manifest', disguise(scratch.read('lake/_rowmill/manifest')));
    expect(rowmill('run', 'p.yaml').status).toBe(0);
    expect([(await seen()).length, filesIn('lake').length, manifest().pending]).toEqual([30, 31, []]);
  },
);

test("a folder is not searched for each part's leftovers, which go with their run", async () => {
  const storage = local();
  const stage = jest.spyOn(storage, 'stage');
  const batch = makeTable(['s', new arrow.Utf8(), ['x'.repeat(2000)]]);
  const run = () => {
    const sink = new FolderSink('lake/', storage, new CsvWriter(), { mode: 'append', maxFileSize: 1024 });
    return new Pipeline({ source: sourceOf(batch, batch, batch), sink }).run();
  };
  await run();
  const searched = stage.mock.calls.filter(([, , hints]) => !hints?.isUnique).map(([path]) => path);
  expect([new Set(searched), filesIn('lake').length]).toEqual([new Set(['lake/_rowmill/manifest']), 4]);

  const hidden = () => filesIn('lake').filter((name) => name.startsWith('.'));
  const killed = `lake/${filesIn('lake')[1].replace(/_\d+_\w*-/, `_${process.pid}_gone-`)}`;
  const leave = async () => (await storage.stage(killed, undefined, { isUnique: true })).prepare();
  await leave();
  fs.renameSync(
    scratch.at(`lake/${hidden()[0]}`),
    scratch.at(`lake/${hidden()[0].replace(/\w+(-\w*\.tmp)$/, 'gone$1')}`),
  );
  await leave();
  expect(hidden()).toHaveLength(2);
  await run();
  expect(hidden()).toEqual([]);
});

test('held rows give way to the parts that have them, and damage to them is noticed', async () => {
  const table = makeTable(['n', new arrow.Int32(), [1, 2]]);
  const saved = [];
  const open = () =>
    new HeldRows(
      Folder.writable('lake/', local()),
      'tag',
      table.schema,
      { saved: [...saved], add: (note) => saved.push(note) },
      1,
    );
  const restored = async (held, rows = []) => {
    for await (const { columns, length } of held.restore())
      rows.push(...columns[0].values.subarray(0, length));
    return rows;
  };
  const first = open();
  first.add(chunksOf(table)[0]);
  await first.save();
  expect([first.isFull, await restored(open())]).toEqual([true, [1, 2]]);
  first.replaceWith([{ path: 'a' }]);
  first.add(sliceChunk(chunksOf(table)[0], 1, 2));
  await first.save();
  expect([open().parts, await restored(open()), filesIn('lake')]).toEqual([
    [{ path: 'a' }],
    [2],
    ['_rowmill/held-tag-2'],
  ]);
  scratch.write('lake/_rowmill/held-tag-2', 'x');
  await expect(restored(open())).rejects.toMatchObject({ code: 'STATE_INVALID' });
});

test("only_new and replay work on both sides, and a dead letter has its row's partition", async () => {
  scratch.write('in/city=Oslo/a.csv', 'id,n\n1,1\n2,x\n3,3,3\n');
  const columns = { id: { type: 'integer', primary_key: true }, n: 'integer' };
  pipelineFile({
    name: 'a',
    source: { type: 'file', path: 'in/', only_new: true },
    columns,
    dead_letter: 'bad.jsonl',
  });
  const counts = (...args) =>
    Object.values(JSON.parse(rowmill(...args, 'p.yaml', '--json').stdout).rows).join();
  expect([counts('run'), counts('run')]).toEqual(['3,1,0,2', '0,0,0,0']);
  scratch.write('in/city=Rome/b.csv', 'id,n\n4,4\n5,y\n');
  expect(counts('run')).toBe('2,1,0,1');
  scratch.write(
    'bad.jsonl',
    scratch
      .read('bad.jsonl')
      .replace('"n":"x"', '"n":"2"')
      .replace('3,3,3', '3,3')
      .replace('"id":"5","n":"y"', '"id":"1","n":"5"'),
  );
  expect([counts('replay'), await seen('n, city')]).toEqual([
    '3,2,0,1',
    ['1 Oslo', '2 Oslo', '3 Oslo', '4 Rome'],
  ]);
  expect(scratch.read('bad.jsonl')).toMatch(/PK_DUPLICATE/);
});

test.each([
  [{ path: 'lake/' }, /sink.mode: is needed/],
  [{ path: 'a.csv', partition_by: ['a'] }, /sink.partition_by: is for a folder/],
  [{ path: 'lake/', mode: 'replace_partitions' }, /sink.partition_by: is needed/],
  [
    { path: 'lake/', mode: 'append', max_file_size: 'large' },
    /sink.max_file_size: must be a number of bytes/,
  ],
  [{ path: 'in/', mode: 'append' }, /is also the source/],
])('the sink %j is refused', (sink, message) => {
  pipelineFile({ source: { type: 'file', path: 'in/' }, sink: { type: 'file', ...sink } });
  const { status, stderr } = rowmill('validate', 'p.yaml');
  expect([status, stderr]).toEqual([3, expect.stringMatching(message)]);
});
