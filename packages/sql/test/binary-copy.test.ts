// The binary form of COPY must store what the text form stores, and refuse what it refuses.
import { beforeEach, expect, test } from '@jest/globals';
import * as arrow from 'apache-arrow';
import fc from 'fast-check';
import { makeTable, storedAs } from '../../../test/support/arrow';
import { describeOn, useDatabase } from '../../../test/support/databases';
import { holds, lines, sourceOf } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';
import { tableOf } from '@rowmill/columns';
import { load } from './runs';

const scratch = useScratch();

const ROWS = 150;
const DAY = 86_400_000_000n;
const [FIRST_DAY, LAST_DAY] = [-719_162n, 2_932_896n];
const built = (type) => (values) => arrow.vectorFromArray(values, type).data[0];
const stored = (type, bits) => (values) => {
  const [data] = storedAs(
    type,
    values.map((value) => value ?? 0n),
    bits,
  ).getChildAt(0).data;
  const { nullBitmap } = built(new arrow.Bool())(values.map((value) => (value === null ? null : true)));
  return arrow.makeData({ type, length: values.length, data: data.values, nullBitmap });
};
const [texts, floats] = [built(new arrow.Utf8()), built(new arrow.Float64())];
const integers = (bits) => [
  built(new arrow.Int64()),
  fc.bigInt(-(2n ** (bits - 1n)), 2n ** (bits - 1n) - 1n),
];
const decimals = (precision, scale) => [
  stored(new arrow.Decimal(scale, precision)),
  fc.bigInt(1n - 10n ** BigInt(precision), 10n ** BigInt(precision) - 1n),
];
const dates = stored(new arrow.DateDay(), 32);
const moments = (zone) => stored(new arrow.TimestampMicrosecond(zone), 64);
const micros = fc.bigInt(FIRST_DAY * DAY, (LAST_DAY + 1n) * DAY - 1n);
const words = (maxLength) =>
  fc.string({ unit: fc.constantFrom(...'aN .\\\t\n\r"é𝄞'), maxLength, size: 'max' });
const special = fc.constantFrom(NaN, Infinity, -Infinity, -0);
const json = fc.jsonValue({ maxDepth: 2 }).map((value) => JSON.stringify(value));

/** Each is a column's type, a function that makes its Arrow data, and values that it takes. */
const GOOD = [
  ['boolean', built(new arrow.Bool()), fc.boolean()],
  ['smallint', ...integers(16n)],
  ['integer', ...integers(32n)],
  ['bigint', ...integers(64n)],
  [
    'real',
    floats,
    fc.oneof(
      fc.float(),
      special,
      fc.nat(99_999).map((cents) => cents / 100),
    ),
  ],
  ['double precision', floats, fc.oneof(fc.double(), special)],
  ['numeric(38,0)', ...decimals(38, 0)],
  ['numeric(38,38)', ...decimals(38, 38)],
  ['numeric(12,5)', ...decimals(7, 2)],
  ['numeric', texts, fc.stringMatching(/^-?(0|[1-9]\d{0,50})(\.0{0,9}\d{1,20}0{0,9})?$/)],
  ['numeric(5,-2)', texts, fc.stringMatching(/^-?[1-9]\d{0,4}00$/)],
  ['date', dates, fc.bigInt(FIRST_DAY, LAST_DAY)],
  ['time', stored(new arrow.TimeMicrosecond()), fc.bigInt(0n, DAY - 1n)],
  ['timestamp', moments(), micros],
  ['timestamp(0)', moments(), micros.map((value) => (value / 1_000_000n) * 1_000_000n)],
  ['timestamptz', moments('UTC'), micros],
  ['uuid', texts, fc.mixedCase(fc.uuid())],
  ['bytea', built(new arrow.Binary()), fc.uint8Array({ maxLength: 40 })],
  ['text', texts, words(40)],
  ['varchar(5)', texts, words(5)],
  ['char(5)', texts, words(5)],
  ['json', texts, json],
  ['jsonb', texts, json],
  ['mood', texts, fc.constantFrom('glad', 'é\t')],
  ['positive', built(new arrow.Int64()), fc.bigInt(1n, 99n)],
];

/** Each is a column's type, a function that makes its Arrow data, a plain value, and values that are not. */
const ODD = [
  ['smallint', built(new arrow.Int64()), 1n, [32_768n, -32_769n]],
  ['real', floats, 1, [16_777_217, 1e39, 1e-50, 7.038531e-26, -7.038531e-26]],
  ['numeric', texts, '1', ['NaN', '-Infinity', '1e5', '1.', '.5', ' 1', '-', '1.2.3', '9'.repeat(1200)]],
  ['date', dates, 0n, [FIRST_DAY - 1n, FIRST_DAY - 400n, LAST_DAY + 1n, 2n ** 31n - 1n]],
  ['time', stored(new arrow.TimeMicrosecond()), 0n, [DAY, DAY + 1n, -1n]],
  ['timestamp', moments(), 0n, [FIRST_DAY * DAY - 1n, (LAST_DAY + 1n) * DAY, 2n ** 63n - 1n, -(2n ** 63n)]],
  [
    'uuid',
    texts,
    '0'.repeat(32).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'),
    ['f'.repeat(32), 'f'.repeat(36), 'gfffffff-ffff-ffff-ffff-ffffffffffff'],
  ],
  ['varchar(2)', texts, 'a', ['ab ', 'a\0']],
  ['json', texts, '1', ['{', '']],
  ['jsonb', texts, '1', ['{', '"\\u0000"']],
  ['mood', texts, 'glad', ['Glad', '']],
  ['positive', built(new arrow.Int64()), 1n, [0n]],
];

describeOn('postgres')('%s binary COPY', (dialect) => {
  const db = useDatabase(dialect, scratch);
  beforeEach(() =>
    db.sql(
      "create type mood as enum ('glad', e'é\\t'); create domain positive as integer check (value > 0)",
      'create table copies (name text, is_binary boolean)',
      `create function note() returns trigger language plpgsql as
        $$ begin insert into copies values (tg_table_name, current_query() like '%binary%'); return null; end $$`,
    ),
  );
  const create = (name, columns) =>
    db.sql(
      `drop table if exists ${name}; create table ${name} (${columns}); delete from copies where name = '${name}';
      create trigger note after insert on ${name} execute function note()`,
    );
  const copies = (name) => db.sql(`select is_binary from copies where name = '${name}'`);

  /** Loads the same columns into `t`, and into `plain`, whose `inet` column has the whole table go as text. */
  async function loadBothWays(types, columns, batchSize) {
    const { length } = columns[0];
    const names = types.map((_, at) => `c${at}`);
    const loadInto = async (table, lastType) => {
      await create(table, `n serial, ${names.map((name, at) => `${name} ${types[at]}`)}, last ${lastType}`);
      const all = [...columns, texts(new Array(length).fill(null))];
      const fields = all.map(({ type }, at) => new arrow.Field(names[at] ?? 'last', type, true));
      const source = sourceOf(tableOf(new arrow.Schema(fields), [{ length, columns: all }]));
      const result = await load(db, source, { table, batchSize, pipeline: { onError: 'log_and_continue' } });
      expect(result.raised).toBeUndefined();
      const row = `row(${names})`;
      return {
        rows: await db.sql(`select ${row}::text as text, md5(record_send(${row})) from ${table} order by n`),
        messages: result.validation.messages,
      };
    };
    const loaded = await loadInto('t', 'text');
    expect(loaded).toEqual(await loadInto('plain', 'inet'));
    expect(await copies('plain')).not.toContain('true');
    return loaded;
  }

  test('stores what the text would, in any time zone', async () => {
    await db.asAdmin(`alter database ${db.name} set timezone = 'Asia/Kathmandu'`);
    const columns = GOOD.map(([, , values]) =>
      fc.array(fc.option(values), { minLength: ROWS, maxLength: ROWS }),
    );
    const property = fc.asyncProperty(fc.noShrink(fc.tuple(...columns)), async (values) => {
      const data = GOOD.map(([, make], at) => make(values[at]));
      // The second batch starts in the middle of a byte of each bitmap.
      const { rows } = await loadBothWays(
        GOOD.map(([type]) => type),
        data,
        ROWS / 2,
      );
      expect(rows).toHaveLength(ROWS);
      expect(await copies('t')).toEqual(['true', 'true']);
    });
    await holds(property, 6);
  });

  test('does with an odd value just what the text would', async () => {
    for (const [type, make, plain, values] of ODD) {
      // Each odd value has a batch to itself, so that no other has that batch go as text.
      const column = values.flatMap((value) => [...new Array(ROWS - 1).fill(plain), value]);
      const { rows } = await loadBothWays([type], [make(column)], ROWS);
      expect(rows.length).toBeGreaterThanOrEqual(column.length - values.length);
    }
  });

  test('names the row and the column that the server refuses', async () => {
    await create('t', 'id bigint, feeling mood');
    const { said } = await load(
      db,
      `id,feeling\n${lines(500, (id) => `${id},${id === 400 ? 'sad' : 'glad'}`)}`,
    );
    expect(said).toMatchObject({ code: 'SINK_REJECTED', row: 400, column: 'feeling' });
  });

  test('stores each NaN as the one that the text gives', async () => {
    const data = new Float64Array(new BigInt64Array(ROWS).fill(-1n).buffer);
    const column = arrow.makeData({ type: new arrow.Float64(), data });
    await loadBothWays(['real', 'double precision'], [column, column]);
    expect(await copies('t')).toEqual(['true']);
  });

  test('is not used once a column has changed its type', async () => {
    await create('t', 'a bigint');
    await load(db, `a\n${lines(ROWS, () => 7)}`, { before: ['alter table t alter a type double precision'] });
    expect(await db.sql('select distinct a from t')).toEqual(['7']);
  });

  test("keeps text whatever the session's encoding", async () => {
    await create('t', 'a text');
    await load(db, `a\n${lines(ROWS, () => 'é')}`, { before: ["set local client_encoding = 'LATIN1'"] });
    expect(await db.sql('select distinct a from t')).toEqual(['é']);
    expect(await copies('t')).toEqual(['true']);
  });

  test('needs no more than the right to insert into the columns', async () => {
    await create('t', 'a bigint, b text');
    const writer = await db.account('grant insert (a) on t to $user', 'grant insert on copies to $user');
    await load(writer, sourceOf(makeTable(['a', new arrow.Int64(), new Array(ROWS).fill(7n)])));
    expect(await db.sql('select count(*), sum(a) from t')).toEqual([`${ROWS}|${7 * ROWS}`]);
    expect(await copies('t')).toEqual(['true']);
  });
});
