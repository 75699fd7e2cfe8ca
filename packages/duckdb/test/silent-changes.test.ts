// Values that DuckDB or JavaScript would change with no message.
import { afterEach, describe, expect, test } from '@jest/globals';
import { Registry } from '@rowmill/core';
import csv from '@rowmill/csv';
import duckdb from '@rowmill/duckdb/plugin';
import files from '@rowmill/files';
import { ConfigLoader, PipelineBuilder, YamlReader } from '@rowmill/yaml-config';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const builder = new PipelineBuilder(new Registry([files, csv, duckdb]));
afterEach(() => builder.close());

const [source, sink] = ['source: { type: file, path: in.csv }', 'sink: { type: file, path: out.csv }'];

async function codesOf(yaml) {
  scratch.write('in.csv', 'n,big,day,ns\n2,70000000000000000.03,2026-01-01,2026-01-01 10:00:00.123456789\n');
  scratch.write('p.yaml', `{ version: 1, ${yaml} }`);
  const document = await new ConfigLoader(new YamlReader()).load(scratch.at('p.yaml'));
  const { validation } = await (await builder.build(document, { threads: 0 })).run();
  return validation.messages.map(({ code }) => code).join();
}
const step = (keys) => codesOf(`${source}, ${sink}, processors: [{ ${keys} }]`);

test.each([
  ['greatest(big, 2.555)', 'DTYPE_MISMATCH'],
  ['if(n = 1, big, n::decimal(9,3))', 'DTYPE_MISMATCH'],
  ["n in ('1', '24e-1')", 'DTYPE_MISMATCH'],
  ["day >= '2026-01-01 10:00'", 'DTYPE_MISMATCH'],
  ["ns::timestamp > '2026-01-01 10:00:00+02'", 'DTYPE_MISMATCH'],
  ['big % 0.001', 'DTYPE_MISMATCH'],
  ['mod(n::hugeint, 0.3) > 0', 'DTYPE_MISMATCH'],
  ['n::uhugeint + n::hugeint', 'DTYPE_MISMATCH'],
  [
    `concat(big::decimal(30,2) % 0.001, big::double % 0.001, n * 1e0, 1.${'1'.repeat(37)}, 1.${'1'.repeat(50)}::double)`,
    '',
  ],
  ['fmod(big, 2)', 'FLOAT_DIVISION'],
  ['ns + interval 1 day', 'NANOSECONDS_ROUNDED'],
  ['big // 2', 'FLOAT_DIVISION'],
  [
    'concat(greatest(big::decimal(38,3), 2.555), coalesce(big, 0.000), big::decimal(30,1), round(big, 1))',
    '',
  ],
  ["n = '2.0' and n < '2.4'::integer and day = '2026-01-01 00:00' and n < 1e999 and big + 0.001 > 2.555", ''],
  ['ns::timestamp + interval 1 day', ''],
])('%s gives "%s"', async (sql, codes) => {
  expect(await step(`type: compute, columns: { x: "${sql}" }`)).toBe(codes);
});

test('a text parameter is not rounded to the type of a column', async () => {
  const where = (condition) => step(`type: where, condition: '${condition}', parameters: { least: '2.4' }`);
  expect(await where('n >= :least')).toBe('DTYPE_MISMATCH');
  expect(await where('n >= :least::decimal(9,2)')).toBe('');
  expect(scratch.read('out.csv')).toBe('n,big,day,ns\n');
});

test('a query is checked too', async () => {
  const query = "source: { type: duckdb, query: 'select big from t union all select 2.555' }";
  expect(await codesOf(`tables: { t: { ${source} }, q: { ${query}, ${sink} } }`)).toBe('DTYPE_MISMATCH');
});

test.each([
  ['1,1.5e+300', 'CONVERSION_FAILED'],
  ['1,1.5e+300\n2,inf', ''],
])('a query over %j that gives an infinity has the codes "%s"', async (values, codes) => {
  scratch.write('floats.csv', `id,f\n${values}\n`);
  const query = "source: { type: duckdb, query: 'select f * f as g from t' }";
  const tables = `t: { source: { type: file, path: floats.csv }, columns: { f: float } }, q: { ${query}, ${sink} }`;
  expect(await codesOf(`tables: { ${tables} }`)).toBe(codes);
});

test.each([`0.${'1'.repeat(38)}`, `-${'9'.repeat(39)} * 2`, `1.${'1'.repeat(40)}::decimal(38,30)`])(
  'the number in %s is refused',
  async (sql) => {
    const query = `tables: { t: { ${source} }, q: { source: { type: duckdb, query: 'select ${sql} from t' }, ${sink} } }`;
    for (const run of [() => step(`type: compute, columns: { x: '${sql}' }`), () => codesOf(query)])
      expect(await run().catch((error) => error.message)).toMatch(/only 38 digits|^CONFIG_INVALID$/);
  },
);

describe('a float that overflows on the way', () => {
  const floats = 'source: { type: file, path: floats.csv }, columns: { f: float, s: string }';
  const written = () => scratch.read('out.csv').trim().split('\n');

  test.each([
    ['f * f / f > 1', '1 3'],
    ['1 / (f * f)', '1 3'],
    ['least(round(f * f - f * f, 2) + :one, 5)', '1 3'],
    ["concat(:yes, :minus, '', (f ** 2)::varchar)", '1 3'],
    ['exp(id * id * 200) > 1 and f > 0', '1 3'],
    ['len(list_filter([f], lambda v: v * v > 1))', '1 3'],
    ['list_sum([f * 1e8, f * 1e8]) > 0', '1 3'],
    ['[f * f][2]', '1 3'],
    ['s::double > 1', '1 3'],
    ['try_cast(s as double) > 1', '1 2 3'],
    ['if(isfinite(f * f), f * f, 0) > 1', '1 2 3'],
    ['try(f * f > 1)', '1 2 3'],
    ['f * 2 > 1', '1 2 3'],
  ])('%s keeps the rows %s', async (sql, ids) => {
    scratch.write('floats.csv', 'id,f,s\n1,2.5,1\n2,1.5e+300,1e999\n3,inf,inf\n');
    const parameters = sql.includes(':one') ? 'one: 1' : sql.includes(':yes') ? "'yes': true, minus: -1" : '';
    const compute = `type: compute, columns: { y: id + 1, x: "${sql}" }, parameters: { ${parameters} }`;
    await codesOf(
      `${floats}, dead_letter: { path: bad.jsonl, max_percent: 100 }, processors: [{ ${compute} }], ${sink}`,
    );
    expect(
      written()
        .slice(1)
        .map(([id]) => id)
        .join(' '),
    ).toBe(ids);
    if (ids === '1 3') expect(scratch.read('bad.jsonl')).toMatch(/: a float on the way to the result is not/);
  });

  const levels = Array.from({ length: 30 }, (_, at) => at);
  test.each([
    ['nested', `${levels.reduce((sql) => `greatest(${sql} * 2, 1)`, 'f')} as a30`],
    ['chained by aliases', `f as a0, ${levels.map((at) => `a${at} * 2 as a${at + 1}`).join()}`],
    ['beside a NaN constant', `nullif(f * 2 ** 30, 'nan'::double) as a30`],
  ])('checks that are %s give the plain value', async (_, columns) => {
    scratch.write('floats.csv', 'id,f,s\n1,1.5,a\n');
    const query = `select a30::bigint as a from (select ${columns} from t)`;
    await codesOf(
      `tables: { t: { ${floats} }, q: { source: { type: duckdb, query: "${query}" }, ${sink} } }`,
    );
    expect(written()).toEqual(['a', String(1.5 * 2 ** 30)]);
  });

  test.each([
    ['select id from t where f * f > 1 order by id', 'id 1 2'],
    ['select sum(f) > 0, count(*) as n from t', '(sum(f) > 0),n true,2'],
    ['select f * f > 1 as g from t group by f * f > 1 order by f * f > 1', 'g true'],
    ['with u as (select f + f from t) select count(*) n from (from u where columns(*) > 1)', 'n 2'],
    ['select 1 / sum(f) over (order by id) as g from t qualify id = 2', 'g 0.125'],
    ["select count(*) n from (select avg(columns('id|f')) from t) where f > id", 'n 1'],
    [
      "select s || '' as s, g from (select s, f * f > 1 as g from t) union select '', false order by 2 desc limit 1",
      's,g a,true',
    ],
    ["pivot (select s, f * 2 as f from t) on s in ('a') using sum(f)", 'a 16'],
  ])('%s fails, and otherwise gives %s', async (sql, rows) => {
    const run = (f) => {
      scratch.write('floats.csv', `id,f,s\n1,${f},a\n2,${f},a\n`);
      return codesOf(
        `tables: { t: { ${floats} }, q: { source: { type: duckdb, query: "${sql}" }, ${sink} } }`,
      );
    };
    expect(await run('1.5e+308')).toBe('CONVERSION_FAILED');
    expect(await run('4')).toBe('');
    expect(written().join(' ').replace(/\.0\b/, '')).toBe(rows);
  });
});

test('a column that is named by a number is computed in its turn', async () => {
  await step(`type: compute, columns: { a: n + 1, '2025': a * 2, '2024': '"2025" + 1' }`);
  expect(scratch.read('out.csv')).toMatch(/,a,2025,2024\n.*,3,6,7\n$/);
});
