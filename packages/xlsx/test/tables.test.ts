// Finding the table in a workbook: its sheet, its header and its end.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { Int32, Utf8 } from 'apache-arrow';
import { CsvReader, CsvWriter } from '@rowmill/csv';
import { Pipeline } from '@rowmill/engine';
import { DeadLetterFile, FileSink, FolderSink, LocalFileSystem } from '@rowmill/files';
import { JsonReader } from '@rowmill/json';
import { Cast } from '@rowmill/processors';
import { defineTable } from '@rowmill/schema';
import { XlsxReader, XlsxWriter } from '@rowmill/xlsx';
import { makeTable } from '../../../test/support/arrow';
import { readWith, sourceOf, writeWith } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';
import { workbookOf } from './workbooks';

const scratch = useScratch();
const read = (sheets, options, run) => readWith(new XlsxReader(options), workbookOf(sheets), run);
const codes = ({ messages }) => messages.map(({ code }) => code);
const STAFF = [
  ['name', 'city', 'age'],
  ['Cy', 'Bonn', 3],
  ['Di', 'Graz', 4],
];

test.each([
  ['an export', [['name', 'city'], ['Ann', 'Oslo'], []]],
  ['a summary', [['Description', null, 'Summary'], ['Opening', null, 1], ['age', null, 2], []]],
  ['a long table', [['id', 'sku'], ...Array.from({ length: 200 }, (_, id) => [id, 'x']), [], ['Staff']]],
])('%s above the table is neither dropped nor loaded in its place', async (what, above) => {
  const below = what === 'a summary' ? [['name', 'Description', 'age'], ...STAFF.slice(1)] : STAFF;
  const { result } = await read([...above, ...below]);
  expect(result.raised).toMatchObject({
    code: 'AMBIGUOUS_VALUE',
    message: expect.stringContaining(`skip_rows to ${above.length}.`),
  });
  expect((await read([...above, ...below], { skipRows: above.length })).rows).toEqual(STAFF.slice(1));
});

test('a repeated header is a bad row, and a row of totals is pointed out', async () => {
  const got = await read([...STAFF, ...STAFF, ['Total', null, 14]], {}, { onError: 'log_and_continue' });
  expect([got.columns[2], got.rows.length, codes(got)]).toEqual([
    'age integer',
    5,
    ['LAST_ROW_LOOKS_LIKE_TOTALS', 'AMBIGUOUS_VALUE'],
  ]);
});

describe('declared names', () => {
  const rules = defineTable({ Name: 'string', City: 'string', Age: { type: 'integer', optional: true } });

  test('find the sheet and the header', async () => {
    const sheets = {
      Notes: [
        ['name', 'version'],
        ['Staff', 2],
      ],
      Staff: [['Staff', 'Draft', 'Old'], ...STAFF],
    };
    expect((await read(sheets, {}, { rules })).rows).toEqual(STAFF.slice(1));
  });

  test('do not choose between sheets that both fit', async () => {
    const sheets = {
      North: STAFF,
      South: [
        ['name', 'city'],
        ['Ann', 'Oslo'],
      ],
    };
    expect((await read(sheets, {}, { rules })).result.raised.code).toBe('AMBIGUOUS_VALUE');
  });
});

describe.each([
  ['xlsx', XlsxReader, XlsxWriter],
  ['csv', CsvReader, CsvWriter],
])('a row of nulls in %s', (extension, Reader, Writer) => {
  const two = makeTable(
    ['n', new Int32(), [null, 1, null, 2, null]],
    ['s', new Utf8(), [null, 'a', null, null, null]],
  );
  const one = (...values) => makeTable(['n', new Int32(), values]);

  test.each([
    [two, 3],
    [one(null, 1, null, null), 2],
  ])('is counted, or kept with blank_rows', async (table, lost) => {
    const bytes = await writeWith(new Writer(), table);
    const [skipped, kept] = [
      await readWith(new Reader(), bytes),
      await readWith(new Reader({ blankRows: 'keep' }), bytes),
    ];
    expect(skipped.messages).toMatchObject([{ message: expect.stringContaining(`skipped ${lost} blank`) }]);
    expect(kept.rows.map(([n]) => n)).toEqual([...table.getChildAt(0)]);
  });

  test.each([
    [two, true],
    [one(1, null), true],
    [one(null, 1), false],
  ])('is warned of when it is written', async (table, isWarned) => {
    const storage = new LocalFileSystem(scratch.folder);
    for (const sink of [
      new FileSink(`out.${extension}`, storage, new Writer()),
      new FolderSink('parts/', storage, new Writer(), { mode: 'append' }),
    ]) {
      const { validation } = await new Pipeline({ source: sourceOf(table), sink }).run();
      expect(codes(validation)).toEqual(isWarned ? ['BLANK_ROW'] : []);
    }
  });
});

test.each([
  [
    'Excel',
    (options) => new XlsxReader(options),
    workbookOf([
      ['v', 'n'],
      [1.234, 1],
      ['1.234', 2],
      ['4,50', 3],
    ]),
  ],
  [
    'JSON',
    (options) => new JsonReader(options),
    '[{"v":1.234,"n":1},{"v":"1.234","n":2},{"v":"4,50","n":3}]',
  ],
])(
  "in %s, decimal_mark holds for text that stands among the format's own fractions",
  async (_, readerWith, content) => {
    const reader = readerWith({ decimalMark: ',' });
    expect((await readWith(reader, content, { rules: defineTable({ v: 'float' }) })).rows.flat()).toEqual([
      1.234, 1, 1234, 2, 4.5, 3,
    ]);
    const cast = await readWith(reader, content, { processors: [new Cast({ v: 'float' })] });
    expect(cast.result.raised.code).toBe('AMBIGUOUS_VALUE');
  },
);

test('a JSON number with a long exponent is an integer', async () => {
  const got = await readWith(new JsonReader(), '[{"v":1.2e+16}]', { rules: defineTable({ v: 'integer' }) });
  expect(got.rows).toEqual([[12_000_000_000_000_000n]]);
});

test('a dead letter has the date and the decimal that declared cells stood for', async () => {
  const rules = defineTable({ id: 'integer', sum: 'decimal(9,2)', day: 'date' });
  const deadLetter = new DeadLetterFile(scratch.at('bad.jsonl'));
  await read(
    [
      ['id', 'sum', 'day'],
      ['x', 0.1 + 0.2, 45001],
      [1, 1, 45002],
    ],
    {},
    { rules, deadLetter },
  );
  expect(JSON.parse(scratch.read('bad.jsonl')).record).toEqual({ id: 'x', sum: 0.3, day: '2023-03-16' });
});

test("a sheet's row of empty texts or spaces is warned of, and blank_rows keeps its values", async () => {
  const texts = ['a', '', ' ', 'b', ''];
  const table = makeTable(['s', new Utf8(), texts], ['t', new Utf8(), ['x', null, '', null, null]]);
  const sink = new FileSink('spaces.xlsx', new LocalFileSystem(scratch.folder), new XlsxWriter());
  const { validation } = await new Pipeline({ source: sourceOf(table), sink }).run();
  expect(codes(validation)).toEqual(['BLANK_ROW']);
  const { rows } = await readWith(
    new XlsxReader({ blankRows: 'keep' }),
    readFileSync(scratch.at('spaces.xlsx')),
  );
  expect(rows.map(([text]) => text)).toEqual(texts);
});
