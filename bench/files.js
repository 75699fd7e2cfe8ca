// Between CSV and Parquet, beside DuckDB with its default settings, which take the types from a sample.
import { appendFileSync, copyFileSync, rmSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import {
  assertSameTable,
  client,
  duckdb,
  inTurn,
  makeOrders,
  makeShape,
  measure,
  MOST_MEBIBYTES,
  report,
  reportTime,
  rowmill,
  ROWS,
  tell,
} from './measure.js';

const ROUNDS = 7;
const POLARS = '0.25.2';
const SHAPES = {
  numeric: 'Thirty numeric columns',
  doubles: 'Nine floats of 16 or 17 digits',
  text: 'Long quoted text',
  quoted: 'Every field quoted',
  sparse: 'Forty columns, 95% empty',
};

const toParquet = (file) => [
  rowmill('copy', file, 'ours.parquet'),
  duckdb(`copy (from '${file}') to 'peer.parquet'`),
];
const peak = ({ mebibytes }) => `${mebibytes.toFixed(0)} MiB`;

function compareToParquet(what, file, rounds, most) {
  const [ours, peer] = inTurn(rounds, ...toParquet(file));
  assertSameTable("'ours.parquet'", "'peer.parquet'");
  reportTime(`${what}, time against DuckDB`, ours, peer, most);
  const sizes = ['ours.parquet', 'peer.parquet'].map((each) => statSync(each).size / 2 ** 20);
  report(
    '  size against DuckDB',
    sizes[0] / sizes[1],
    1.15,
    sizes.map((size) => `${size.toFixed(1)} MiB`).join(' against '),
  );
  report('  peak MiB', ours.mebibytes, MOST_MEBIBYTES, `DuckDB ${peak(peer)}`);
}

export function files() {
  compareToParquet('CSV to Parquet', 'orders.csv', ROUNDS, 0.85);
  const [back, peer] = inTurn(
    ROUNDS,
    rowmill('copy', 'peer.parquet', 'ours.csv'),
    duckdb("copy (from 'peer.parquet') to 'peer.csv'"),
  );
  assertSameTable("'ours.csv'", "'peer.csv'");
  reportTime('Parquet to CSV, time against DuckDB', back, peer, 1);
  report('  peak MiB', back.mebibytes, MOST_MEBIBYTES, `DuckDB ${peak(peer)}`);
}

/** Polars is installed only for this job, since its library is larger than all the project's others together. */
export function polars() {
  const platform = `${process.platform}-${process.arch}${{ linux: '-gnu', win32: '-msvc' }[process.platform] ?? ''}`;
  const packages = ['nodejs-polars', `nodejs-polars-${platform}`].map((name) => `${name}@${POLARS}`);
  client('npm', 'install', '--prefix', '.', '--silent', '--ignore-scripts', ...packages);
  measure(makeOrders(5 * ROWS, 'many.csv'));
  const script = [path.join(import.meta.dirname, 'polars.cjs'), 'many.csv', 'peer.parquet'];
  const [ours, snappy, peer] = inTurn(
    5,
    rowmill('copy', 'many.csv', 'ours.parquet'),
    [...script, 'snappy'],
    script,
  );
  assertSameTable(
    "'ours.parquet'",
    "(select * replace (ordered_at::timestamp as ordered_at) from 'peer.parquet')",
  );
  reportTime('CSV to Parquet, 10M rows, time against Polars', ours, peer, 1);
  tell('  against Polars with Snappy rather than zstd', ours, snappy);
  rmSync('many.csv');
}

export function shapes() {
  for (const [shape, what] of Object.entries(SHAPES)) {
    measure(makeShape(shape, ROWS, 'shape.csv'));
    compareToParquet(what, 'shape.csv', 5, 1.5);
  }
  rmSync('shape.csv');
}

export function small() {
  measure(makeOrders(10, 'ten.csv'));
  const [ours, peer] = inTurn(3 * ROUNDS, ...toParquet('ten.csv'));
  assertSameTable("'ours.parquet'", "'peer.parquet'");
  reportTime('Ten rows, time against DuckDB', ours, peer, 1.25);
}

/** The worst case for a guess. DuckDB would round that value, so it is no peer here. */
export function surprise() {
  copyFileSync('orders.csv', 'late.csv');
  appendFileSync('late.csv', '0,1,SKU-0,new,Oslo,1.5,1,true,2024-01-01 00:00:00,\n');
  const [late, plain] = inTurn(
    5,
    ...['late.csv', 'orders.csv'].map((file) => rowmill('copy', file, 'ours.parquet')),
  );
  tell('A last row that changes a type, against none', late, plain);
}

export function threads() {
  const counts = [0, 1, 2, 4, 8].filter((count) => count <= Math.max(availableParallelism(), 4));
  const runs = inTurn(
    5,
    ...counts.map((count) => rowmill('copy', 'orders.csv', 'ours.parquet', '--threads', String(count))),
  );
  for (const [at, count] of counts.entries())
    tell(`CSV to Parquet with --threads ${count}, against 0`, runs[at], runs[0]);
}

export function growth() {
  measure(makeOrders(10 * ROWS, 'many.csv'));
  for (const [what, from, to] of [
    ['CSV to Parquet', 'csv', 'parquet'],
    ['Parquet to CSV', 'parquet', 'tsv'],
  ]) {
    const [few, many] = inTurn(
      3,
      ...['orders', 'many'].map((name) => rowmill('copy', `${name}.${from}`, `${name}.${to}`)),
    );
    reportTime(`${what}, time at 20M rows against 2M`, many, few, 10);
    report(
      '  peak memory likewise',
      many.mebibytes / few.mebibytes,
      1.15,
      `${peak(many)} against ${peak(few)}`,
    );
  }
  for (const extension of ['csv', 'parquet', 'tsv']) rmSync(`many.${extension}`);
}
