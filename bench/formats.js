import {
  assertSameTable,
  duckdb,
  inTurn,
  measure,
  MOST_MEBIBYTES,
  report,
  reportTime,
  rowmill,
} from './measure.js';

const ROUNDS = 7;

const ORDERS = "read_csv('orders.csv', sample_size = -1)";
/** In JSON a time is a string, which DuckDB types and Rowmill doesn't. */
const withTimes = (table) => `(select * replace (ordered_at::timestamp as ordered_at) from ${table})`;

export function json() {
  measure(duckdb(`copy (from ${ORDERS}) to 'orders.jsonl'; copy (from ${ORDERS}) to 'typed.parquet'`));
  const [ours, peer] = inTurn(
    ROUNDS,
    rowmill('copy', 'orders.jsonl', 'ours.parquet'),
    duckdb("copy (from 'orders.jsonl') to 'peer.parquet'"),
  );
  assertSameTable(withTimes("'ours.parquet'"), "'peer.parquet'");
  reportTime('JSON Lines to Parquet, time against DuckDB', ours, peer, 1.5);
  report('  peak MiB', ours.mebibytes, MOST_MEBIBYTES, `DuckDB ${peer.mebibytes.toFixed(0)} MiB`);

  const [back, peerBack] = inTurn(
    ROUNDS,
    rowmill('copy', 'typed.parquet', 'ours.jsonl'),
    duckdb("copy (from 'typed.parquet') to 'peer.jsonl'"),
  );
  assertSameTable(withTimes("'ours.jsonl'"), "'peer.jsonl'");
  reportTime('Parquet to JSON Lines, time against DuckDB', back, peerBack, 2.5);
  report('  peak MiB', back.mebibytes, MOST_MEBIBYTES, `DuckDB ${peerBack.mebibytes.toFixed(0)} MiB`);
}

export function spellings() {
  const german =
    "replace(price::varchar, '.', ',') as price, strftime(ordered_at, '%d.%m.%Y %H:%M:%S') as ordered_at";
  measure(
    duckdb(
      `copy (select * replace (${german}) from ${ORDERS}) to 'german.csv' (delimiter ';', new_line '\\r\\n')`,
    ),
  );
  const [spelled, plain] = inTurn(
    ROUNDS,
    rowmill('copy', 'german.csv', 'german.parquet'),
    rowmill('copy', 'orders.csv', 'ours.parquet'),
  );
  assertSameTable("'german.parquet'", "'ours.parquet'");
  reportTime('Semicolons, decimal commas, dotted dates, CRLF', spelled, plain, 1.3);
  report('  peak MiB', spelled.mebibytes, MOST_MEBIBYTES, '');
}
