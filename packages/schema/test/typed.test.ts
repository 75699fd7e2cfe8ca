import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { tableFromArrays } from 'apache-arrow';
import { CsvReader } from '@rowmill/csv';
import { MemoryDeadLetters, MemorySink, Pipeline, RecordSource } from '@rowmill/engine';
import { JsonReader } from '@rowmill/json';
import { defineTable } from '@rowmill/schema';
import { XlsxReader } from '@rowmill/xlsx';
import { holds, lines, readWith, sourceOf } from '../../../test/support/runs';
import { workbookOf } from '../../xlsx/test/workbooks';
import { underRules } from './runs';

const column = (values) => `id;a\n${values.map((value, at) => `${at};${value}\n`).join('')}`;
const valuesOf = (run) => run.rows.map((row) => row.at(-1));
const sheet = (rows) => workbookOf({ Orders: rows });
const fromRecords = async (values, a, options = {}) => {
  const [source, sink] = [new RecordSource(values.map((value) => ({ a: value }))), new MemorySink()];
  const result = await new Pipeline({ source, rules: defineTable({ a }), sink, ...options }).run();
  return { result, values: sink.toRecords().map((record) => record.a) };
};

describe('amounts', () => {
  test.each([
    [
      ['$1,234.50', '($12.00)', '$(3)', '-$4', '$-5', '$  6', '(7.5)', '8'],
      ['1234.50', '-12.00', '-3.00', '-4.00', '-5.00', '6.00', '-7.50', '8.00'],
    ],
    [
      ['1.234,50 €', '(2,00 €)', '1.000\u00a0€'],
      ['1234.50', '-2.00', '1000.00'],
    ],
    [
      ['AUD 5', '6.5 AUD', 'AUD7'],
      ['5.00', '6.50', '7.00'],
    ],
    [
      ['₹1,200.00', '₹1,500'],
      ['1200.00', '1500.00'],
    ],
    [
      ['US$ 5', 'US$6'],
      ['5.00', '6.00'],
    ],
    [
      ['(1,234.50)', '2,000'],
      ['-1234.50', '2000.00'],
    ],
  ])('%j are numbers once declared', async (typed, expected) => {
    const run = await underRules(column(typed), { a: 'decimal(9,2)' });
    expect([valuesOf(run), run.problems]).toEqual([expected, []]);
  });

  test.each(['(-5)', '-$-5', '$5$', 'XYZ 5', '15%', '$', '()', '(5', '$1e3', '$1.005'])(
    '%s is bad',
    async (text) => {
      const run = await underRules(column(['$1.50', text]), { a: 'decimal(9,2)' });
      expect(run.problems).toEqual(['CONVERSION_FAILED a 3']);
    },
  );

  test.each(['AUD 5', 'US$5', 'R$5', '£5', '€5', '฿5', 'kr 5'])(
    '%s is found after other text',
    async (text) => {
      expect(valuesOf(await underRules(column(['oops', 'more', text]), { a: 'float' }))).toEqual([5]);
    },
  );

  test('a mark that nothing settles is in doubt', async () => {
    expect((await underRules(column(['$1,234']), { a: 'float' })).problems).toEqual(['AMBIGUOUS_VALUE a 2']);
  });

  test('a second currency fails the run, however far from the first it is', async () => {
    const text = `id,a\n0,oops\n${lines(300_000, (n) => `${n},${n === 9 ? 'AUD 1' : '1234.5'}`)}1,NZD 2\n`;
    const run = await underRules(text, { a: 'float' }, { threads: 0 });
    expect(run.problems).toEqual(['CONVERSION_FAILED a 2', 'AMBIGUOUS_VALUE a 300003']);
    expect(run.result.isFailure).toBe(true);
  });

  test('records keep one currency from batch to batch', async () => {
    expect((await fromRecords(['1', '$2', '($3)'], 'integer', { batchSize: 1 })).values).toEqual([1, 2, -3]);
    const { result } = await fromRecords(['$2', '3', '€4'], 'integer', { batchSize: 1 });
    expect(result.raised).toMatchObject({ code: 'AMBIGUOUS_VALUE', row: 3 });
  });

  test('undeclared, they stay text, and a message says how to read them', async () => {
    const run = await readWith(new CsvReader(), 'a,b\n$5.00,15%\n($6.00),2%\n');
    expect(run.columns).toEqual(['a string', 'b string']);
    expect(run.messages).toMatchObject([
      { severity: 'info', code: 'KEPT_AS_TEXT', column: 'a' },
      { code: 'KEPT_AS_TEXT', message: expect.stringContaining('format: percent') },
    ]);
  });
});

describe('percentages', () => {
  const a = { type: 'decimal(6,4)', format: 'percent' };
  const options = { rules: defineTable({ a }), onError: 'log_and_continue' };

  test('text needs the sign', async () => {
    const run = await underRules(column(['15%', '2,5 %', '(1%)', '15']), { a });
    expect([valuesOf(run), run.problems]).toEqual([
      ['0.1500', '0.0250', '-0.0100'],
      ['CONVERSION_FAILED a 5'],
    ]);
    expect(valuesOf(await underRules(column(['7%', '1']), { a: { ...a, type: 'float' } }))).toEqual([0.07]);
  });

  test('a stored number is left alone', async () => {
    const cells = [0.15, '2,5%', 1, '15'];
    const book = await readWith(new XlsxReader(), sheet([['a'], ...cells.map((cell) => [cell])]), options);
    const json = await readWith(
      new JsonReader(),
      JSON.stringify(cells.map((cell) => ({ a: cell }))),
      options,
    );
    for (const run of [book, json]) expect(valuesOf(run)).toEqual(['0.1500', '0.0250', '1.0000']);
    expect(valuesOf(await readWith(new JsonReader(), '[{"a":0.15}]', options))).toEqual(['0.1500']);
    expect((await fromRecords([0.15], a)).values).toEqual(['0.1500']);
  });
});

describe('rounding', () => {
  test('agrees with arithmetic on integers, and counts the values that it changes', () =>
    holds(
      fc.asyncProperty(
        fc.array(
          fc.oneof(
            fc.bigInt(-(10n ** 30n), 10n ** 30n),
            fc.bigInt(-400n, 400n).map((n) => n * 50n),
          ),
          { minLength: 1 },
        ),
        fc.constantFrom('half_up', 'half_even'),
        async (numbers, round) => {
          const size = (n) => (n < 0n ? -n : n);
          const spelled = (n, places) =>
            `${n < 0n ? '-' : ''}${String(size(n))
              .padStart(places + 1, '0')
              .replace(new RegExp(`\\d{${places}}$`), '.$&')}`;
          const rounded = numbers.map((n) => {
            const [kept, rest] = [size(n) / 100n, size(n) % 100n];
            const isUp = rest > 50n || (rest === 50n && (round === 'half_up' || kept % 2n === 1n));
            return (kept + BigInt(isUp)) * (n < 0n ? -1n : 1n);
          });
          const run = await underRules(column(numbers.map((n) => spelled(n, 4))), {
            a: { type: 'decimal(38,2)', round },
          });
          expect(valuesOf(run)).toEqual(rounded.map((n) => spelled(n, 2)));
          const counted = run.result.validation.groups.find(({ first }) => first.code === 'VALUE_ROUNDED');
          expect(counted?.count ?? 0).toBe(numbers.filter((n) => n % 100n !== 0n).length);
        },
      ),
      60,
    ));

  test('takes amounts and typed sources, and never overflows', async () => {
    const run = await underRules(column(['9,994 €', '9,995 €', '5,5e-9', '1,5']), {
      a: { type: 'decimal(3,2)', round: 'half_up' },
    });
    expect([valuesOf(run), run.problems]).toEqual([['9.99', '0.00', '1.50'], ['CONVERSION_FAILED a 3']]);
    expect((await fromRecords([0.5, 1.5, -2.5], { type: 'integer', round: 'half_even' })).values).toEqual([
      0, 2, -2,
    ]);
  });
});

describe('dates', () => {
  const a = { type: 'date', format: ['M/d/yy', 'd/M/yy', 'yyyy-MM-dd'], twoDigitYearsFrom: 1950 };

  test('may have any of several formats, and two-digit years', async () => {
    const run = await underRules(column(['3/15/49', '15/3/50', '4/4/04', '1999-12-31', '13/13/13']), { a });
    expect(valuesOf(run)).toEqual(['2049-03-15', '1950-03-15', '2004-04-04', '1999-12-31']);
    expect(run.problems).toEqual(['CONVERSION_FAILED a 6']);
  });

  test('that two formats read differently are ambiguous', async () => {
    expect((await underRules(column(['3/4/24']), { a })).problems).toEqual(['AMBIGUOUS_VALUE a 2']);
  });
});

test.each([
  { type: 'date', format: 'M/d/yy' },
  { type: 'date', twoDigitYearsFrom: 1950 },
  { type: 'integer', format: 'percent' },
  { type: 'string', format: 'percent' },
  { type: 'float', round: 'half_up' },
  { type: 'string', ignoreCase: true },
  { type: 'string', ignoreCase: true, oneOf: ['a', 'A'] },
  { type: 'string', aliases: ['B'] },
])('%j is refused', (a) => {
  expect(() => defineTable({ a, b: 'string' })).toThrow(expect.objectContaining({ code: 'CONFIG_INVALID' }));
});

test('ignoreCase gives a value its spelling in oneOf', async () => {
  const run = await underRules(column(['TEAM', 'straße', 'x']), {
    a: { type: 'string', oneOf: ['Team', 'STRASSE'], ignoreCase: true },
  });
  expect([valuesOf(run), run.problems]).toEqual([['Team', 'STRASSE'], ['NOT_ALLOWED a 4']]);
});

describe('aliases', () => {
  const email = { type: 'string', aliases: ['Contact Address'], pattern: '.+@.+' };

  test('name a column, and help to find the header', async () => {
    const run = await underRules('Export,of,today\nNo.,contact_address\n1,a@b\n', {
      id: { type: 'integer', aliases: ['No.'] },
      email,
    });
    expect([run.columns, run.rows]).toEqual([['id integer', 'email string'], [[1, 'a@b']]]);
  });

  test.each(['Contact Adress', 'Work E-Mail'])('a missing column is offered %s', async (header) => {
    const [message] = (await underRules(`id,${header}\n1,a@b\n`, { email })).messages.slice(-1);
    expect(message).toMatchObject({ code: 'MISSING_REQUIRED_COLUMN', hint: `It has "${header}".` });
  });

  test.each(['email', 'Contact Address'])('omit holds for them, given %s', async (name) => {
    const deadLetter = new MemoryDeadLetters({ omit: [name] });
    const run = await underRules(
      'n,Contact Address\nsecret,secret\n',
      { n: 'integer', email },
      { deadLetter },
    );
    expect(run.messages.filter(({ row }) => row === 1)).toHaveLength(2);
    expect(JSON.stringify(run.messages)).not.toContain('secret');
  });
});

test('omit holds for an alias in what the first pass says', async () => {
  const deadLetter = new MemoryDeadLetters({ omit: ['salary'] });
  const run = await underRules(
    'Pay;n\n4711,5;1.234\n',
    { salary: { type: 'float', aliases: ['Pay'] } },
    { deadLetter },
  );
  expect(run.messages).toHaveLength(2);
  expect(JSON.stringify(run.messages)).not.toContain('4711');
});

describe('messages for a screen', () => {
  const columns = {
    age: { type: 'integer', message: 'Enter an age' },
    mail: { type: 'string', pattern: '.+@.+', description: 'Such as a@example.com', unique: true },
  };

  test('a row gets all its problems, each with its header, value and cell', async () => {
    const book = sheet([
      ['Age', 'MAIL'],
      [1, 'a@b'],
      ['old', 'nobody'],
      ['older', 'a@b'],
    ]);
    const { messages } = await readWith(new XlsxReader(), book, {
      rules: defineTable(columns),
      onError: 'log_and_continue',
    });
    expect(messages).toMatchObject([
      { code: 'CONVERSION_FAILED', header: 'Age', value: 'old', cell: 'Orders!A3', problem: 'Enter an age' },
      {
        code: 'PATTERN_MISMATCH',
        header: 'MAIL',
        value: 'nobody',
        cell: 'Orders!B3',
        hint: 'Such as a@example.com',
      },
      { code: 'CONVERSION_FAILED', row: 3 },
      { code: 'DUPLICATE_VALUE', row: 3, value: 'a@b', problem: 'This is already in row 1 (line 2)' },
    ]);
  });

  test.each(['a,b\n1,2\n3\n4,5\n', 'a,b\nx,2\n', 'a;b\n1,234;2\n', 'b\n1\n'])(
    'name no option, for %j',
    async (text) => {
      const { messages } = await readWith(new CsvReader(), text, { rules: defineTable({ a: 'integer' }) });
      expect(messages.at(-1).message).toMatch(/_|declare/);
      for (const { problem, hint } of messages)
        expect(`${problem} ${hint}`).not.toMatch(/_|declare|There is a problem/);
    },
  );

  test('keep secrets out', async () => {
    const redactor = { redact: (text) => text.replaceAll('hunter2', '***'), pseudonym: (name) => name };
    const run = await underRules(
      'age,mail\nhunter2,postgres://u:pw1234@h/\n',
      { ...columns, mail: 'integer' },
      { redactor },
    );
    expect(run.messages[0].value).toBe('***');
    expect(JSON.stringify(run.messages)).not.toMatch(/hunter2|pw1234/);
  });

  test('a duplicate names the first good row with its value, at any batch size', () =>
    holds(
      fc.asyncProperty(
        fc.array(fc.tuple(fc.nat(150), fc.boolean()), { size: 'large', maxLength: 200 }),
        fc.integer({ min: 1, max: 300 }),
        async (rows, batchSize) => {
          const firsts = new Map();
          const expected = rows.flatMap(([id, isGood], at) => {
            if (firsts.has(id)) return `${at + 1} This is already in row ${firsts.get(id)}`;
            if (isGood) firsts.set(id, at + 1);
            return [];
          });
          const source = sourceOf(
            tableFromArrays({
              id: Float64Array.from(rows, ([id]) => id),
              ok: Float64Array.from(rows, ([, ok]) => Number(ok)),
            }),
          );
          const rules = defineTable({ id: { type: 'float', unique: true }, ok: { type: 'float', min: 1 } });
          const result = await new Pipeline({
            source,
            rules,
            sink: new MemorySink(),
            batchSize,
            onError: 'log_and_continue',
          }).run();
          const repeats = result.validation.messages.filter(({ code }) => code === 'DUPLICATE_VALUE');
          expect(repeats.map(({ row, problem }) => `${row} ${problem}`)).toEqual(expected.slice(0, 100));
        },
      ),
      30,
    ));
});
