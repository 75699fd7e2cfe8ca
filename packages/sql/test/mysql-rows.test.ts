// Rowmill cuts MySQL's rows from the protocol's bytes itself. The driver's own parsing is the reference.
import { setTimeout } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { shortestSingle } from '@rowmill/columns/internal';
import fc from 'fast-check';
import { connect, describeOn, IS_ORACLE, useDatabase } from '../../../test/support/databases';
import { throughRelay } from '../../../test/support/relay';
import { useScratch } from '../../../test/support/scratch';
import { decodeRows } from '../dist/mysql/decode-rows.js';
import { mysql } from '../dist/mysql/index.js';
import { RawRows } from '../dist/mysql/raw-rows.js';
import { resultColumn } from '../dist/mysql/result-columns.js';
import { resultSchema } from '../dist/source/result-text.js';
import { contentsOf, decodePlainly, partsOf } from './results';
import { read } from './runs';

const scratch = useScratch();

const whole = (bits, isSigned = true) => {
  const min = isSigned ? -(1n << BigInt(bits - 1)) : 0n;
  return fc.bigInt({ min, max: min + (1n << BigInt(bits)) - 1n }).map(String);
};
const upTo = (max, width = 2) => fc.nat(max).map((value) => String(value).padStart(width, '0'));
const spelled = (parts, spell) => fc.tuple(...parts).map((values) => `'${spell(...values)}'`);
const hex = (bytes) => `x'${Buffer.from(bytes).toString('hex')}'`;
const text = (options) => fc.string(options).map((value) => `_utf8mb4 ${hex(value)}`);
const oneOf = (...values) => fc.constantFrom(...values.map((value) => `_utf8mb4 ${hex(value)}`));
const clock = [upTo(59), upTo(59), upTo(999_999, 6)];
const moment = (years) =>
  fc.oneof(
    fc.constantFrom("'0000-00-00'", "'2001-02-03'", "'2001-02-03 00:00:01'"),
    spelled(
      [years, upTo(12), upTo(28), upTo(23), ...clock],
      (y, m, d, h, i, s, f) => `${y}-${m}-${d} ${h}:${i}:${s}.${f}`,
    ),
  );
const time = fc.oneof(
  fc.constant("'00:00:00'"),
  spelled(
    [fc.constantFrom('', '-'), upTo(837), ...clock],
    (sign, h, i, s, f) => `${sign}${h}:${i}:${s}.${f}`,
  ),
);
const INTEGERS = { tinyint: 8, smallint: 16, mediumint: 24, int: 32, bigint: 64 };

/** Each column's type, with the literals to fill it. */
const COLUMNS = [
  ...Object.entries(INTEGERS).flatMap(([type, bits]) => [
    [type, whole(bits)],
    [`${type} unsigned`, whole(bits, false)],
  ]),
  ...[1, 9, 63, 64].map((bits) => [`bit(${bits})`, whole(bits, false)]),
  ["tinyint(1) comment 'rowmill: boolean'", fc.constantFrom('0', '1', '2', '-1')],
  ['year', fc.integer({ min: 1901, max: 2155 }).map(String)],
  ['float', fc.float({ noNaN: true, noDefaultInfinity: true }).map((value) => value.toExponential())],
  ['double', fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value.toExponential())],
  ...['decimal(30,4)', 'decimal(60,4)'].map((type) => [type, whole(80).map((digits) => `${digits}.0625`)]),
  ...['date', 'datetime', 'datetime(3)', 'datetime(6)'].map((type) => [type, moment(upTo(9998, 4))]),
  ...['timestamp null', 'timestamp(6) null'].map((type) => [type, moment(fc.constant('2011'))]),
  ...['time', 'time(2)', 'time(6)'].map((type) => [type, time]),
  ['text character set utf8mb4', text({ unit: 'binary', maxLength: 120, size: 'max' })],
  ['varchar(9) character set latin1', oneOf('', '€ é', 'a')],
  ['varchar(9) character set utf16', oneOf('😀', '\uFEFFa', '\uFFFD')],
  ['varchar(9) character set sjis', oneOf('表示')],
  ["enum('a', 'b')", oneOf('a', 'b')],
  ["set('a', 'b')", oneOf('', 'a,b')],
  ['json', oneOf('{"a": "😀"}', '[1.5]', 'null')],
  ['binary(3)', fc.uint8Array({ maxLength: 3 }).map(hex)],
  [
    'mediumblob',
    fc.constantFrom(0, 1, 250, 251, 252, 65_535, 65_536, 99_000).map((count) => `repeat(x'fe', ${count})`),
  ],
  ['geometry', fc.constant('point(1, 2)')],
];

/** Reads a query as the driver parses it, and decodes that text to the types of `schema`. */
async function byDriver({ knex }, sql, schema) {
  const typeCast = (field, next) =>
    /^(GEOMETRY|JSON|NEWDECIMAL)$/.test(field.type) || field.extendedFormat === 'json'
      ? field.buffer()
      : next();
  const asText = { rowsAsArray: true, dateStrings: true, supportBigNumbers: true, bigNumberStrings: true };
  const connection = await knex.client.acquireConnection();
  const [rows, packets] = await connection.promise().execute({ sql, typeCast, ...asText });
  await knex.client.releaseConnection(connection);
  const SPELLINGS = {
    4: shortestSingle,
    7: (cell) => `${cell}Z`,
    16: (cell) => BigInt(`0x0${cell.toString('hex')}`),
  };
  const spell = (cell, at) => (cell === null ? null : (SPELLINGS[packets[at].columnType]?.(cell) ?? cell));
  return decodePlainly(
    rows.map((row) => row.map(spell)),
    schema,
  );
}

test('a row that does not match its columns is refused', () => {
  const columns = [resultColumn({ columnType: 253, flags: 0, decimals: 0 }, 'a')];
  const decode = (bytes) => {
    const rows = new RawRows(1);
    rows.add({ buffer: Buffer.from(bytes), offset: 0, end: bytes.length });
    return decodeRows(rows, columns, resultSchema([columns[0].field])).table.get(0).a;
  };
  expect(decode([0, 0, 1, 97])).toBe('a');
  for (const bytes of [
    [0],
    [0, 0],
    [1, 0, 1, 97],
    [0, 0, 2, 97],
    [0, 0, 1, 97, 97],
    [0, 0, 254, 1, 0, 0, 0, 1, 0, 0, 0, 97],
  ])
    expect(() => decode(bytes)).toThrow("doesn't match the result's columns");
});

describeOn('mysql')('%s', (dialect) => {
  const db = useDatabase(dialect, scratch);
  const withSettings = async (settings, use) => {
    const knex = connect(dialect, { uri: db.url, ...settings });
    return use({ knex }).finally(() => knex.destroy());
  };
  const all = async (database, sql) => {
    const parts = [];
    for await (const part of partsOf(mysql, database, sql)) parts.push(part);
    return parts;
  };
  /** A query for 40,000 rows of a kilobyte, which is more than the sockets hold. */
  async function many(more = '1') {
    await db.sql(
      'create table n (n int primary key)',
      `insert into n values (${[...Array(200).keys()].join('), (')})`,
    );
    return `select a.n, repeat('x', 1000) as filler, connection_id() as id, ${more} as more from n a, n b`;
  }

  test("every type is read as the driver's parser reads it", async () => {
    const rows = fc.sample(fc.tuple(...COLUMNS.map(([, literal]) => fc.option(literal, { nil: 'null' }))), {
      seed: 23,
      numRuns: 150,
    });
    await db.sql(
      "set sql_mode = ''",
      `create table t (id serial, ${COLUMNS.map(([type], at) => `c${at} ${type}`)})`,
      `insert into t values ${rows.map((row) => `(null, ${row})`)}`,
    );
    const sql = 'select t.*, null as nothing, sec_to_time(id / 8e0) as loose from t order by id';
    const parts = await all(db, sql);
    const expected = contentsOf([await byDriver(db, sql, parts[0].table.schema)]);
    expect([parts.length > 1, expected.length]).toEqual([true, 150]);
    expect(contentsOf(parts)).toEqual(expected);
    for (const settings of [{ compress: true }, { disableEval: true }])
      expect(contentsOf(await withSettings(settings, (other) => all(other, sql)))).toEqual(expected);
  });

  test.each([false, true])('rows are whole across split packets (compressed: %s)', async (compress) => {
    // The second row fills a packet exactly, and so is followed by an empty one.
    const sizes = [3, 2 ** 24 - 11 - 8_000_000, 9_000_000, 5];
    await db.sql('create table t (n int)', `insert into t values (${sizes.join('), (')})`);
    const sql = "select repeat('a', n) as a, repeat('b', if(n > 9, 8000000, 1)) as b from t";
    const rows = (await withSettings({ compress }, (other) => all(other, sql))).flatMap(({ table }) =>
      table.toArray(),
    );
    const areRight = sizes.map(
      (n, at) => rows[at].a === 'a'.repeat(n) && rows[at].b === 'b'.repeat(n > 9 ? 8e6 : 1),
    );
    expect([rows.length, ...areRight]).toEqual([4, true, true, true, true]);
  });

  test.each(['latin1', 'utf8'])('text is whole on a connection in %s, which stays in it', async (charset) => {
    await db.sql(
      'create table t (`é` int, `ü` text) character set utf8mb4',
      "insert into t values (1, '€😀表')",
    );
    await withSettings({ charset }, async (other) => {
      const setting = async () => (await other.knex.raw('select @@character_set_results as name'))[0][0].name;
      const before = await setting();
      expect(contentsOf(await all(other, 'select * from t'))).toEqual([[1n, '€😀表']]);
      expect((await all(other, 'select * from t'))[0].table.schema.names).toEqual(['é', 'ü']);
      expect(await setting()).toBe(before);
    });
  });

  (IS_ORACLE ? test.skip : test)('half a surrogate pair is a bad row', async () => {
    await db.sql('create table t (a text character set utf8mb4)', "insert into t values ('é'), (x'eda080')");
    expect((await read(db)).said).toMatchObject({ code: 'CONVERSION_FAILED', column: 'a', row: 2 });
  });

  test('a reader that waits holds the server back', async () => {
    const parts = partsOf(mysql, db, await many());
    const connection = await db.knex.client.acquireConnection();
    await db.knex.client.releaseConnection(connection);
    let rows = (await parts.next()).value.table.numRows;
    await setTimeout(300);
    expect(connection.stream.bytesRead).toBeLessThan(8e6);
    for await (const { table } of parts) rows += table.numRows;
    expect(rows).toBe(40_000);
  });

  test('an error after many rows fails the read, and the connection goes on working', async () => {
    const parts = partsOf(mysql, db, await many('pow(10, (a.n + b.n) div 398 * 400)'));
    expect((await parts.next()).value.table.numRows).toBeGreaterThan(0);
    await expect(async () => {
      while (!(await parts.next()).done);
    }).rejects.toThrow('1690');
    expect(contentsOf(await all(db, 'select 7'))).toEqual([[7n]]);
  });

  test.each(['kill query', 'kill', 'cut'])(
    'a result that ends early (%s) is not taken for whole',
    async (how) => {
      const sql = await many();
      await throughRelay(db, async (relayed, cut) => {
        const parts = partsOf(mysql, relayed, sql);
        const { id } = (await parts.next()).value.table.get(0);
        await (how === 'cut' ? cut() : db.sql(`${how} ${id}`));
        await expect(async () => {
          while (!(await parts.next()).done);
        }).rejects.toThrow(/was lost|cancelled/);
      });
    },
  );

  test('a driver that parses the rows itself fails the read', async () => {
    const connection = await db.knex.client.acquireConnection();
    const { execute } = connection;
    connection.execute = (...args) => {
      const command = execute.apply(connection, args);
      queueMicrotask(() => delete command.buildParserFromFields);
      return command;
    };
    await db.knex.client.releaseConnection(connection);
    await expect(all(db, 'select 1')).rejects.toThrow('this version of mysql2');
  });
});
