import { describe, expect, test } from '@jest/globals';
import * as arrow from 'apache-arrow';
import { chunksOf, textsOf, tableOf } from '@rowmill/columns';
import { withTag } from '@rowmill/columns/internal';
import { toJsonText } from '@rowmill/columns/text';
import { DeadLetterFile } from '@rowmill/files';
import { JsonReader, JsonWriter } from '@rowmill/json';
import { defineTable } from '@rowmill/schema';
import { everyLayout, makeTable } from '../../../test/support/arrow';
import { duck } from '../../../test/support/duckdb';
import { lines, readWith, writeWith } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const read = (content, options, run) => readWith(new JsonReader(options), content, run);
const readLines = (content, options, run) => read(content, { lines: true, ...options }, run);
const writeLines = async (table) => String(await writeWith(new JsonWriter({ lines: true }), table));
const problems = ({ messages }) =>
  messages.filter(({ severity }) => severity !== 'info').map(({ code, line }) => `${code} ${line}`);
const GO_ON = { onError: 'log_and_continue' };

test.each([
  [['9007199254740995', 'null', '-1'], 'integer'],
  [['1.234', '2', '1e+300'], 'float'],
  [['70000000000000000.03', '-0.50'], 'decimal(38,2)'],
  [['1e400', '1'], 'string'],
  [['true', 'false'], 'boolean'],
  [['"007"', '"2031-03-04"', '"NA"', '""', '"\\"Å\\\\\\n\\u0001"'], 'string'],
  [['[1,null]', '[]', 'null'], 'list<integer>'],
  [['{"a":[{"b":"x"}]}', 'null', '{"a":null}'], 'struct<"a": list<struct<"b": string>>>'],
  [['[1,"a",{"b":2}]'], 'list<string>'],
  [['{"a":"b c"}', '[1.10]', '"text"', '3'], 'string'],
  [['{}'], 'string'],
])('%j is %s, and is written as it was read', async (values, type) => {
  const text = values.map((value) => `{"v":${value}}\n`).join('');
  const got = await readLines(text);
  expect([got.columns, problems(got), await writeLines(got.table)]).toEqual([[`v ${type}`], [], text]);
});

test('numbers among strings become text, with a warning', async () => {
  const got = await readLines('{"v":1.10}\n{"v":""}\n{"v":2}\n');
  expect([got.rows.flat(), problems(got)]).toEqual([['1.10', '', '2'], ['MIXED_TYPES 2']]);
});

test('late keys, types and shapes count, on any number of threads', async () => {
  const content = `${lines(500_000, (row) => `{"n":${row},"o":{"a":1}}`)}{"o":{"b":true},"n":0.5,"late":"x"}\n`;
  for (const threads of [0, 2]) {
    const { columns, table } = await readLines(content, {}, { threads });
    expect([columns, table.numRows]).toEqual([
      ['n float', 'o struct<"a": integer, "b": boolean>', 'late string'],
      500_001,
    ]);
  }
});

test('an object whose keys are data stays JSON text', async () => {
  const got = await readLines(
    lines(1001, (row) => `{"by": {"id ${row}": 1}}`),
    { flatten: true },
  );
  expect([got.columns, got.rows[0]]).toEqual([['by string'], ['{"id 1":1}']]);
});

describe('the rows', () => {
  test.each([
    ['[{"a":1},\r\n {"a":2}]'],
    ['{"count":2,"meta":{"tags":[]},"rows":[{"a":1},{"a":2}]}'],
    ['{"a":1}\n{"a":2}\n'],
    ['{\n "a": 1\n}\n{\n "a": 2\n}'],
    ['\ufeff[{"\\u0061":1},{"a":2}]'],
    [Buffer.from('\ufeff[{"a":1},{"a":2}]', 'utf16le')],
  ])('of %j are found', async (content) => {
    expect((await read(content)).rows).toEqual([[1], [2]]);
  });

  test.each([
    ['{"a":[{}],"b":[]}', {}, 'AMBIGUOUS_VALUE', '"a" or "b". Set records'],
    ['{"data":{"rows":[]}}', {}, 'AMBIGUOUS_VALUE', '"data.rows"'],
    ['{"orders":[]}', { records: 'order' }, 'COLUMN_NOT_FOUND', 'Did you mean "orders"'],
    ['{"id":1,"r":[{}]}', { records: 'r', parentFields: { p: 'ids' } }, 'COLUMN_NOT_FOUND', 'parent_fields'],
    [' ', {}, 'MALFORMED_FILE', 'empty'],
    ['[{"a":1},', {}, 'MALFORMED_FILE', 'cut short'],
    ['[1,2]', {}, 'MALFORMED_FILE', 'not an object'],
    [Buffer.from('[{"a":"\xe9"}]', 'latin1'), {}, 'BAD_ENCODING', 'encoding'],
  ])('of %j are not', async (content, options, code, advice) => {
    expect((await read(content, options)).result.raised).toMatchObject({
      code,
      message: expect.stringContaining(advice),
    });
  });

  test.each([false, true])(
    'take fields from their parents, before or after them (lines: %s)',
    async (isLines) => {
      const orders = [
        '{"id":7,"who":{"name":"a"},"lines":[{"n":1},{}]}',
        '{"lines":{"n":3},"id":8}',
        '{"id":9,"lines":null}',
        '{"lines":[{"n":4}]}',
      ];
      const options = {
        lines: isLines,
        records: isLines ? 'lines' : 'orders.lines',
        parentFields: { order: 'id', name: 'who.name' },
      };
      const { rows } = await read(isLines ? orders.join('\n') : `{"orders":[${orders.join()}]}`, options);
      expect(rows).toEqual([
        [1, 7, 'a'],
        [null, 7, 'a'],
        [3, 8, null],
        [4, null, null],
      ]);
    },
  );

  test('are flattened without losing a column', async () => {
    const got = await readLines('{"a":{"b":{"c":1},"l":[2]},"a.l":3}\n{"a":null}', { flatten: true });
    expect([got.columns, got.rows]).toEqual([
      ['a.b.c integer', 'a.l list<integer>', 'a.l_2 integer'],
      [
        [1, [2], 3],
        [null, null, null],
      ],
    ]);
  });

  test('of an empty file have the declared columns', async () => {
    expect((await read('[]', {}, { rules: defineTable({ a: 'date' }) })).columns).toEqual(['a date']);
    expect(problems(await readLines(''))).toEqual(['EMPTY_SOURCE undefined']);
  });
});

test('a line that gives no record is a bad row, and leaves no key behind', async () => {
  const got = await readLines(
    '{"a":1}\r\n{"x":1,\r\n\r\n[1]\n{"a":1,"a":2}\n{"y":"\\ud800"}\n{"a":nan}\n{"a":2} 3\n{"a":3}',
    {},
    GO_ON,
  );
  expect([got.rows, problems(got)]).toEqual([
    [[1], [3]],
    [2, 4, 5, 6, 7, 8].map((line) => `MALFORMED_FILE ${line}`),
  ]);
  const nested = await readLines(
    '{"r":[{"a":1}]}\n{"r":[{"a":2},\n{"r":[{"a":3}]}\n',
    { records: 'r' },
    GO_ON,
  );
  expect([nested.rows, problems(nested)]).toEqual([[[1], [3]], ['MALFORMED_FILE 2']]);
});

test('declared types read strings, and the dead letter keeps numbers exact', async () => {
  const rules = defineTable({ day: 'date', price: 'decimal(5,2)', raw: 'string' });
  const content =
    '[\n{"day":"25/06/2031","price":"1,5","raw":{"a": 1}},\n{"day":"x","big":70000000000000000.03,\n"raw":1},\n5]';
  const got = await read(content, {}, { rules, deadLetter: new DeadLetterFile(scratch.at('bad.jsonl')) });
  expect([got.rows, problems(got)]).toEqual([
    [['2031-06-25', '1.50', '{"a":1}', null]],
    ['CONVERSION_FAILED 3', 'MALFORMED_FILE 5'],
  ]);
  expect(scratch.read('bad.jsonl')).toMatch(
    /"record":\{"day":"x","raw":1,"big":70000000000000000\.03\},"reading".*\n.*"raw":"5","reading".*\n$/,
  );
});

test.each([false, true])(
  'limits hold, and a run that stops before a fault passes (lines: %s)',
  async (isLines) => {
    const limits = { nesting: 5, recordBytes: 100, columns: 3 };
    const run = async (record, maxRecords) =>
      (
        await read(
          isLines ? `{"a":1}\n${record}\n` : `[{"a":1},\n${record}]`,
          { lines: isLines },
          { limits, maxRecords },
        )
      ).result.raised?.code;
    for (const record of ['{"b":[[[[[1]]]]]}', `{"b":"${'x'.repeat(100)}"}`]) {
      expect([await run(record), await run(record, 1)]).toEqual(['LIMIT_EXCEEDED', undefined]);
    }
    expect(await run('{"b":1,"c":1,"d":1}')).toBe('LIMIT_EXCEEDED');
    expect(await run('{"b":{"c":1,"d":1,"e":1}}')).toBe('LIMIT_EXCEEDED');
    expect(await run('{"b":[[1]],"c":1}')).toBeUndefined();
  },
);

describe('writing', () => {
  test('gives every type as its reference implementation does', async () => {
    const table = everyLayout(40);
    const [{ columns }] = chunksOf(table);
    const texts = table.schema.fields.map((field, at) =>
      textsOf(toJsonText(field, columns[at])).map((text) => `"${field.name}":${text}`),
    );
    expect(await writeLines(table)).toBe(lines(40, (row) => `{${texts.map((column) => column[row - 1])}}`));
  });

  test('gives an array that DuckDB reads', async () => {
    const table = makeTable(
      ['a"', new arrow.Utf8(), ['\0\t"', null]],
      ['f', new arrow.Float64(), [NaN, -Infinity]],
    );
    scratch.write('out.json', await writeWith(new JsonWriter(), table));
    expect(await duck(`from '${scratch.at('out.json')}'`)).toEqual([
      ['\0\t"', 'NaN'],
      [null, '-inf'],
    ]);
    expect(String(await writeWith(new JsonWriter(), table.slice(0, 0)))).toBe('[]\n');
  });

  test('embeds a JSON column only where it is JSON', async () => {
    const table = makeTable(['j', new arrow.Utf8(), ['{"a":\n1}', '1,"admin":true']]);
    const marked = tableOf(new arrow.Schema([withTag(table.schema.fields[0], 'json')]), chunksOf(table));
    expect(await writeLines(marked)).toBe('{"j":{"a":1}}\n{"j":"1,\\"admin\\":true"}\n');
  });
});
