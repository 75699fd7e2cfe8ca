// Spellings, titles and the options for them.
import { describe, expect, test } from '@jest/globals';
import { Float64, Utf8 } from 'apache-arrow';
import { CsvReader, CsvWriter } from '@rowmill/csv';
import { Cast } from '@rowmill/processors';
import { defineTable } from '@rowmill/schema';
import fc from 'fast-check';
import { makeTable } from '../../../test/support/arrow';
import { holds, lines, readWith, writeWith } from '../../../test/support/runs';

const read = (content, options, run) => readWith(new CsvReader(options), content, run);
const problems = ({ messages }) =>
  messages.filter(({ severity }) => severity !== 'info').map(({ code, line }) => `${code} ${line}`);
const column = (values, options, run) =>
  read(`k;v\n${values.map((value) => `x;${value}\n`).join('')}`, options, run);
const valuesOf = ({ rows }) => rows.map((row) => row.at(-1));

describe('a column of', () => {
  test.each([
    [['12,5', '7'], 'float', [12.5, 7]],
    [['1.234,5', '1.234', '-0,125'], 'float', [1234.5, 1234, -0.125]],
    [['1,234.5', '1,234'], 'float', [1234.5, 1234]],
    [['1,234', '0,5'], 'float', [1.234, 0.5]],
    [['1,234,567', '1,000'], 'integer', [1234567, 1000]],
    [['1.234.567', '1.000'], 'integer', [1234567, 1000]],
    [['1 234,5', '1\u00a0234,5', '1\u202f234'], 'float', [1234.5, 1234.5, 1234]],
    [["1'234.5", '1’234'], 'float', [1234.5, 1234]],
    [['1,5E+03'], 'float', [1500]],
    [['70.000.000.000.000.000,03', '1,234'], 'decimal(38,3)', ['70000000000000000.030', '1.234']],
    [['2024/01/31', '2024/2/1'], 'date', ['2024-01-31', '2024-02-01']],
    [['05.06.2031'], 'date', ['2031-06-05']],
    [['05/06/2031', '25/06/2031'], 'date', ['2031-06-05', '2031-06-25']],
    [['5-6-2031', '6-25-2031'], 'date', ['2031-05-06', '2031-06-25']],
    [['05/05/2031'], 'date', ['2031-05-05']],
    [['31 Jan 2024', '1-SEPT-2024', '2 February 2024'], 'date', ['2024-01-31', '2024-09-01', '2024-02-02']],
    [['Jan 31 2024', 'December 1, 2024'], 'date', ['2024-01-31', '2024-12-01']],
    [
      ['1/31/2024 12:05 AM', '1/31/2024, 3:04:05 pm'],
      'timestamp',
      ['2024-01-31T00:05:00', '2024-01-31T15:04:05'],
    ],
    [
      ['31.01.2024 10:00 +01:00', '01.02.2024 10:00 UTC'],
      'timestamptz',
      ['2024-01-31T09:00:00Z', '2024-02-01T10:00:00Z'],
    ],
  ])('%j is %s', async (cells, type, values) => {
    const got = await column(cells);
    expect([got.columns[1], valuesOf(got), problems(got)]).toEqual([`v ${type}`, values, []]);
  });

  test.each([
    [['1,234', '12'], ['AMBIGUOUS_VALUE 2']],
    [['1.234', '2.500'], ['AMBIGUOUS_VALUE 2']],
    [['1,234', '1.234'], ['AMBIGUOUS_VALUE 3']],
    [['05/06/2031', '07/06/2031'], ['AMBIGUOUS_VALUE 2']],
    [['1.5', '2.5', '3,5'], ['MIXED_TYPES 4']],
    [['25/06/2031', '26/06/2031', '06/25/2031'], ['MIXED_TYPES 4']],
    [['2031-06-25', '2031-06-26', '27 Jun 2031'], ['MIXED_TYPES 4']],
    [['192.168.100.200', '10.100.200.100'], []],
    [['555 123 456'], []],
    [['1,2,3', '1.2.3', '12,34,567', '1,23.4', '0.123,4', '1 23', ',5'], []],
    [['31/02/2031', '1/2/31', 'Janx 1 2024', '1 Mayo 2024', '1/31/2024 13:00 PM'], []],
  ])('%j stays text', async (cells, said) => {
    const got = await column(cells);
    expect([valuesOf(got), problems(got)]).toEqual([cells, said]);
  });
});

test('a number in any spelling has the value that it was written from', () => {
  const spelling = fc.constantFrom(['.', ','], ['.', ''], ['.', "'"], [',', '.'], [',', ' '], [',', '']);
  const number = fc.tuple(fc.bigInt({ min: -(10n ** 24n), max: 10n ** 24n }), fc.stringMatching(/^\d{0,5}$/));
  return holds(
    fc.asyncProperty(spelling, fc.array(number, { maxLength: 5 }), async ([mark, group], numbers) => {
      const spell = (point, between) =>
        [[1n, '5'], ...numbers].map(
          ([whole, part]) => String(whole).replace(/\B(?=(\d{3})+$)/g, between) + (part && point + part),
        );
      const [got, plain] = [await column(spell(mark, group)), await column(spell('.', ''))];
      expect([got.columns, got.rows]).toEqual([plain.columns, plain.rows]);
      expect(got.columns[1]).not.toBe('v string');
    }),
  );
});

test.each([
  ['a;b\n12,5;1.234\n', [12.5, 1234]],
  ['a;b\n12,5;1,234\n', [12.5, 1.234]],
  ['a,b\n12.5,"1,234"\n', [12.5, 1234]],
  ['a,b\n25/06/2031,05/06/2031\n', ['2031-06-25', '2031-06-05']],
  ['a,b\n6/25/2031,05.06.2031\n', ['2031-06-25', '2031-06-05']],
  ['a,b\n"1,2",1.234\n', [1.2, '1.234']],
  ['a;b;c\n1,5;1.5;1.234\n', [1.5, 1.5, '1.234']],
  ['a,b,c\n25/06/2031,06/25/2031,05/06/2031\n', ['2031-06-25', '2031-06-25', '05/06/2031']],
])('the other columns of %j settle a spelling only if they agree', async (content, row) => {
  expect((await read(content)).rows).toEqual([row]);
});

test('a value far down settles the spelling, on any number of threads', async () => {
  const content = `v;d\n${lines(400_000, () => '1.234;05/06/2031')}0,5;12/13/2031\n`;
  for (const threads of [0, 2]) {
    const { table } = await read(content, {}, { threads });
    expect([...table.get(0).toArray()]).toEqual([1234, Date.UTC(2031, 4, 6)]);
  }
});

describe('a declared type', () => {
  const declared = (type, cells, options) =>
    column(cells, options, { rules: defineTable({ v: type }), onError: 'log_and_continue' });

  test('takes every spelling that has one reading', async () => {
    expect(
      valuesOf(await declared('date', ['2031-06-25', '26 Jun 2031', '27/06/2031', '01/07/2031'])),
    ).toEqual(['2031-06-25', '2031-06-26', '2031-06-27', '2031-07-01']);
    const got = await declared('decimal(8,2)', ['1.234', 'POA', '7,5', '0,125']);
    expect([valuesOf(got), problems(got)]).toEqual([
      ['1234.00', '7.50'],
      ['CONVERSION_FAILED 3', 'CONVERSION_FAILED 5'],
    ]);
  });

  test.each([
    ['integer', '1,234', { decimalMark: '.' }, 1234, 'decimal_mark'],
    ['float', '1,234', { decimalMark: ',' }, 1.234, 'decimal_mark'],
    ['date', '05/06/2031', { dateOrder: 'mdy' }, '2031-05-06', 'date_order'],
  ])('%s fails the run at %s, unless %j', async (type, cell, options, value, named) => {
    expect((await declared(type, [cell])).result.raised).toMatchObject({
      code: 'AMBIGUOUS_VALUE',
      message: expect.stringContaining(named),
    });
    expect(valuesOf(await declared(type, [cell], options))).toEqual([value]);
  });

  test('with a format, has only the null_values that were given', async () => {
    const got = await declared({ type: 'date', format: 'ddMMyyyy' }, ['01022031', '-', 'NA'], {
      nullValues: ['-'],
    });
    expect([valuesOf(got), problems(got)]).toEqual([['2031-02-01', null], ['CONVERSION_FAILED 4']]);
  });
});

test("a cast reads text in its file's spelling", async () => {
  const run = { processors: [new Cast({ v: 'float' })], onError: 'log_and_continue' };
  expect(valuesOf(await column(['1.234', '7,5', 'POA'], {}, run))).toEqual([1234, 7.5]);
});

describe('the header', () => {
  const TABLE = 'id,name,n\n1,a,5\n2,b,6\n';
  test.each([
    ['a title right above it', `Sales\n${TABLE}`],
    ['a title with a comma', `Sales, all regions\n${TABLE}`],
    ['a title with more commas than the table', `Sales, north, south, east, west\n\n${TABLE}`],
    ['a title with quotes', `"Sales" by day\n${TABLE}`],
    ['details', `Sales\nExported:,2031-04-01\nBy:,the shop\n\n${TABLE}`],
    ['padded details', `,Sales,\nPeriod,March,\n,,\n${TABLE}`],
    ['comments', `# Sales\n# by day\n${TABLE}`],
    ['a title and semicolons', `Sales, 2031\r\n\r\n${TABLE.replaceAll(',', ';')}`],
    ['a sep line and a title', `\ufeff"sep=:"\nSales\n${TABLE.replaceAll(',', ':')}`],
  ])('is found below %s', async (_, content) => {
    const got = await read(content);
    expect([got.columns, got.rows]).toEqual([
      ['id integer', 'name string', 'n integer'],
      [
        [1, 'a', 5],
        [2, 'b', 6],
      ],
    ]);
    expect(got.messages).toMatchObject([
      { code: 'LINES_SKIPPED', message: expect.stringContaining('above the table') },
    ]);
  });

  test.each([
    ['Staff\n\nname,city\nx,y\n', [['x', 'y']]],
    ['Exported,2031-04-01\n\nid,n\n1,2\n', [[1, 2]]],
    ['Sales\nExported:,2031-04-01\n\nid,n\n1,2\n', [[1, 2]]],
    ['Sales\nExported:,2031-04-01\nBy:,the shop\n\nid,n\n1,2\n', [[1, 2]]],
    ['Sales\n\nid,name,n\n', []],
    [',a,b\n0,1,2\n', [[0, 1, 2]]],
    ['id,,\n1,2,3\n', [[1, 2, 3]]],
    [
      'name,n\nx,1\n\ny,none\nz,3\n',
      [
        ['x', '1'],
        ['y', 'none'],
        ['z', '3'],
      ],
    ],
    ['amount\r\n1.234,50\r\n7\r\n', [[1234.5], [7]]],
    ['name;price, EUR\ntea;1,5\n', [['tea', 1.5]]],
  ])('of %j leaves the rows %j', async (content, rows) => {
    const got = await read(content);
    expect([got.result.status, got.rows]).toEqual(['success', rows]);
  });

  test.each([
    ['Staff\nname,city,role\nx,y,z\n', {}, { skipRows: 1 }, [['x', 'y', 'z']]],
    ['Sales\nland;2030;2031\nx;1;2\n', {}, { skipRows: 1 }, [['x', 1, 2]]],
    ['Sales\nx,1\n\nid,n\n1,2\n', {}, { skipRows: 3 }, [[1, 2]]],
    [
      'Sales\n\nx,1,2\ny,3,4\n',
      { header: false },
      { skipRows: 2 },
      [
        ['x', 1, 2],
        ['y', 3, 4],
      ],
    ],
    ['amount\n1,5\n2,5\n', {}, { delimiter: ';' }, [[1.5], [2.5]]],
  ])('of %j is not guessed', async (content, options, settling, rows) => {
    const [option] = Object.keys(settling);
    expect((await read(content, options)).result.raised.message).toContain(option.replace('Rows', '_rows'));
    expect((await read(content, { ...options, ...settling })).rows).toEqual(rows);
  });

  test('may have several rows, which is pointed out', async () => {
    const content = 'id,North,,South,\n,Q1,Q2,Q1,Q2\n1,2,3,4,5\n2,2,3,4,5\n';
    expect((await read(content)).messages[0].message).toContain('header_rows');
    for (const title of ['', 'Sales\n\n']) {
      const { columns } = await read(title + content, { headerRows: 2 });
      expect(columns).toEqual(
        ['id', 'North Q1', 'North Q2', 'South Q1', 'South Q2'].map((name) => `${name} integer`),
      );
    }
  });

  test("doesn't move the lines that messages give", async () => {
    expect(problems(await read('Sales\n\nid,n\n1,2\n3\n4,5\n6,7\n'))).toEqual(['RAGGED_ROW 5']);
  });
});

test.each([
  [{ skipFooter: 2 }, 'a,b\r\n1,2\r\n\r\nTotal,2\r\n"Source: the shop\r\n,\r\n', [[1, 2]]],
  [{ skipFooter: 1 }, Buffer.from('\ufeffa,b\n1,2\nEnd', 'utf16le'), [[1, 2]]],
  [{ skipRows: 2 }, 'x,"y\n\na,b\n1,2\n', [[1, 2]]],
  [
    { comment: '#' },
    '#x;"\na,b\n# "\n1,#2\n3,"4\n#5"\n#',
    [
      [1, '#2'],
      [3, '4\n#5'],
    ],
  ],
  [{ comment: '//' }, 'a\n1\n// "\n2\n', [[1], [2]]],
  [
    { padShortRows: true },
    'a,b,c\n1\n2,x,3\n4,y\n',
    [
      [1, null, null],
      [2, 'x', 3],
      [4, 'y', null],
    ],
  ],
])('%j', async (options, content, rows) => {
  const got = await read(content, options);
  expect([got.rows, problems(got)]).toEqual([rows, []]);
});

test('any text with any options is read or refused with a code, and every row is accounted for', () => {
  const unit = fc.constantFrom(
    'a',
    'name',
    '1',
    '1,234',
    '2.5',
    '5/6/2031',
    ',',
    ',',
    ';',
    '\t',
    '"',
    '#',
    ' ',
    '\n',
    '\n',
    '\r',
    'sep=',
  );
  const options = fc.record(
    {
      header: fc.boolean(),
      headerRows: fc.constant(2),
      skipRows: fc.nat(2),
      skipFooter: fc.nat(2),
      comment: fc.constantFrom('#', '##'),
      padShortRows: fc.boolean(),
    },
    { requiredKeys: [] },
  );
  return holds(
    fc.asyncProperty(fc.string({ unit, maxLength: 40, size: 'max' }), options, async (content, chosen) => {
      const { result, messages } = await read(content, chosen, { onError: 'log_and_continue' });
      expect(messages.map(({ code }) => code)).not.toContain('CONVERSION_FAILED');
      if (result.isFailure)
        expect(result.raised.code).toMatch(/^(MALFORMED_FILE|AMBIGUOUS_VALUE|TOO_MANY_REJECTS)$/);
      else expect(result.rows.read).toBe(result.rows.written + result.rows.rejected);
    }),
    1500,
  );
});

test.each([',', '::'])(
  'spreadsheet: true, with %j, makes formulas inert but leaves numbers',
  async (delimiter) => {
    const table = makeTable(
      ['=h', new Utf8(), ['=1+1', ' @x', '＋1', 'a\n-b', null]],
      ['n', new Float64(), [-1, 2, 3, 4, 5]],
    );
    expect(String(await writeWith(new CsvWriter({ spreadsheet: true, delimiter }), table))).toBe(
      `\ufeff'=h,n\r\n'=1+1,-1\r\n' @x,2\r\n'＋1,3\r\n"a\n-b",4\r\n,5\r\n`.replaceAll(',', delimiter),
    );
  },
);
