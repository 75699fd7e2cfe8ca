// What computed columns, conditions, lookups and summaries cost, each against a plain copy of the same orders.
import { rmSync, writeFileSync } from 'node:fs';
import { duckdb, inTurn, makeOrders, measure, report, reportTime, ROWS, rowmill } from './measure.js';

const ROUNDS = 5;
const CUSTOMERS = 100_000;

const file = (path) => ({ type: 'file', path });
const plainCopy = rowmill('copy', 'orders.csv', 'plain.parquet');

function pipeline(name, keys) {
  writeFileSync(`${name}.yaml`, JSON.stringify({ version: 1, ...keys }));
  return rowmill('run', `${name}.yaml`);
}

const orders = (name, processors) => ({
  source: file('orders.csv'),
  processors,
  sink: file(`${name}.parquet`),
});

function assertSame(ours, expected) {
  if (measure(duckdb(ours)).stdout !== measure(duckdb(expected)).stdout)
    throw new Error(`${ours} differs from DuckDB's own result`);
}

export function compute() {
  const processors = [
    { type: 'compute', columns: { total: 'quantity * price', place: 'lower(city)' } },
    { type: 'where', condition: 'total > :least', parameters: { least: 100 } },
  ];
  const [computed, plain] = inTurn(ROUNDS, pipeline('computed', orders('computed', processors)), plainCopy);
  assertSame(
    "select count(*), sum(hash(id, total::varchar, place)) from 'computed.parquet'",
    "select count(*), sum(hash(id, (quantity * price)::varchar, lower(city))) from 'plain.parquet' where quantity * price > 100",
  );
  reportTime('Two computed columns and a where, against a copy', computed, plain, 1.5);
}

export function failures() {
  const processors = [{ type: 'compute', columns: { share: 'quantity / (id % 100)' } }];
  const command = pipeline('failing', { ...orders('failing', processors), dead_letter: 'failed.jsonl' });
  const run = () => (rmSync('failed.jsonl', { force: true }), measure(command));
  const [failing, plain] = inTurn(ROUNDS, run, plainCopy);
  assertSame(
    "select count(*) from 'failing.parquet'",
    "select count(*) from 'plain.parquet' where id % 100 > 0",
  );
  assertSame(
    "select count(*) from 'failed.jsonl'",
    "select count(*) from 'plain.parquet' where id % 100 = 0",
  );
  reportTime('1% of rows fail an expression, against a copy', failing, plain, 2.5);
}

export function lookup() {
  measure(
    duckdb(
      `copy (select n as id, 'customer ' || n as name from range(1, ${CUSTOMERS + 1}) t(n)) to 'names.csv'`,
    ),
  );
  const step = { type: 'lookup', table: 'names', on: { customer_id: 'id' }, columns: ['name'] };
  const tables = { names: { source: file('names.csv') }, orders: orders('named', [step]) };
  const [named, plain] = inTurn(ROUNDS, pipeline('named', { tables }), plainCopy);
  assertSame(
    "select count(*) from 'named.parquet' where name = 'customer ' || customer_id",
    "select count(*) from 'plain.parquet'",
  );
  reportTime('A lookup in 100,000 rows, against a copy', named, plain, 1.5);
}

export function summary() {
  measure(makeOrders(10 * ROWS, 'many.csv'));
  const grouped = (table) =>
    `select customer_id, status, count(*) as n, sum(quantity * price::decimal(5,2)) as total from ${table} group by all order by all`;
  const run = measure(rowmill('copy', 'many.csv', 'summary.parquet', '--query', grouped('source')));
  const digest = (table) =>
    `select count(*), sum(hash(customer_id, status, n, total::varchar)) from ${table}`;
  assertSame(digest("'summary.parquet'"), digest(`(${grouped("'many.csv'")})`));
  rmSync('many.csv');
  report('A grouped summary of 20M rows, peak MiB', run.mebibytes, 1024, `${run.seconds.toFixed(1)} s`);
}
