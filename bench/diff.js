// Comparing two files, beside one copy of a file from CSV to Parquet.
import { rmSync } from 'node:fs';
import { duckdb, inTurn, makeOrders, measure, report, reportTime, rowmill, ROWS, tell } from './measure.js';

const MOST_MEBIBYTES = 1024;
const DIFFERENT = 5;

/** Gives a command that compares two files, and stops the benchmark unless it finds these counts. */
function comparing(args, { same = 0, changed = 0, missing = 0, extra = 0 }) {
  return () => {
    const run = measure(rowmill('diff', ...args, '--json'), changed + missing + extra > 0 ? DIFFERENT : 0);
    const found = JSON.stringify(JSON.parse(run.stdout).rows);
    if (found !== JSON.stringify({ same, changed, missing, extra }))
      throw new Error(`${args.join(' ')} gave ${found}`);
    return run;
  };
}

/** Writes orders in another order, with a change to one row in `every`. */
function shuffle(from, to, every) {
  const quantity = `quantity + (id % ${every} = 0)::int as quantity`;
  measure(duckdb(`copy (select * replace (${quantity}) from '${from}' order by hash(id)) to '${to}'`));
}

export function diff() {
  const copy = rowmill('copy', 'orders.csv', 'copy.parquet');
  const some = { same: 0.99 * ROWS, changed: 0.01 * ROWS };
  shuffle('orders.csv', 'shuffled.csv', 100);
  shuffle('orders.csv', 'changed.parquet', 1);
  const [one, equal, shuffled, changed] = inTurn(
    5,
    copy,
    comparing(['orders.csv', 'copy.parquet'], { same: ROWS }),
    comparing(['orders.csv', 'shuffled.csv', '--key', 'id'], some),
    comparing(['orders.csv', 'changed.parquet', '--key', 'id'], { changed: ROWS }),
  );
  reportTime('Diff of CSV and its copy, against the copy', equal, one, 3);
  reportTime('  of two CSV files, shuffled, 1% changed', shuffled, one, 3);
  tell('  with every row changed', changed, one);
  for (const file of ['copy.parquet', 'shuffled.csv', 'changed.parquet']) rmSync(file);
}

export function diffMemory() {
  const rows = 10 * ROWS;
  const peak = (what, args, counts) => {
    const { mebibytes, seconds } = comparing(args, counts)();
    report(what, mebibytes, MOST_MEBIBYTES, `${seconds.toFixed(1)} s`);
  };
  const write = (file, columns, count) =>
    measure(duckdb(`copy (select ${columns} from range(${count})) to '${file}'`));

  measure(makeOrders(rows, 'a.csv'));
  shuffle('a.csv', 'b.parquet', 100);
  const some = { same: 0.99 * rows, changed: 0.01 * rows };
  peak('Diff of 20M shuffled rows, peak MiB', ['a.csv', 'b.parquet', '--key', 'id'], some);
  rmSync('a.csv');
  write('a.parquet', "1 id, repeat('x', 60) s", rows);
  write('b.parquet', "1 id, repeat('x', 60) s", rows / 2);
  peak('  of one row, repeated', ['a.parquet', 'b.parquet', '--key', 'id'], {
    same: rows / 2,
    missing: rows / 2,
  });
  write('a.parquet', "1 id, repeat('x', 60) || range s", rows);
  write('b.parquet', "1 id, repeat('y', 60) || range s", rows);
  peak('  of one key, with every row changed', ['a.parquet', 'b.parquet', '--key', 'id'], { changed: rows });
  for (const file of ['a.parquet', 'b.parquet']) rmSync(file);
}
