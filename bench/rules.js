// What rules and bad rows cost, each against the same job without them.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { psql, withServers } from './databases.js';
import {
  assertSameTable,
  inTurn,
  makeOrders,
  measure,
  report,
  reportTime,
  ROWS,
  rowmill,
} from './measure.js';

const ROUNDS = 5;
const KEY = { id: { type: 'integer', primary_key: true } };

const file = (path) => ({ type: 'file', path });

/** Writes a pipeline file, and gives the command that runs it. */
function pipeline(name, source, sink, rest = {}) {
  writeFileSync(`${name}.yaml`, JSON.stringify({ version: 1, source: file(source), sink, ...rest }));
  return rowmill('run', `${name}.yaml`, '--json');
}

export function rules() {
  const columns = {
    ...KEY,
    quantity: { type: 'integer', min: 1, max: 20 },
    status: { type: 'string', one_of: ['new', 'paid', 'shipped', 'returned'] },
  };
  const [checked, plain] = inTurn(
    ROUNDS,
    pipeline('checked', 'orders.csv', file('checked.parquet'), { columns }),
    rowmill('copy', 'orders.csv', 'plain.parquet'),
  );
  assertSameTable("'checked.parquet'", "'plain.parquet'");
  reportTime('A key, a range and one_of, against a plain copy', checked, plain, 1.3);
}

export function keys() {
  measure(makeOrders(10 * ROWS, 'many.csv'));
  const [keyed, plain] = inTurn(
    1,
    pipeline('keyed', 'many.csv', file('many.parquet'), { columns: KEY }),
    rowmill('copy', 'many.csv', 'many.parquet'),
  );
  const peaks = [keyed, plain].map(({ mebibytes }) => `${mebibytes.toFixed(0)} MiB`).join(' against ');
  report('20M integer keys, MiB added', keyed.mebibytes - plain.mebibytes, 640, peaks);
}

function compareWithClean(what, sink, empty) {
  const load = (source, rejected) => () => {
    rmSync('rejects.jsonl', { force: true });
    empty?.();
    const rest = { columns: { customer_id: 'integer' }, dead_letter: 'rejects.jsonl' };
    const run = measure(pipeline('load', source, sink, rest));
    const { rows } = JSON.parse(run.stdout);
    if (rows.rejected !== rejected || rows.written !== ROWS - rejected)
      throw new Error(`${what}: wrong counts`);
    return run;
  };
  const [dirty, clean] = inTurn(ROUNDS, load('dirty.csv', ROWS / 100), load('orders.csv', 0));
  reportTime(`1% bad rows into ${what}, against none`, dirty, clean, 1.5);
}

export function rejects() {
  writeFileSync(
    'dirty.csv',
    readFileSync('orders.csv', 'latin1').replace(/^(\d*00),\d+,/gm, '$1,POA,'),
    'latin1',
  );
  compareWithClean('Parquet', file('load.parquet'));
  withServers(({ TEST_POSTGRES_URL: url }) => {
    process.env.BENCH_URL = url;
    const sink = { type: 'sql', connection_url_env: 'BENCH_URL', table_name: 'orders', create_table: true };
    compareWithClean('PostgreSQL', sink, () => psql(url, 'drop table if exists orders; checkpoint'));
  });
}
