import { describe, expect, test } from '@jest/globals';
import { nameOfType } from '@rowmill/columns';
import { addedFrom, isBookkeeping } from '@rowmill/columns/internal';
import { CsvReader } from '@rowmill/csv';
import { MemorySink, Pipeline } from '@rowmill/engine';
import { FileSink, FileSource, LocalFileSystem } from '@rowmill/files';
import { ParquetReader, ParquetWriter } from '@rowmill/parquet';
import { AddColumns, Cast, DropColumns, FilterRows, MapRows, RenameColumns } from '@rowmill/processors';
import { useScratch } from '../../../test/support/scratch';
import { draftPlan } from '../../engine/dist/plan/make-plan.js';
import { lineageOf } from '../../engine/dist/plan/lineage.js';

const scratch = useScratch();
const disk = () => new LocalFileSystem(undefined, { folder: scratch.folder });

async function run(path, processors, reader = new CsvReader()) {
  const sink = new MemorySink();
  const result = await new Pipeline({
    source: new FileSource(path, disk(), reader),
    processors,
    sink,
    batchSize: 2,
  }).run();
  return { rows: sink.toRecords(), fields: sink.table.schema.fields, messages: result.validation.messages };
}

describe('AddColumns', () => {
  test('gives each row its own file, line and number, after others were dropped', async () => {
    scratch.write('in/a/x.csv', 'n,s\n1,"two\nlines"\n2,b\n3,c\n');
    scratch.write('in/b/x.csv', 'n,s\n4,d\n');
    const added = new AddColumns({
      f: { from: 'file' },
      l: { from: 'line' },
      r: { from: 'row', type: 'string' },
    });
    const { rows } = await run('./in/*/x.csv', [new FilterRows('n', '!=', 2), added]);
    expect(rows.map(({ f, l, r }) => [f, l, r])).toEqual([
      ['in/a/x.csv', 2, '1'],
      ['in/a/x.csv', 5, '3'],
      ['in/b/x.csv', 2, '1'],
    ]);
  });

  test.each([
    [{ value: 7 }, 'integer', 7],
    [{ value: 2n ** 63n - 1n }, 'integer', 2n ** 63n - 1n],
    [{ value: 2n ** 64n }, 'decimal(38,0)', '18446744073709551616'],
    [{ value: 0.1 }, 'float', 0.1],
    [{ value: '007' }, 'string', '007'],
    [{ value: 'NA' }, 'string', 'NA'],
    [{ value: '' }, 'string', ''],
    [{ value: false }, 'boolean', false],
    [{ value: null, type: 'date' }, 'date', null],
    [{ value: 1.234, type: 'decimal(5,3)' }, 'decimal(5,3)', '1.234'],
    [{ value: '0.12345678901234567890', type: 'decimal(21,20)' }, 'decimal(21,20)', '0.12345678901234567890'],
  ])('keeps the value of case %#', async (column, type, value) => {
    scratch.write('a.csv', 'n\n1\n2\n3\n');
    const { rows, fields } = await run('a.csv', [new AddColumns({ x: column })]);
    expect([nameOfType(fields[1].type), rows.map(({ x }) => x)]).toEqual([type, [value, value, value]]);
  });

  test.each([
    {},
    { value: 1, from: 'row' },
    { value: 1.25, type: 'decimal(3,1)' },
    { value: 1.5, type: 'string' },
    { value: 'soon', type: 'date' },
    { from: 'file', type: 'integer' },
  ])('refuses %j', (column) => {
    expect(() => new AddColumns({ x: column })).toThrow(expect.objectContaining({ code: 'CONFIG_INVALID' }));
  });

  test("takes the place of the source's column, and says so once", async () => {
    scratch.write('a.csv', 'tenant,n\nx,1\ny,2\nz,3\n');
    const { rows, messages } = await run('a.csv', [new AddColumns({ tenant: { value: 7 } })]);
    expect(rows.map(Object.values)).toEqual([
      [7, 1],
      [7, 2],
      [7, 3],
    ]);
    expect(messages).toMatchObject([{ code: 'COLUMN_REPLACED', severity: 'warning', column: 'tenant' }]);
  });

  test('stamps every row with one start', async () => {
    scratch.write('a.csv', 'n\n1\n2\n3\n');
    const before = Date.now();
    const { rows } = await run('a.csv', [
      new AddColumns({ at: { from: 'run_started' }, id: { from: 'run_id' } }),
    ]);
    expect(new Set(rows.map(({ at, id }) => `${at} ${id}`)).size).toBe(1);
    expect(Date.parse(rows[0].at)).toBeGreaterThanOrEqual(before);
    expect(Date.parse(rows[0].at)).toBeLessThanOrEqual(Date.now());
  });

  test('tags its columns through a cast and a rename, but not beyond a file', async () => {
    scratch.write('a.csv', 'n\n1\n');
    const processors = [
      new AddColumns({ l: { from: 'line' } }),
      new Cast({ l: 'string' }),
      new RenameColumns({ l: 'm' }),
    ];
    expect((await run('a.csv', processors)).fields.map(isBookkeeping)).toEqual([false, true]);
    const sink = new FileSink('a.parquet', disk(), new ParquetWriter());
    await new Pipeline({ source: new FileSource('a.csv', disk(), new CsvReader()), processors, sink }).run();
    const again = await run('a.parquet', [new AddColumns({ k: { from: 'line' } })], new ParquetReader());
    expect(again.fields.map(addedFrom)).toEqual([undefined, undefined, 'line']);
    expect([again.rows[0].k, again.messages]).toMatchObject([null, [{ code: 'PLACE_UNKNOWN' }]]);
  });
});

test('the plan follows a column through the processors', () => {
  const trace = (column, ...processors) =>
    lineageOf(
      draftPlan({ tables: new Map([['t', { source: {}, processors }]]), settings: {} }).tables[0],
      column,
    );
  const [added, swap] = [new AddColumns({ a: { from: 'file' } }), new RenameColumns({ a: 'b', b: 'a' })];
  expect([
    trace('b', added, swap),
    trace('a', added, swap),
    trace('a', added, new DropColumns(['a'])),
    trace('a', added, new MapRows((row) => row)),
    trace('a', new MapRows((row) => row), added),
  ]).toEqual([{ from: 'file' }, { column: 'b' }, undefined, undefined, { from: 'file' }]);
});
