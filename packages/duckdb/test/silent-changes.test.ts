// Values that DuckDB or JavaScript would change with no message.
import { afterEach, expect, test } from '@jest/globals';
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

test('a column that is named by a number is computed in its turn', async () => {
  await step(`type: compute, columns: { a: n + 1, '2025': a * 2, '2024': '"2025" + 1' }`);
  expect(scratch.read('out.csv')).toMatch(/,a,2025,2024\n.*,3,6,7\n$/);
});
