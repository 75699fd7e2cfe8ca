import { describe, expect, test } from '@jest/globals';
import * as arrow from 'apache-arrow';
import { CsvReader } from '@rowmill/csv';
import { DeadLetterFile } from '@rowmill/files';
import { defineTable } from '@rowmill/schema';
import { XlsxReader, XlsxWriter } from '@rowmill/xlsx';
import fc from 'fast-check';
import { makeTable, storedAs } from '../../../test/support/arrow';
import { holds, readWith, writeWith } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';
import { DATE, DAYS, DURATION, TIME, TIMESTAMP, workbookOf } from './workbooks';

const scratch = useScratch();
const read = (bytes, options, run) => readWith(new XlsxReader(options), bytes, run);
const column = (cells, about, run) =>
  read(workbookOf([['v'], ...cells.map((cell) => [cell])], about), {}, run);
const number = (text) => `<c><v>${text}</v></c>`;

test.each([
  ['integer', [1, null, 'N/A', number('9007199254740995')], [1, null, null, 9007199254740995n]],
  ['float', [number('1.1000000000000001'), number('1E-3'), 1.234, DAYS(2)], [1.1, 0.001, 1.234, 2]],
  [
    'string',
    ['007', '12', '2031-03-04', ' a&amp;&#128034;_x000D__x005F_x0041_ '],
    ['007', '12', '2031-03-04', ' a&🐢\r_x0041_ '],
  ],
  ['boolean', ['<c t="b"><v>1</v></c>', '<c t="b"><f>1=2</f><v>0</v></c>'], [true, false]],
  [
    'date',
    [DATE(46000), DATE(1), DATE(59), DATE(61), '<c s="6"><v>46001</v></c>', '<c t="d"><v>2031-03-04</v></c>'],
    ['2025-12-09', '1900-01-01', '1900-02-28', '1900-03-01', '2025-12-10', '2031-03-04'],
  ],
  [
    'timestamp',
    [TIMESTAMP(45658.3402893519), DATE(46000.5), TIMESTAMP(46000.999999999)],
    ['2025-01-01T08:10:01', '2025-12-09T12:00:00', '2025-12-10T00:00:00'],
  ],
  ['time', [TIME(0.5), TIME(0)], ['12:00:00', '00:00:00']],
  ['string', [DURATION(1.5), DATE(60), '<c t="str"><f>A1</f><v>x</v></c>'], ['36:00:00', '1900-02-29', 'x']],
])('%s cells keep their values (%#)', async (type, cells, values) => {
  const got = await column(cells);
  expect([got.columns, got.rows.flat(), got.messages]).toEqual([[`v ${type}`], values, []]);
});

test('dates count from 1904 where the workbook says so', async () => {
  expect(
    (await column([DATE(0), DATE(44538)], { properties: '<workbookPr date1904="1"/>' })).rows.flat(),
  ).toEqual(['1904-01-01', '2025-12-09']);
});

test('rich text gives its runs, without the guide to its pronunciation', async () => {
  const strings =
    '<si><t/></si><si><r><rPr><b/></rPr><t>東</t></r><r><t>京</t></r><rPh><t>とう</t></rPh></si>';
  expect((await column(['<c t="s"><v>1</v></c>'], { strings })).rows).toEqual([['東京']]);
});

test('an error is never a number, and its message gives the sheet and the cell', async () => {
  const book = workbookOf({
    'My sales': [[], [null, 'id', 'n'], [null, 1, 5], [null, 2, '<c t="e"><v>#DIV/0!</v></c>'], [null, 3, 6]],
  });
  const at = { line: 4, row: 2, message: expect.stringMatching(/^'My sales'!C4: "#DIV\/0!" is not/) };
  const inferred = await read(book);
  expect([inferred.columns, inferred.messages[2]]).toMatchObject([
    ['id integer', 'n string'],
    { code: 'MIXED_TYPES', ...at },
  ]);

  const rules = defineTable({ ID: { type: 'integer', max: 2 }, n: 'integer' });
  const { messages } = await read(
    book,
    {},
    { rules, deadLetter: new DeadLetterFile(scratch.at('bad.jsonl')) },
  );
  expect(messages.slice(1)).toMatchObject([
    { code: 'CONVERSION_FAILED', ...at },
    { message: expect.stringContaining('!B5: ') },
  ]);
  expect(JSON.parse(scratch.read('bad.jsonl').split('\n')[0]).record).toEqual({ id: 2, n: '#DIV/0!' });
});

test('half of a surrogate pair makes a bad row, with a stand-in in the dead letter', async () => {
  const inline = (text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
  const cells = [
    '<c t="s"><v>0</v></c>',
    '<c t="s"><v>1</v></c>',
    inline('é&#xD83D;'),
    inline('_xDE00__x005F_x0041_'),
    '<c t="str"><f>LEFT(A3)</f><v>_xD83D_</v></c>',
    inline('&#xD83D;_xDE00_\ufffd'),
  ];
  const strings = '<si><t>a_xD83D_</t></si><si><t>_xD83D__xDE00_</t></si>';
  const deadLetter = new DeadLetterFile(scratch.at('bad.jsonl'));
  expect((await column(cells, { strings }, { deadLetter })).rows.flat()).toEqual(['😀', '😀\ufffd']);
  const kept = scratch.read('bad.jsonl').trim().split('\n');
  expect(kept.map((line) => JSON.parse(line).record.v)).toEqual(
    ['a_xD83D_', 'é_xD83D_', '_xDE00__x005F_x0041_', '_xD83D_'].map(
      (text) => `[rowmill: unreadable] ${text}`,
    ),
  );
  expect((await column(cells, { strings })).result.raised).toMatchObject({
    code: 'CONVERSION_FAILED',
    line: 2,
    message: expect.stringContaining('"a_xD83D_" has half of a surrogate pair'),
  });
});

test('a formula with no saved value is a bad row, not a null', async () => {
  expect((await column([1, '<c><f>A2+1</f><v/></c>'])).result.raised).toMatchObject({
    code: 'CONVERSION_FAILED',
    line: 3,
  });
});

test.each([
  ['decimal(5,2)', [0.30000000000000004, number('1.1000000000000001'), '2.50'], ['0.30', '1.10', '2.50']],
  ['date', [TIMESTAMP(46000), '25.12.2025'], ['2025-12-09', '2025-12-25']],
  [{ type: 'date', format: 'ddMMyyyy' }, [DATE(46000), '25122025'], ['2025-12-09', '2025-12-25']],
  ['string', [42, DATE(46000)], ['42', '2025-12-09']],
])('a declared %j takes cells and text alike', async (v, cells, values) => {
  expect((await column(cells, {}, { rules: defineTable({ v }) })).rows.flat()).toEqual(values);
});

test('titles, blank rows and footers are treated as in CSV', async () => {
  const book = workbookOf([['Sales'], [], ['id', 'n'], [1, 5], [], [2, 6], ['Total', 11]]);
  const got = await read(book, { skipFooter: 1 });
  expect([got.rows, got.messages[0].message]).toEqual([
    [
      [1, 5],
      [2, 6],
    ],
    'skipped 2 rows above the table, from "Sales" and 1 blank row and 1 row below the table',
  ]);
  expect(
    (await read(book, { skipRows: 3, header: false, infer: false, nullValues: ['Total'] })).rows,
  ).toEqual([
    ['1', '5'],
    ['2', '6'],
    [null, '11'],
  ]);
  expect((await read(workbookOf([['Staff'], ['name', 'city'], ['x', 'y']]))).result.raised.message).toContain(
    'skip_rows',
  );
});

test('a sheet is chosen by name or number, and by default only if there is no other', async () => {
  const book = workbookOf({ Empty: [[null]], A: [['a'], [1]], 'B &amp; C': [['b']] });
  expect((await read(book)).result.raised.message).toContain('"A", "B & C". Set sheet');
  expect((await read(book, { sheet: 'b & c' })).columns).toEqual(['b string']);
  expect((await read(book, { sheet: 2 })).rows).toEqual([[1]]);
  expect((await read(book, { sheet: 'D' })).result.raised.code).toBe('TABLE_NOT_FOUND');
  expect((await read(workbookOf({ Empty: [], A: [['a'], [1]] }))).rows).toEqual([[1]]);
});

describe('a file is refused', () => {
  const rows = [['a'], ['x'.repeat(5000)]];
  const lying = (change) =>
    workbookOf(rows, { claim: (facts) => (facts.name === 'xl/0.xml' ? { ...facts, ...change } : facts) });
  test.each([
    ['if it is CSV', 'a,b\n1,2\n', {}, 'MALFORMED_FILE'],
    ['if it is empty', '', {}, 'MALFORMED_FILE'],
    ['if its checksum is wrong', lying({ crc: 1 }), {}, 'MALFORMED_FILE'],
    ['if a part is larger than it claims', lying({ size: 100 }), {}, 'MALFORMED_FILE'],
    [
      'if two cells have one place',
      workbookOf([['<c r="A1"><v>1</v></c>', '<c r="A1"><v>2</v></c>']]),
      {},
      'MALFORMED_FILE',
    ],
    ['if its XML is unfinished', workbookOf([['a'], ['<c><v>1</c>']]), {}, 'MALFORMED_FILE'],
    [
      'if its XML is nested without end',
      workbookOf([['a'], ['<a>'.repeat(99) + '</a>'.repeat(99)]]),
      {},
      'MALFORMED_FILE',
    ],
    ['past its unpacked size', workbookOf(rows), { workbookBytes: 5000 }, 'LIMIT_EXCEEDED'],
    ['past the size of a record', workbookOf(rows), { recordBytes: 4000 }, 'LIMIT_EXCEEDED'],
    ['past the columns', workbookOf([['a', 'b']]), { columns: 1 }, 'LIMIT_EXCEEDED'],
  ])('%s', async (_, bytes, limits, code) => {
    expect((await read(bytes, {}, { limits })).result.raised).toMatchObject({ code, file: 'in' });
  });

  test('or read right, with any byte changed', () => {
    const book = workbookOf([
      ['a', 'b'],
      [1, 'x'],
    ]);
    return holds(
      fc.asyncProperty(fc.noBias(fc.nat(book.length - 1)), fc.nat(255), async (at, byte) => {
        const got = await read(Buffer.from(book).fill(byte, at, at + 1));
        if (got.result.isSuccess) expect(got.rows).toEqual([[1, 'x']]);
        else expect(got.result.raised.code).toMatch(/MALFORMED_FILE|LIMIT_EXCEEDED/);
      }),
    );
  });
});

describe('writing', () => {
  const roundTrip = async (table) => read(await writeWith(new XlsxWriter(), table));

  test.each([
    ['integer', ['999999999999999', '-1'], 'integer'],
    ['integer', ['4111111111111111'], 'string'],
    ['float', ['0.30000000000000004', '1e+300'], 'float'],
    ['float', ['NaN', '5e-324'], 'string'],
    ['decimal(20,2)', ['70000000000000000.03'], 'string'],
    ['date', ['1900-03-01', '9999-12-31'], 'date'],
    ['date', ['1815-06-18'], 'string'],
    ['timestamp', ['2031-03-04T05:06:07.089', '2031-03-04T00:00:00'], 'timestamp'],
    ['timestamp', ['2031-03-04T05:06:07.000001'], 'string'],
    ['timestamptz', ['2031-03-04T05:06:07Z'], 'string'],
    ['time', ['23:59:59.999'], 'time'],
  ])('a %s %j comes back as %s', async (v, texts, type) => {
    const { table } = await readWith(new CsvReader(), `v\n${texts.join('\n')}`, {
      rules: defineTable({ v }),
    });
    const got = await roundTrip(table);
    expect([got.columns, got.rows.flat().map(String)]).toEqual([[`v ${type}`], texts]);
  });

  test('any text comes back', () =>
    holds(
      fc.asyncProperty(
        fc.string({
          unit: fc.constantFrom('_x', '000D', '_', '\r', '\n', ' ', '\0', '<&', '=', '🐢', '\uffff'),
        }),
        async (text) => {
          expect(
            (await roundTrip(makeTable(['n', new arrow.Int32(), [1]], ['v', new arrow.Utf8(), [text]]))).rows,
          ).toEqual([[1, text]]);
        },
      ),
      100,
    ));

  test('fails past what a sheet or a cell holds', async () => {
    const tall = arrow.tableFromArrays({ n: new Int8Array(1_048_576) });
    const long = makeTable(['v', new arrow.Utf8(), ['x'.repeat(32_768)]]);
    for (const table of [tall, long])
      await expect(writeWith(new XlsxWriter(), table)).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
    expect((await roundTrip(storedAs(new arrow.Int64(), []))).columns).toEqual(['v string']);
  });
});
