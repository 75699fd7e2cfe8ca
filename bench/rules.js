// What rules, bad rows and checkpoints cost, each against the same job without them.
import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { psql, withServers } from './databases.js';
import { assertSameTable, inTurn, measure, report, reportTime, ROWS, rowmill } from './measure.js';

const ROUNDS = 5;
const KEY = { id: { type: 'integer', primary_key: true } };

const file = (path) => ({ type: 'file', path });

/** Keys in order need no hash table, so the harder case is measured too. The modulus is prime, so none repeats. */
const scattered = (id) => (id * 7919) % 20_000_003;

const rewriteOrders = (name, pattern, replacement) =>
  writeFileSync(name, readFileSync('orders.csv', 'latin1').replace(pattern, replacement), 'latin1');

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
  rewriteOrders('scattered.csv', /^\d+(?=,\d+,SKU)/gm, scattered);
  for (const [order, source] of [
    ['ascending', 'orders.csv'],
    ['scattered', 'scattered.csv'],
  ]) {
    const [checked, plain] = inTurn(
      ROUNDS,
      pipeline('checked', source, file('checked.parquet'), { columns }),
      rowmill('copy', source, 'plain.parquet'),
    );
    assertSameTable("'checked.parquet'", "'plain.parquet'");
    reportTime(`Rules with ${order} keys, against a plain copy`, checked, plain, 1.3);
  }
}

export function keys() {
  writeFileSync('keys.csv', 'id\n');
  for (let first = 0; first < 10 * ROWS; first += ROWS) {
    appendFileSync(
      'keys.csv',
      Array.from({ length: ROWS }, (_, row) => `${scattered(first + row)}\n`).join(''),
    );
  }
  const [keyed, plain] = inTurn(
    3,
    pipeline('keyed', 'keys.csv', file('keys.parquet'), { columns: KEY }),
    rowmill('copy', 'keys.csv', 'keys.parquet'),
  );
  const peaks = [keyed, plain].map(({ mebibytes }) => `${mebibytes.toFixed(0)} MiB`).join(' against ');
  report('20M scattered integer keys, MiB added', keyed.mebibytes - plain.mebibytes, 640, peaks);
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
  rewriteOrders('dirty.csv', /^(\d*00),\d+,/gm, '$1,POA,');
  compareWithClean('Parquet', file('load.parquet'));
  return withServers(({ TEST_POSTGRES_URL: url }) => {
    process.env.BENCH_URL = url;
    const sink = { type: 'sql', connection_url_env: 'BENCH_URL', table_name: 'orders', create_table: true };
    compareWithClean('PostgreSQL', sink, () => psql(url, 'drop table if exists orders; checkpoint'));
  });
}

export function checkpoint() {
  return withServers(({ TEST_POSTGRES_URL: url }) => {
    process.env.BENCH_URL = url;
    const sink = { type: 'sql', connection_url_env: 'BENCH_URL', table_name: 'orders', create_table: true };
    const load = (rest) => () => {
      psql(url, 'drop table if exists orders, rowmill_state; checkpoint');
      const run = measure(pipeline('load', 'orders.csv', sink, rest));
      if (Number(psql(url, 'select count(distinct id) from orders').stdout) !== ROWS)
        throw new Error('rows are missing');
      return run;
    };
    const [checkpointed, plain] = inTurn(ROUNDS, load({ name: 'load', checkpoint: true }), load());
    reportTime('A checkpointed load into PostgreSQL, against a plain one', checkpointed, plain, 1.2);
  });
}
