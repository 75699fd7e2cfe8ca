import { writeFileSync } from 'node:fs';
import { duckdb, inTurn, measure, report, reportTime, rowmill } from './measure.js';

const CUSTOMERS = 100_000;

/** One customer in a thousand is missing, so that the cascade has orders to drop. */
export function relations() {
  measure(
    duckdb(
      `copy (select n as id, 'customer ' || n as name from range(1, ${CUSTOMERS + 1}) t(n) where n % 1000 > 0) to 'customers.csv'`,
    ),
  );
  const table = (name, columns) => ({
    source: { type: 'file', path: `${name}.csv` },
    columns,
    sink: { type: 'file', path: `${name}-linked.parquet` },
  });
  const tables = {
    customers: table('customers', { id: { type: 'integer', primary_key: true } }),
    orders: table('orders', {
      customer_id: { type: 'integer', foreign_key: 'customers.id', parent_requires_child: true },
    }),
  };
  writeFileSync('linked.yaml', JSON.stringify({ version: 1, cascade: true, tables }));
  const [linked, plain] = inTurn(
    5,
    rowmill('run', 'linked.yaml'),
    rowmill('copy', 'orders.csv', 'ours.parquet'),
  );
  const counts =
    "select (select count(*) from 'orders-linked.parquet') = (select count(*) from 'ours.parquet' where customer_id % 1000 > 0)";
  if (measure(duckdb(counts)).stdout.trim() !== '[[true]]')
    throw new Error('the cascade left other orders than DuckDB does');
  reportTime('Orders and customers with cascade, against a copy', linked, plain, 2);
  report('  peak MiB', linked.mebibytes, 640, '');
}
