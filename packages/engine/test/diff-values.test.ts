// Which values are equal: those of a faithful copy always, and no others.
import { describe, expect, test } from '@jest/globals';
import { fieldsOf, projectTable, tableOf } from '@rowmill/columns';
import * as arrow from 'apache-arrow';
import { everyLayout, makeTable, storedAs } from '../../../test/support/arrow';
import { describeOn, DIALECTS, useDatabase } from '../../../test/support/databases';
import { useScratch } from '../../../test/support/scratch';
import { compare, counts, describing, file, onlyTable, sourceOf, table } from './comparing';

const scratch = useScratch();
const { Utf8, Int64, Float64, Float32, Bool, Binary, Decimal, TimeUnit } = arrow;
const FILES = ['csv', 'jsonl', 'parquet', 'xlsx'].map((extension) => file(`copy.${extension}`));

const one = (type, value) => makeTable(['v', type, [value]]);
const text = (value) => one(new Utf8(), value);
const integer = (value) => one(new Int64(), value);
const float = (value) => one(new Float64(), value);
const decimal = (scale, unscaled) => storedAs(new Decimal(scale, 38), [unscaled]);
const micros = (ticks, zone?) => storedAs(new arrow.TimestampMicrosecond(zone), [ticks]);
const item = (type, name = 'item') => new arrow.Field(name, type, true);
const list = (values) => one(new arrow.List(item(new Float64())), values);
const struct = (value) => one(new arrow.Struct([item(new arrow.Int32(), 'n'), item(new Utf8(), 's')]), value);
const tagged = (given, name) =>
  projectTable(
    given,
    [0],
    [given.schema.fields[0].clone({ metadata: new Map([['ARROW:extension:name', name]]) })],
  );
const jsonText = (value) => tagged(text(value), 'arrow.json');
const uuid = tagged(one(new arrow.FixedSizeBinary(16), new Uint8Array(16).fill(0xab)), 'arrow.uuid');
const HOUR = 3_600_000_000n;

/** Names what differs, so that a failure shows it. */
function faultsOf(result) {
  if (result.run.isFailure) return [result.run.raised.message];
  const { examples, columns } = onlyTable(result);
  const cells = examples.flatMap(({ kind, columns: names, a, b }) =>
    kind === 'changed' ? names.map((name) => `${name}: ${a[name]} against ${b[name]}`) : kind,
  );
  return [...cells, ...columns.onlyInA, ...columns.onlyInB];
}

describe('two values', () => {
  const verdicts = async (a, b, options?) => [
    (await compare(sourceOf(a), sourceOf(b), options)).status,
    (await compare(sourceOf(b), sourceOf(a), options)).status,
  ];

  test.each([
    ['1.50 and 1.5', decimal(2, 150n), float(1.5)],
    ['100.00 and 100', decimal(2, 10_000n), integer(100n)],
    ['0.000 and -0', decimal(3, 0n), float(-0)],
    ['0 and -0', float(0), float(-0)],
    ['two NaNs', float(NaN), storedAs(new Float64(), [0xfff8_0000_0000_0001n])],
    ['1e21 and its digits', float(1e21), decimal(0, 10n ** 21n)],
    ['1e-7 and its digits', float(1e-7), decimal(9, 100n)],
    ['a float32 and its shortest double', one(new Float32(), 0.1), float(0.1)],
    ['a float32 and its exact double', one(new Float32(), 0.1), float(Math.fround(0.1))],
    ['a number and its text', text('1.50'), float(1.5)],
    ['a long number and its text', text('70000000000000000.030'), decimal(2, 7_000_000_000_000_000_003n)],
    ['infinity and its text', text('-Infinity'), float(-Infinity)],
    ['true and 1', one(new Bool(), true), integer(1n)],
    ['false and its text', one(new Bool(), false), text('no')],
    ['an instant in two zones', micros(HOUR, 'Asia/Tokyo'), micros(HOUR, 'UTC')],
    ['an instant and its text', micros(HOUR, 'UTC'), text('1970-01-01 03:00:00.000+02:00')],
    ['a time in two units', micros(1000n), storedAs(new arrow.TimestampMillisecond(), [1n])],
    ['a date and its midnight', storedAs(new arrow.DateDay(), [1n], 32), micros(24n * HOUR)],
    ['a time of day and its text', storedAs(new arrow.TimeMicrosecond(), [HOUR]), text('01:00:00.000000')],
    [
      'a duration and its text',
      storedAs(new arrow.Duration(TimeUnit.MILLISECOND), [-90_061_500n]),
      text('-25:01:01.5'),
    ],
    ['a UUID and its text', uuid, text('ABABABAB-ABAB-ABAB-ABAB-ABABABABABAB')],
    ['bytes and their base64', one(new Binary(), Uint8Array.of(0, 255)), text('AP8=')],
    ['JSON in two spellings', jsonText('{"b": [1.0, "\\u00e9"], "a": 1e2}'), text('{"a":100,"b":[1,"é"]}')],
    ['a struct and JSON without its null', struct({ n: 1, s: null }), jsonText('{"n": 1}')],
    ['nulls of two types', integer(null), text(null)],
  ])('%s are the same', async (_, a, b) => {
    expect(await verdicts(a, b)).toEqual(['same', 'same']);
  });

  test.each([
    ['integers that one float holds', integer(2n ** 53n + 1n), float(2 ** 53)],
    ['texts that one float holds', text('9007199254740993'), float(2 ** 53)],
    ['a fraction that a float rounds', text('0.10000000000000001'), float(0.1)],
    ['neighbouring floats', float(0.1 + 0.2), float(0.3)],
    ['a float32 and a double near it', one(new Float32(), 0.1), float(0.100000001)],
    ['10 and 1.0', decimal(0, 10n), decimal(1, 10n)],
    ['0042 and 42', text('0042'), integer(42n)],
    ['+7 and 7', text('+7'), integer(7n)],
    ['12E3 and 12000', text('12E3'), float(12_000)],
    ['two spellings in text columns', text('1.50'), text('1.5')],
    ['null and the empty string', text(null), text('')],
    ['a null number and the empty string', integer(null), text('')],
    ['null and NA', integer(null), text('NA')],
    ['null and NaN', float(null), float(NaN)],
    ['null and 0', integer(null), integer(0n)],
    ['a last space', text('a'), text('a ')],
    ['letter case', text('a'), text('A')],
    ['two forms of an accent', text('\u00e9'), text('e\u0301')],
    ['long texts', text(`${'x'.repeat(300)}a`), text(`${'x'.repeat(300)}b`)],
    ['true and 2', one(new Bool(), true), integer(2n)],
    ['an instant and a local time', micros(HOUR, 'UTC'), micros(HOUR)],
    ['an instant and local text', micros(HOUR, 'UTC'), text('1970-01-01 01:00:00')],
    ['a nanosecond', micros(0n), text('1970-01-01 00:00:00.000000001')],
    ['a date and a time on it', storedAs(new arrow.DateDay(), [0n], 32), micros(1n)],
    ['a day and 24 hours', storedAs(new arrow.Duration(TimeUnit.SECOND), [86_400n]), text('1 day')],
    ['lists in two orders', list([1, 2]), list([2, 1])],
    ['an empty list and null', list([]), list(null)],
    ['long numbers in JSON', jsonText('[9007199254740993]'), jsonText('[9007199254740992]')],
    ['a string and a number in JSON', jsonText('"1"'), jsonText('1')],
    ['a null and a missing key in JSON', jsonText('{"a":null}'), jsonText('{}')],
    ["JSON's null and SQL's", jsonText('null'), jsonText(null)],
    ['a key once and twice', jsonText('{"a":1,"a":2}'), jsonText('{"a":2}')],
  ])('%s differ', async (_, a, b) => {
    expect(await verdicts(a, b)).toEqual(['different', 'different']);
  });

  test('a zone makes a local time an instant, and keeps apart the two instants of a repeated hour', async () => {
    const oslo = { timeZone: 'Europe/Oslo' };
    expect(await verdicts(micros(HOUR, 'UTC'), micros(2n * HOUR), oslo)).toEqual(['same', 'same']);
    const first = BigInt(Date.parse('2024-10-27T00:30Z')) * 1000n;
    expect(await verdicts(micros(first, 'UTC'), text('2024-10-27T01:30Z'), oslo)).toEqual([
      'different',
      'different',
    ]);
    expect((await compare(sourceOf(), sourceOf(), { timeZone: 'Oslo' })).run.raised.code).toBe(
      'CONFIG_INVALID',
    );
  });

  test('text does not move between neighbouring cells', async () => {
    const row = (x, y) => makeTable(['x', new Utf8(), [x]], ['y', new Utf8(), [y]]);
    expect(await verdicts(row('ab', 'c'), row('a', 'bc'))).toEqual(['different', 'different']);
  });
});

/** Columns that some format or database stores as another type, or reads back as one. */
const AWKWARD = [
  ['id', new Int64(), [1n, 2n, 3n]],
  ['codes', new Utf8(), ['0042', '42', null]],
  ['versions', new Utf8(), ['1.10', '2', 'NA']],
  ['blanks', new Utf8(), ['', '7', ' 8 ']],
  ['commas', new Utf8(), ['1,5', '1.234,50', null]],
  ['days', new Utf8(), ['31.01.2024', 'N/A', '01.02.2024']],
  ['words', new Utf8(), ['TRUE', 'false', 'NULL']],
  ['floats', new Float64(), [-0, 1e300, 5e-324]],
  ['singles', new Float32(), [0.1, 16_777_216, null]],
  ['long', new Int64(), [2n ** 63n - 1n, 1n, null]],
  ['digits', new Binary(), [Buffer.from('1e10', 'base64'), Buffer.from('1234', 'base64'), null]],
  ['nothing', new Int64(), [null, null, null]],
];
const STORED = [
  ['nanos', storedAs(new arrow.TimestampNanosecond('UTC'), [1n, 10n ** 18n, 0n])],
  ['local', storedAs(new arrow.TimestampMicrosecond(), [1_700_000_000_000_001n, 0n, HOUR])],
  ['clock', storedAs(new arrow.TimeMicrosecond(), [0n, HOUR + 500_000n, 1n])],
  ['span', storedAs(new arrow.Duration(TimeUnit.MICROSECOND), [0n, 25n * HOUR + 1n, -1n])],
  ['money', storedAs(new Decimal(2, 30), [150n, -(10n ** 25n) - 1n, 0n])],
];
const LOCAL_CSV =
  'id;price;day;at;ok\n1;1.234,50;31.01.2024;2024-01-31 10:00+02:00;TRUE\n2;NA;NA;NA;NA\n3;2,5;01.02.2024;2024-06-01 00:00Z;false\n';
const RAGGED_JSON =
  '{"id":1,"o":{"a":1.50},"m":1,"any":[1],"f":NaN}\n{"id":2,"o":{"b":[]},"m":"x","any":{"k":null},"f":1.5}\n{"id":3}\n';

function samples() {
  const awkward = makeTable(...AWKWARD);
  const stored = STORED.map(([name, { schema, data }]) => [
    item(schema.fields[0].type, name),
    data[0].children[0],
  ]);
  const layouts = everyLayout(7);
  const ids = arrow.vectorFromArray([1, 2, 3, 4, 5, 6, 7], new arrow.Int32()).data[0];
  const widened = (given, more) =>
    sourceOf(
      tableOf(new arrow.Schema([...fieldsOf(given.schema), ...more.map(([field]) => field)]), [
        { length: given.numRows, columns: [...given.data[0].children, ...more.map(([, data]) => data)] },
      ]),
    );
  scratch.write('local.csv', LOCAL_CSV);
  scratch.write('ragged.jsonl', RAGGED_JSON);
  return [
    widened(awkward, stored),
    widened(layouts, [[item(ids.type, 'id'), ids]]),
    file('local.csv'),
    file('ragged.jsonl'),
  ];
}

/** Copies a source to each place in turn, and lists what differs either way round. */
async function faultsOfCopies({ copy, diff }, source, places) {
  const faults = [];
  for (const { create_table, mode, ...place } of places) {
    await copy(source, { ...place, ...(create_table && { create_table, mode }) });
    for (const result of [
      await diff(source, place, { key: ['id'] }),
      await diff(place, source, { key: ['id'] }),
    ])
      faults.push(...faultsOf(result).map((fault) => `${place.path ?? place.table_name}: ${fault}`));
  }
  return faults;
}

test('a copy in any format is the same as its source', async () => {
  for (const source of samples())
    expect(await faultsOfCopies(describing(scratch), source, FILES)).toEqual([]);
});

test('two CSV files whose column is inferred as two types differ only in the odd cell', async () => {
  scratch.write('a.csv', 'id,n\n1,1.50\n2,NA\n3,3\n4,42\n');
  scratch.write('b.csv', 'id,n\n1,1.5\n2,NA\n3,oops\n4,0042\n');
  const result = await describing(scratch).diff(file('a.csv'), file('b.csv'), { key: ['id'] });
  expect(faultsOf(result)).toEqual(['n: 3 against oops', 'n: 42 against 0042']);
});

describe.each(DIALECTS)('%s', (dialect) => {
  const database = useDatabase(dialect, scratch);

  test('a table is the same as its source, and as its own copies in files', async () => {
    const built = describing(scratch, database);
    for (const [at, source] of samples().entries()) {
      // MySQL has no NaN.
      if (dialect === 'mysql' && source.path === 'ragged.jsonl')
        scratch.write(source.path, RAGGED_JSON.replace('NaN', '2'));
      expect(
        await faultsOfCopies(built, source, [table(`t${at}`, { create_table: true, mode: 'replace' })]),
      ).toEqual([]);
      if (at === 0) expect(await faultsOfCopies(built, table('t0'), FILES)).toEqual([]);
    }
  });
});

describeOn('postgres', 'mysql')("%s's own types", (dialect) => {
  const database = useDatabase(dialect, scratch);
  const OWN = {
    postgres: `create table t as select * from (values
      (1, 1.10::numeric, 'null'::json, '"x"'::jsonb, gen_random_uuid(), '1 mon 02:00'::interval, '{1,2}'::int[], 'ab'::char(4), '01:00+00'::timetz, 0.1::real),
      (2, 1e40, '{"b": 1, "a": 2}', '"7"', null, '-1 days', '{}', '12', null, 'NaN'),
      (3, 1.1, '12', 'null', null, '00:00:01.5', null, null, null, null)) v(id, n, j, s, u, i, a, c, z, r)`,
    mysql: `create table t (id int primary key, n decimal(50,4), j json, t time(6), y year, b bit(3), f float, o tinyint(1), e enum('1','x'));
      insert into t values (1, 1.5, '{"b": 1, "a": [2.50]}', '10:30', 2024, b'101', 0.1, 2, '1'), (2, 7, '[]', '01:00:00.5', null, null, null, 0, null)`,
  };

  test('are the same as their copies in files', async () => {
    await database.sql(...OWN[dialect].split(';'));
    expect(await faultsOfCopies(describing(scratch, database), table('t'), FILES)).toEqual([]);
  });

  test('are the same as the text that was loaded into them', async () => {
    const columns = {
      postgres: 'u uuid, j jsonb, l int[], w text[], c char(4), n numeric, i interval',
      mysql: 'u char(36), j json, l json, w text, c char(4), n decimal(50,4), i text',
    };
    await database.sql(`create table t (id int, t time(6), d date, b boolean, ${columns[dialect]})`);
    const row = {
      ...{
        id: 1,
        t: '10:30',
        d: '31 Jan 2024',
        b: true,
        u: 'ABABABAB-ABAB-ABAB-ABAB-ABABABABABAB',
        j: '{"b":1, "a":2}',
      },
      ...{ l: [1, null], w: ['a "b"', 'NULL', 'c'], c: 'ab', n: '1.50', i: 'P1DT2H' },
    };
    scratch.write('in.jsonl', JSON.stringify(row));
    const built = describing(scratch, database);
    expect(await faultsOfCopies(built, file('in.jsonl'), [table('t')])).toEqual([]);
    await database.sql("update t set c = 'abc'");
    expect((await built.diff(file('in.jsonl'), table('t'), { key: ['id'] })).rows).toEqual(counts(0, 1));
  });
});
