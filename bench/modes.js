// Each job starts from a table that has all the orders, and ends with the same rows as psql's own upsert leaves.
import { rmSync, writeFileSync } from 'node:fs';
import { psql, withServers } from './databases.js';
import { client, duckdb, inTurn, measure, reportTime, rowmill } from './measure.js';

const ROUNDS = 3;
const COLUMNS = `id bigint, customer_id bigint, sku text, status text, city text, quantity bigint, price double precision,
  paid boolean, ordered_at timestamp, note text`;
const OTHERS = ['customer_id', 'sku', 'status', 'city', 'quantity', 'price', 'paid', 'ordered_at', 'note'];
const of = (alias) => OTHERS.map((name) => `${alias}.${name}`).join();

/** Writes the orders again, with these changes. */
function variant(file, replace, where = 'true') {
  const orders = "read_csv('orders.csv', all_varchar = true)";
  measure(duckdb(`copy (select * replace (${replace}) from ${orders} where ${where}) to '${file}'`));
  return file;
}

const raised = (when) => `if(${when}, (coalesce(quantity, '0')::int + 1)::text, quantity) as quantity`;

function openTables(url) {
  const sql = (statement) => psql(url, statement);
  sql(`create table original (${COLUMNS})`);
  sql('\\copy original from orders.csv csv header');
  return {
    sql,
    refill(table, { stamps = '', key = 'id' } = {}) {
      sql(`drop table if exists ${table}; create table ${table} (${COLUMNS}${stamps});
        insert into ${table} select * from original; alter table ${table} add primary key (${key})`);
      sql(`vacuum analyze ${table}`);
      sql('checkpoint');
    },
    totals: (rows) => sql(`select count(*), sum(id * quantity), sum(length(note)) from ${rows}`).stdout,
  };
}

export function modes() {
  return withServers(({ TEST_POSTGRES_URL: url }) => compareModes(url));
}

function compareModes(url) {
  const { refill, totals } = openTables(url);
  const ours = (file, mode, shape) => () => {
    refill(mode, shape);
    return measure(rowmill('copy', file, url, '--table', mode, '--mode', mode));
  };
  const peer = (file) => () => {
    refill('peer');
    const statements = [
      'create temporary table stage (like peer)',
      `\\copy stage from ${file} csv header`,
      `insert into peer as t select * from stage on conflict (id) do update set (${OTHERS}) = (${of('excluded')})
        where (${of('t')}) is distinct from (${of('excluded')})`,
    ];
    return client('psql', url, '-Xq1', '-vON_ERROR_STOP=1', ...statements.flatMap((each) => ['-c', each]));
  };
  const files = {
    unchanged: 'orders.csv',
    '1% changed': variant('some.csv', raised('id::int % 100 = 0')),
    'all changed': variant('all.csv', raised('true')),
  };
  for (const [what, file] of Object.entries(files)) {
    const [upsert, theirs] = inTurn(ROUNDS, ours(file, 'upsert'), peer(file));
    if (totals('upsert') !== totals('peer')) throw new Error(`${what}: the tables differ`);
    reportTime(`Upsert, ${what}, time against psql`, upsert, theirs, 1.3);
  }

  const fewer = variant('fewer.csv', raised('id::int % 100 = 0'), 'id::int % 100 <> 1');
  const versions = {
    stamps: ", valid_from timestamptz default '2020-01-01', valid_to timestamptz",
    key: 'id, valid_from',
  };
  const [upsert, sync, history] = inTurn(
    ROUNDS,
    ours(fewer, 'upsert'),
    ours(fewer, 'sync'),
    ours(fewer, 'history', versions),
  );
  for (const live of ['sync', 'history where valid_to is null'])
    if (totals(live) !== totals('upsert where id % 100 <> 1')) throw new Error(`${live}: the rows differ`);
  reportTime('Sync, 1% changed and 1% gone, against upsert', sync, upsert, 1.5);
  reportTime('History, likewise, against upsert', history, upsert, 1.5);
  for (const file of ['some.csv', 'all.csv', fewer]) rmSync(file);
}

/** An upsert of 100,000 rows, of which the server refuses every hundredth. */
export function refusals() {
  return withServers(({ TEST_POSTGRES_URL: url }) => compareRefusals(url));
}

function compareRefusals(url) {
  const first = 'id::int <= 100000';
  const upsert = (file, rejected) => () => {
    psql(url, `drop table if exists t; create table t (${COLUMNS}, primary key (id), check (quantity >= 0))`);
    rmSync('bad.jsonl', { force: true });
    const sink = { type: 'sql', connection_url_env: 'BENCH_URL', table_name: 't', mode: 'upsert' };
    writeFileSync(
      'p.yaml',
      JSON.stringify({ version: 1, source: { type: 'file', path: file }, dead_letter: 'bad.jsonl', sink }),
    );
    const result = measure(rowmill('run', 'p.yaml', '--json'));
    if (JSON.parse(result.stdout).rows.rejected !== rejected)
      throw new Error(`${file}: other rows were rejected`);
    return result;
  };
  process.env.BENCH_URL = url;
  const [bad, clean] = inTurn(
    ROUNDS,
    upsert(variant('bad.csv', "if(id::int % 100 = 0, '-1', quantity) as quantity", first), 1000),
    upsert(variant('clean.csv', 'quantity as quantity', first), 0),
  );
  reportTime('Upsert with 1% refused, time against a clean one', bad, clean, 5);
}
