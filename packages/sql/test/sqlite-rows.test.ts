// Rowmill takes SQLite's rows through a function, and keeps numbers unspelled. The driver's own rows are the reference.
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { useDatabase } from '../../../test/support/databases';
import { useScratch } from '../../../test/support/scratch';
import { sqlite } from '../dist/sqlite/index.js';
import { contentsOf, decodePlainly, partsOf } from './results';

const db = useDatabase('sqlite', useScratch());

const TYPES = ['integer', 'real', 'text', 'boolean', 'decimal(12,2)', 'date', ''];
const cell = fc.oneof(
  fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }),
  fc.double({ noNaN: true }),
  fc.string({ unit: 'binary' }),
  fc.constantFrom(
    null,
    0n,
    1n,
    2n ** 53n + 1n,
    2.5,
    3,
    -0,
    Infinity,
    '',
    '12',
    'NaN',
    'a\0b',
    '\uFFFD',
    '2031-02-03',
  ),
);

async function withDriver(use) {
  const connection = await db.knex.client.acquireConnection();
  try {
    return use(connection);
  } finally {
    await db.knex.client.releaseConnection(connection);
  }
}

async function all(sql) {
  const parts = [];
  for await (const part of partsOf(sqlite, db, sql)) parts.push(part);
  return parts;
}

test.each([1, 7, 100, 101, 250])(
  "%i columns of mixed values are read as the driver's rows are",
  async (width) => {
    const types = Array.from({ length: width }, (_, at) => TYPES[at % TYPES.length]);
    const samples = fc.sample(fc.array(cell, { minLength: width, maxLength: width }), {
      seed: width,
      numRuns: 20 + Math.floor(700 / width),
    });
    const rows = await withDriver((connection) => {
      connection.exec(`create table t (${types.map((type, at) => `c${at} ${type}`)})`);
      const insert = connection.prepare(`insert into t values (${types.map(() => '?')})`);
      connection.transaction(() => samples.forEach((row) => insert.run(row)))();
      return connection.prepare('select * from t').raw().safeIntegers().all();
    });
    const parts = await all('select * from t');
    expect(contentsOf(parts)).toEqual(contentsOf([decodePlainly(rows, parts[0].table.schema)]));
  },
);

test('unreadable cells are told by their rows, in any part, and no row is lost or repeated around them', async () => {
  await db.sql(
    'create table t (id integer, a text, filler text)',
    `with recursive n(id) as (select 0 union all select id + 1 from n where id < 119) insert into t
    select id, case id % 4 when 0 then cast(x'c3' as text) when 1 then x'61' when 2 then char(65533) else 'a' end, hex(zeroblob(50000)) from n`,
  );
  const parts = await all('select * from t');
  const unreadable = (id, why) => [BigInt(id), null, 100_000, expect.stringContaining(why)];
  const expected = (id) =>
    id % 4 < 2
      ? unreadable(id, id % 4 ? 'blob' : 'UTF-8')
      : [BigInt(id), id % 4 === 2 ? '\uFFFD' : 'a', 100_000];
  expect(parts.length).toBeGreaterThan(2);
  expect(contentsOf(parts).map(([id, a, filler, ...said]) => [id, a, filler?.length, ...said])).toEqual(
    Array.from({ length: 120 }, (_, id) => expected(id)),
  );
});
