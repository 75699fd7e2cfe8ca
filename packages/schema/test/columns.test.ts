import { describe, expect, test } from '@jest/globals';
import { MemorySink, Pipeline, RecordSource } from '@rowmill/engine';
import { Column, defineTable } from '@rowmill/schema';
import { underRules } from './runs';

const cells = (...values) => `n,v\n${values.map((value, index) => `${index},${value}\n`).join('')}`;

describe('a declared type', () => {
  test.each([
    ['integer', '9007199254740993', 9007199254740993n, '1.5'],
    ['integer', '-7', -7, '9223372036854775808'],
    ['float', '0.1', 0.1, 'cheap'],
    ['decimal(5,2)', '1.5', '1.50', '1.005'],
    ['decimal(5,2)', '999.99', '999.99', '1000'],
    ['boolean', 'TRUE', true, 'maybe'],
    ['date', '2024-02-29', '2024-02-29', '2023-02-29'],
    ['time', '23:59:59', '23:59:59', '25:00:00'],
  ])('%s takes %s, and never a value that would change', async (type, good, value, bad) => {
    const { rows, problems } = await underRules(cells(good, bad), { v: type });
    expect(rows).toEqual([[0, value]]);
    expect(problems).toEqual(['CONVERSION_FAILED v 3']);
  });

  test('string keeps the spelling of what looks like a number', async () => {
    const { rows } = await underRules(cells('1.50', '1e3'), { v: 'string' });
    expect(rows.map(([, value]) => value)).toEqual(['1.50', '1e3']);
  });

  test.each([
    ['date', 'dd/MM/yyyy', '03/04/2026', '2026-04-03', '04/13/2026'],
    ['date', 'MM/dd/yyyy', '03/04/2026', '2026-03-04', '02/30/2026'],
    ['date', 'yyyyMMdd', '20260403', '2026-04-03', '2026043'],
    ['date', 'd MMM yyyy', '3 Apr 2026', '2026-04-03', '2026-04-03'],
    ['time', 'h:mm a', '12:05 AM', '00:05:00', '13:05 PM'],
  ])('%s in the format %s reads %s', async (type, format, good, value, bad) => {
    const { rows, problems } = await underRules(cells(good, bad, ''), { v: { type, format } });
    expect(rows).toEqual([
      [0, value],
      [2, null],
    ]);
    expect(problems).toEqual(['CONVERSION_FAILED v 3']);
  });

  test('converts a typed source exactly, with one warning', async () => {
    const sink = new MemorySink();
    const result = await new Pipeline({
      source: new RecordSource([{ v: 2 }, { v: 2.5 }, { v: 3 }], { columns: { v: 'float' } }),
      rules: defineTable({ v: 'integer' }),
      sink,
      onError: 'log_and_continue',
      batchSize: 1,
    }).run();
    expect(sink.toRecords()).toEqual([{ v: 2 }, { v: 3 }]);
    expect(result.validation.messages.map(({ code }) => code)).toEqual([
      'DTYPE_MISMATCH',
      'CONVERSION_FAILED',
    ]);
  });
});

describe('a rule', () => {
  test.each([
    [{ type: 'integer', min: 1, max: 9 }, ['1', '9', '', '0'], 'OUT_OF_RANGE'],
    [
      { type: 'decimal(20,2)', max: '70000000000000000.03' },
      ['70000000000000000.03', '70000000000000000.04'],
      'OUT_OF_RANGE',
    ],
    [{ type: 'float', min: 0 }, ['0', 'NaN'], 'OUT_OF_RANGE'],
    [{ type: 'date', min: '2026-01-01' }, ['2026-01-01', '2025-12-31'], 'OUT_OF_RANGE'],
    [{ type: 'string', pattern: 'a|b' }, ['a', 'b', '', 'ab'], 'PATTERN_MISMATCH'],
    [{ type: 'string', oneOf: ['web', 'é'] }, ['web', 'é', '', 'Web'], 'NOT_ALLOWED'],
    [{ type: 'integer', oneOf: [1, 2] }, ['1', '3'], 'NOT_ALLOWED'],
    [{ type: 'integer', nullable: false }, ['1', ''], 'NULL_VALUE'],
    [{ type: 'integer', primaryKey: true }, ['1', ''], 'PK_NULL'],
    [{ type: 'integer', primaryKey: true }, ['1', '4294967297', '1'], 'PK_DUPLICATE'],
    [{ type: 'string', unique: true }, ['a', 'A', '', '', 'a'], 'DUPLICATE_VALUE'],
    [{ type: 'float', unique: true }, ['0', '-0'], 'DUPLICATE_VALUE'],
  ])('%j rejects only the last of %j', async (column, values, code) => {
    const { problems, result } = await underRules(cells(...values), { v: column });
    expect(problems).toEqual([`${code} v ${values.length + 1}`]);
    expect(result.rows.written).toBe(values.length - 1);
  });

  test('says nothing more of a value that could not be converted', async () => {
    const { problems } = await underRules(cells('1', 'x'), {
      v: { type: 'integer', primaryKey: true, min: 1 },
    });
    expect(problems).toEqual(['CONVERSION_FAILED v 3']);
  });

  test('with the severity warning keeps its row', async () => {
    const { result } = await underRules(cells('0'), { v: { type: 'integer', min: 1, severity: 'warning' } });
    expect([result.rows.written, result.validation.countsBySeverity.warning]).toEqual([1, 1]);
  });

  test('keeps the first good row of a key, and compares the parts of a composite apart', async () => {
    const key = { type: 'string', primaryKey: true };
    const { rows } = await underRules('a,b,n\nx,yz,-1\nx,yz,2\nxy,z,3\nx,yz,4\n', {
      a: key,
      b: key,
      n: { type: 'integer', min: 0 },
    });
    expect(rows.map(([, , n]) => n)).toEqual([2, 3]);
  });

  test('forgets its keys between runs', async () => {
    const rules = defineTable({ v: { type: 'integer', primaryKey: true } });
    const pipeline = () =>
      new Pipeline({ source: new RecordSource([{ v: 1 }]), rules, sink: new MemorySink() });
    expect([(await pipeline().run()).status, (await pipeline().run()).status]).toEqual([
      'success',
      'success',
    ]);
  });

  test.each([
    { type: 'int' },
    { type: 'integer', min: 'one' },
    { type: 'integer', optional: true, default: 1.5 },
    { type: 'string', default: 'web' },
    { type: 'string', pattern: '(' },
    { type: 'date', format: 'dd/MM' },
    { type: 'timestamptz', format: 'yyyy-MM-dd HH:mm' },
  ])('%j is refused when it is declared', (options) => {
    expect(() => new Column('v', options)).toThrow(expect.objectContaining({ code: 'CONFIG_INVALID' }));
  });
});

describe('headers', () => {
  test('that match a declared name are not taken for data', async () => {
    expect((await underRules('land,2024\nNO,1\nSE,2\n', { land: 'string' })).problems).toEqual([]);
  });

  const text = 'Extra,Unit-Price,ORDER ID\nx,2,1\n';
  const columns = {
    order_id: 'integer',
    unit_price: 'float',
    via: { type: 'string', optional: true, default: 'web' },
  };

  test.each([
    ['keep', ['Extra string', 'unit_price float', 'order_id integer', 'via string'], ['x', 2, 1, 'web']],
    ['drop', ['order_id integer', 'unit_price float', 'via string'], [1, 2, 'web']],
  ])('match loosely, with extra columns set to %s', async (extraColumns, names, row) => {
    const run = await underRules(text, columns, { extraColumns });
    expect([run.columns, run.rows]).toEqual([names, [row]]);
  });

  test.each([
    [text, 'fail', ['UNEXPECTED_COLUMN Extra']],
    ['x\n1\n', 'keep', ['MISSING_REQUIRED_COLUMN order_id', 'MISSING_REQUIRED_COLUMN unit_price']],
    ['Order Id,order-id,unit_price\n1,2,3\n', 'keep', ['SCHEMA_MISMATCH order_id']],
  ])('of %j fail the run whatever the policy', async (content, extraColumns, expected) => {
    const { problems, result } = await underRules(content, columns, { extraColumns });
    expect([result.status, problems]).toEqual(['failed', expected]);
  });
});
