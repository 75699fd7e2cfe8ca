// Rows to fix go out as a file, and come back through the same pipeline.
import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { CsvReader, CsvWriter } from '@rowmill/csv';
import { MemoryDeadLetters, MemorySink, Pipeline, writeRowsToFix } from '@rowmill/engine';
import { Report } from '@rowmill/engine/report';
import {
  DeadLetterFile,
  FileSink,
  FileSource,
  FolderSink,
  LocalFileSystem,
  LocalWorkspace,
} from '@rowmill/files';
import { JsonReader, JsonWriter } from '@rowmill/json';
import { ParquetReader, ParquetWriter } from '@rowmill/parquet';
import { defineTable } from '@rowmill/schema';
import { XlsxReader, XlsxWriter } from '@rowmill/xlsx';
import { useScratch } from '../../../test/support/scratch';
import { DATE, workbookOf } from '../../xlsx/test/workbooks';

const scratch = useScratch();
const storage = () => new LocalFileSystem(scratch.folder);
const FORMATS = {
  csv: [CsvReader, CsvWriter],
  xlsx: [XlsxReader, XlsxWriter],
  json: [JsonReader, JsonWriter],
  parquet: [ParquetReader, ParquetWriter],
};
const formatOf = (path) => FORMATS[path.split('.').at(-1)];
const fileSink = (path) => new FileSink(path, storage(), new (formatOf(path)[1])());
const folder = (mode) => new FolderSink('out/', storage(), new ParquetWriter(), { mode });
const codesOf = (result) =>
  result.validation.messages.filter(({ severity }) => severity !== 'info').map(({ code }) => code);
const mend = (path, ...change) => scratch.write(path, scratch.read(path).replace(...change));

/** One pipeline, which can be given any file. */
function importer(columns, { sink = new MemorySink(), reader, onlyNew, omit, ...options } = {}) {
  const deadLetter = new DeadLetterFile('bad.jsonl', { omit, maxPercent: 90 }, scratch.folder);
  const settings = {
    rules: defineTable(columns, options),
    sink,
    deadLetter,
    name: 'job',
    workspace: new LocalWorkspace(scratch.folder),
    ...options,
  };
  const pipeline = (path) =>
    new Pipeline({
      source: new FileSource(path, storage(), new (formatOf(path)[0])(reader), { onlyNew }),
      ...settings,
    });
  return {
    pipeline,
    load: (path, how) => pipeline(path).run(how),
    rejects: async (path) =>
      (await pipeline(`in.${path.split('.').at(-1)}`).rejects(fileSink(path))).rows.written,
    async rows() {
      const copy = new MemorySink();
      await new Pipeline({ source: sink.contents(), sink: copy }).run();
      return copy.toRecords().map(Object.values);
    },
  };
}

describe.each(Object.keys(FORMATS))('by way of %s', (format) => {
  const fix = `fix.${format}`;

  test('values are read as the original was, though its few rows no longer show how', async () => {
    scratch.write(
      'in.csv',
      "zip;price;n;day;note;qty\n0150;1,5;2,5;25/06/2031;a;1\n5003;1.234;3;05/06/2031;'=1+1;7\n5004;1,234;4;06/06/2031;=A1;8\n",
    );
    const sink = folder('replace');
    await importer({ price: 'float', qty: { type: 'integer', max: 5 } }, { sink }).load('in.csv');
    const lenient = importer({ price: 'float', qty: 'integer' }, { sink });
    expect(await lenient.rejects(fix)).toBe(2);
    expect((await lenient.load(fix)).rows).toMatchObject({ written: 2 });
    expect(await lenient.rows()).toEqual([
      ['0150', 1.5, 2.5, '2031-06-25', 'a', 1],
      ['5003', 1234, 3, '2031-06-05', "'=1+1", 7],
      ['5004', 1.234, 4, '2031-06-06', '=A1', 8],
    ]);
    expect(scratch.read('bad.jsonl')).toBe('');
  });

  test("Excel's typed cells keep their meaning beside text", async () => {
    const rows = [
      ['rate', 'price', 'day', 'qty'],
      ['2,5%', '1,5', '25/06/2031', 1],
      [0.15, 1.234, DATE(48004), 7],
    ];
    fs.writeFileSync(scratch.at('in.xlsx'), workbookOf(rows));
    const columns = {
      rate: { type: 'float', format: 'percent' },
      price: 'float',
      day: { type: 'date', format: 'dd/MM/yyyy' },
    };
    const sink = folder('append');
    await importer({ ...columns, qty: { type: 'integer', max: 5 } }, { sink }).load('in.xlsx');
    const lenient = importer({ ...columns, qty: 'integer' }, { sink });
    await lenient.rejects(fix);
    await lenient.load(fix);
    expect((await lenient.rows()).at(-1)).toEqual([0.15, 1.234, '2031-06-05', 7]);
  });
});

test.each([
  [
    'csv',
    { delimiter: '|', quote: false, skipRows: 1, skipFooter: 1, comment: '2' },
    'Title\nid|n\n1|1\n3|9\nEnd\n',
  ],
  ['csv', { header: false }, '1,1\n3,9\n'],
  ['json', { records: 'data.rows' }, '{"data":{"rows":[{"id":1,"n":1},{"id":3,"n":9}]}}'],
  ['xlsx', { sheet: 'B', skipRows: 1, skipFooter: 1 }, [['Title'], ['id', 'n'], [1, 1], [3, 9], ['End']]],
])("a mended %s file doesn't have the layout %j", async (format, reader, content) => {
  fs.writeFileSync(scratch.at(`in.${format}`), format === 'xlsx' ? workbookOf({ B: content }) : content);
  const [sink, n] = [folder('replace'), { type: 'integer', aliases: ['column_2'] }];
  await importer({ n: { ...n, max: 5 } }, { sink, reader }).load(`in.${format}`);
  const lenient = importer({ n }, { sink, reader });
  await lenient.rejects(`fix.${format}`);
  await lenient.load(`fix.${format}`);
  expect(await lenient.rows()).toEqual([
    [1, 1],
    [3, 9],
  ]);
});

describe('a mended file', () => {
  const columns = { id: 'string', qty: 'integer' };
  const prepared = async (text, options, declared = columns) => {
    scratch.write('in.csv', text);
    const job = importer(declared, { sink: folder('replace'), ...options });
    await job.load('in.csv');
    await job.rejects('fix.csv');
    return job;
  };

  test('loads each row once, however often it is sent', async () => {
    const job = await prepared('id,qty\na,1\nb,x\nc,y\n', { batchSize: 1 });
    mend('fix.csv', 'b,x', 'b,2');
    expect((await job.load('fix.csv')).rows).toMatchObject({ written: 1, rejected: 1 });
    expect((await job.load('fix.csv')).rows).toMatchObject({ written: 0, filtered: 1, rejected: 1 });
    expect(await job.rejects('again.csv')).toBe(1);
    mend('fix.csv', 'c,y', 'c,3');
    await job.load('fix.csv');
    expect([await job.rows(), await job.rejects('again.csv')]).toEqual([
      [
        ['a', 1],
        ['b', 2],
        ['c', 3],
      ],
      0,
    ]);
    await job.load('in.csv');
    expect((await job.load('fix.csv')).rows.written).toBe(2);
  });

  test('keeps its rows in their first table, in a pipeline with no name', async () => {
    const job = await prepared('id,qty\na,1\nb,x\nc,y\n', { name: undefined });
    mend('fix.csv', 'b,x', 'b,2');
    await job.load('fix.csv');
    expect([await job.rejects('again.csv'), scratch.read('bad.jsonl').match(/\n/g).length]).toEqual([1, 1]);
  });

  test('is refused by a sink of one file, also in a check', async () => {
    const job = await prepared('id,qty\na,1\nb,x\n', { sink: fileSink('out.csv') });
    for (const result of [await job.load('fix.csv'), await job.pipeline('fix.csv').check()])
      expect(result.raised).toMatchObject({
        code: 'CONFIG_INVALID',
        message: expect.stringContaining('one file'),
      });
    expect(scratch.read('out.csv')).toBe('id,qty\na,1\n');
  });

  test("can't add a key that the sink has", async () => {
    const job = await prepared(
      'id,qty\na,1\na,2\n',
      {},
      { ...columns, id: { type: 'string', primaryKey: true } },
    );
    expect(codesOf(await job.load('fix.csv'))).toEqual(['PK_DUPLICATE']);
    expect(await job.rows()).toEqual([['a', 1]]);
  });

  test('has a ragged row in its first column, which stays bad until it is split', async () => {
    const job = await prepared('id,qty\na,1\nb,2,3\nc,4\n');
    for (let round = 0; round < 2; round++) {
      expect(codesOf(await job.load('fix.csv'))).toEqual(['RAGGED_ROW']);
      await job.rejects('fix.csv');
    }
    mend('fix.csv', '"b,2,3",', 'b,23');
    expect((await job.load('fix.csv')).rows.written).toBe(1);
  });

  test('needs back what omit cut, but not what was empty', async () => {
    const job = await prepared('id,qty,card\na,1,k1\nb,x,k2k2\nc,y,\n', { omit: ['card'] });
    expect(scratch.read('fix.csv')).not.toContain('k2k2');
    mend('fix.csv', /,[xy],/g, ',2,');
    expect((await job.load('fix.csv')).rows).toMatchObject({ written: 1, rejected: 1 });
    await job.rejects('fix.csv');
    expect((await job.load('fix.csv')).rows).toMatchObject({ written: 0, rejected: 1 });
    mend('fix.csv', 'b,2,', 'b,2,k2k2');
    await job.load('fix.csv');
    expect((await job.rows()).at(-1)).toEqual(['b', 2, 'k2k2']);
  });

  test('gets back the digits that a spreadsheet dropped, and keeps a correction', async () => {
    const job = await prepared('id,qty\na,1\n0151,x\n415555123456,x\n0152,x\n');
    mend('fix.csv', /^0151,x([^]*)^415555123456,x([^]*)^0152,x/m, '151,2$14.15555E+11,2$2153,2');
    expect(codesOf(await job.load('fix.csv'))).toEqual(['DIGITS_RESTORED', 'DIGITS_RESTORED']);
    expect((await job.rows()).map(([id]) => id)).toEqual(['a', '0151', '415555123456', '153']);
  });

  test('keeps to the currency of the original', async () => {
    const job = await prepared('id,qty\na,$1\nb,x\n');
    mend('fix.csv', 'b,x', 'b,€2');
    expect(codesOf(await job.load('fix.csv'))).toEqual(['AMBIGUOUS_VALUE']);
  });

  test('whose notes were cleared is not guessed at', async () => {
    const job = await prepared('id;n;qty\na;1,5;1\nb;1.234;x\n', {}, { ...columns, n: 'float' });
    scratch.write('fix.csv', 'id,n,qty,rowmill_problems\nb,1.234,2,\n');
    expect(codesOf(await job.load('fix.csv'))).toEqual(['AMBIGUOUS_VALUE']);
  });

  test('adds under a checkpoint too', async () => {
    const job = await prepared('id,qty\na,1\nb,x\nc,y\n', { checkpoint: true, batchSize: 1 });
    mend('fix.csv', /,[xy],/g, ',2,');
    expect((await job.load('fix.csv', { restart: true })).rows.written).toBe(2);
    expect(await job.rows()).toHaveLength(3);
  });
});

test.each([
  ['replace', false],
  ['append', true],
])('ordinary and mended files of one glob load once each, in mode %s', async (mode, onlyNew) => {
  scratch.write('in/1.csv', 'Id;Price;qty;n\na;1,5;1;1\nb;1.234;x;1\n');
  scratch.write('in/2.csv', 'ID,price,qty,n\nc,2.5,1,1\nd,1.234,x,-3\n');
  const job = importer({ id: 'string', price: 'float', qty: 'integer' }, { sink: folder(mode), onlyNew });
  await job.load('in/*.csv');
  await job.rejects('in/0.csv');
  mend('in/0.csv', /,x,/g, ',2,');
  for (let round = 0; round < 2; round++) expect((await job.load('in/*.csv')).isSuccess).toBe(true);
  expect((await job.rows()).sort()).toEqual([
    ['a', 1.5, 1, 1],
    ['b', 1234, 2, 1],
    ['c', 2.5, 1, 1],
    ['d', 1.234, 2, -3],
  ]);
});

test('the file to fix has one table, and replaces nothing that the pipeline reads', async () => {
  const table = (name) => {
    scratch.write(`${name}.csv`, 'n\n1\nx\n');
    return {
      source: new FileSource(`${name}.csv`, storage(), new CsvReader()),
      rules: defineTable({ n: 'integer' }),
      sink: new MemorySink(),
    };
  };
  const pipeline = new Pipeline({
    tables: { a: table('a'), b: table('b') },
    deadLetter: new MemoryDeadLetters(),
  });
  await pipeline.run();
  expect((await pipeline.rejects(fileSink('fix.csv'))).raised.message).toContain('"a", "b"');
  expect((await pipeline.rejects(fileSink('a.csv'), { table: 'a' })).raised.code).toBe('CONFIG_INVALID');
  expect((await pipeline.rejects(fileSink('fix.csv'), { table: 'b' })).rows.written).toBe(1);
});

test('code can write the rows to fix and the report from memory', async () => {
  scratch.write('in.csv', 'Id,Mail\n1,a@b\n2,nobody\n');
  const deadLetter = new MemoryDeadLetters();
  const job = importer(
    { email: { type: 'string', aliases: ['Mail'], pattern: '.+@.+', message: 'Enter an address' } },
    { deadLetter },
  );
  const pipeline = job.pipeline('in.csv');
  const report = new Report(pipeline);
  const page = report.html(await pipeline.run({ observer: report }));
  expect(page).toMatch(/Enter an address[^]*>Mail<[^]*>Where<[^]*>Id</);
  expect(page).not.toContain('.+@');

  await writeRowsToFix(deadLetter.letters, fileSink('fix.csv'));
  expect(scratch.read('fix.csv')).toMatch(
    /^\ufeffId,Mail,rowmill_problems\r\n2,nobody,Mail: Enter an address\./,
  );
  mend('fix.csv', 'nobody', 'c@d');
  await job.load('fix.csv');
  expect([await job.rows(), deadLetter.letters]).toEqual([
    [
      [1, 'a@b'],
      [2, 'c@d'],
    ],
    [],
  ]);
});

test('a replay reads amounts and percentages as their file did', async () => {
  scratch.write('in.csv', 'price;rate;qty\n1,50 €;1%;1\n(1.234 €);2,5%;x\n');
  const job = importer(
    { price: 'float', rate: { type: 'float', format: 'percent' }, qty: 'integer' },
    { sink: folder('append') },
  );
  await job.load('in.csv');
  mend('bad.jsonl', '"qty":"x"', '"qty":"2"');
  await job.pipeline('in.csv').replay();
  expect((await job.rows()).at(-1)).toEqual([-1234, 0.025, 2]);
});

test('a resumed run still knows which row came first', async () => {
  scratch.write('in.csv', 'id\n1\n2\n3\n2\n');
  const job = importer(
    { id: { type: 'integer', unique: true } },
    { sink: folder('append'), checkpoint: true, batchSize: 1 },
  );
  const stop = new AbortController();
  const observer = { read: (_, batch) => batch.origin.place(0).row === 3 && stop.abort(), remarked() {} };
  await job.load('in.csv', { signal: stop.signal, observer });
  const resumed = await job.load('in.csv');
  expect(resumed.rows.read).toBe(2);
  expect(resumed.validation.messages).toMatchObject([{ problem: 'This is already in row 2 (line 3)' }]);
});
