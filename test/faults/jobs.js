// The jobs that faults are tried on, and how their outcomes are compared.
import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { DuckDBInstance } from '@duckdb/node-api';
import knex from 'knex';

export const URLS = {
  sqlite: 'sqlite:out.db',
  postgres: process.env.TEST_POSTGRES_URL,
  mysql: process.env.TEST_MYSQL_URL,
};
const CLIENTS = { sqlite: 'better-sqlite3', postgres: 'pg', mysql: 'mysql2' };
const EMPTYING = {
  // Workers leave staging tables whose names can't be foreseen.
  postgres: 'drop schema public cascade; create schema public',
  mysql: 'drop table if exists loaded, rowmill_state',
};

const duckdb = await (await DuckDBInstance.create()).connect();

export function seeded(seed) {
  return (below) => ((seed = (Math.imul(seed, 1103515245) + 12345) >>> 0) % 65_521) % below;
}

/** Rows with bad values, repeated keys and repeated notes, for the dead letter, the keys and `dedupe` to remember. */
export function writeSources(folder, rows, random) {
  const records = Array.from({ length: rows }, (_, row) => ({
    id: row % 7 === 6 ? random(row) : row,
    n: row % 5 === 2 ? 'bad' : String(random(100)),
    note: row % 11 === 9 ? 'said before' : `row ${row}, "é"`,
  }));
  const csv = (some) =>
    `id,n,note\n${some.map(({ id, n, note }) => `${id},${n},"${note.replaceAll('"', '""')}"\n`).join('')}`;
  const write = (name, text) => fs.writeFileSync(path.join(folder, name), text);
  write('in.csv', csv(records));
  write('in.jsonl', records.map((record) => `${JSON.stringify(record)}\n`).join(''));
  write('part-1.csv', csv(records.slice(0, rows >> 1)));
  write('part-2.csv', csv(records.slice(rows >> 1)));
  const [from, to] = ['in.csv', 'in.parquet'].map((name) => path.join(folder, name));
  return duckdb.run(`copy (from '${from}') to '${to}' (row_group_size 30000)`);
}

export const file = (name, keys) => ({ type: 'file', path: name, ...keys });

/** A file's name or a dialect's. */
export const sinkTo = (to) =>
  to in URLS ? { type: 'sql', connection_url_env: 'DB', table_name: 'loaded', create_table: true } : file(to);

export const pipeline = (source, sink, keys) => ({
  version: 1,
  name: 'job',
  checkpoint: true,
  source,
  columns: { id: { type: 'integer', primary_key: true }, n: 'integer' },
  processors: [{ type: 'dedupe', columns: ['note'] }],
  dead_letter: 'bad.jsonl',
  sink,
  ...keys,
});

/** A database of its own on the dialect's server, or a file in the folder. */
export async function openDatabase(dialect, folder, side = 'out') {
  const connect = (connection) =>
    knex({
      client: CLIENTS[dialect],
      connection,
      useNullAsDefault: true,
      pool: { min: 0 },
      log: { warn() {}, error() {} },
    });
  const once = async (connection, work) => {
    const client = connect(connection);
    return Promise.resolve(work(client)).finally(() => client.destroy());
  };
  if (dialect === 'sqlite') {
    const filename = path.join(folder, `${side}.db`);
    return {
      url: `sqlite:${filename}`,
      use: (work) => once({ filename }, work),
      empty: async () => {},
      drop: async () => {},
    };
  }
  const name = `faults_${side}_${process.pid}`;
  const url = new URL(`/${name}`, URLS[dialect]).href;
  await once(URLS[dialect], (admin) => admin.raw(`create database ${name}`));
  return {
    url,
    use: (work) => once(url, work),
    empty: () => once(url, (client) => client.raw(EMPTYING[dialect])),
    drop: () => once(URLS[dialect], (admin) => admin.raw(`drop database ${name}`)),
  };
}

async function parquetRows(from) {
  return (await duckdb.runAndReadAll(`from ${from}`)).getRowsJson().map((row) => JSON.stringify(row));
}

/** DuckDB reads every part in a folder, and Rowmill only the live ones, so a last line says whether the two agree. */
async function lakeRows(lake) {
  const { parts } = JSON.parse(fs.readFileSync(path.join(lake, '_rowmill/manifest'), 'utf8'));
  const live = parts.map((part) => part.path);
  const present = fs.readdirSync(lake, { recursive: true }).filter((name) => name.endsWith('.parquet'));
  return [
    ...(present.length > 0 ? await parquetRows(`'${lake}/**/*.parquet' order by all`) : []),
    `the manifest lists the parts that are there: ${live.sort().join() === present.sort().join()}`,
  ];
}

/** What a job left: the destinations' rows, the dead letter's entries, and any other file. Another program reads them. */
export async function outcome(folder, database) {
  const names = fs
    .readdirSync(folder)
    .filter((name) => !/^(in\.|part-|p\.yaml|out\.db|\.rowmill$)/.test(name))
    .sort();
  const loaded = await database?.use(async (client) =>
    (await client.schema.hasTable('loaded')) ? client('loaded').orderBy(['id', 'note', 'n']) : [],
  );
  // A history's times differ from run to run, but not which versions have them.
  const timeless = (key, value) => (key.startsWith('valid_') ? value !== null : value);
  const rows = (loaded ?? []).map((row) => JSON.stringify(row, timeless));
  for (const name of names) {
    const at = path.join(folder, name);
    if (name === '.bad.jsonl.readings') {
      for (const digest of fs.readdirSync(at).sort()) rows.push(`${name} ${digest}`);
      continue;
    }
    if (name.endsWith('.parquet') || name === 'lake') {
      for (const row of await (name === 'lake' ? lakeRows(at) : parquetRows(`'${at}'`))) rows.push(row);
      continue;
    }
    const bytes = fs.readFileSync(at);
    const text = String(name.endsWith('.gz') ? gunzipSync(bytes) : bytes);
    const lines = text.replace(/"run":"[^"]*",|,"read_as":"[^"]*"|"attempts":\d+,/g, '').split('\n');
    // The dead letter keeps each table's entries in order, but unrelated tables may take turns in any way.
    const tableOf = (line) => /"table":"(\w+)"/.exec(line)?.[1] ?? '';
    if (name === 'bad.jsonl') lines.sort((one, other) => tableOf(one).localeCompare(tableOf(other)));
    for (const line of lines) rows.push(`${name} ${line}`);
  }
  return { names, rows };
}

/** How many rows were lost and repeated, and whether anything at all differs, such as their order. */
export function compare(found, clean) {
  const counts = new Map();
  for (const row of found.rows) counts.set(row, (counts.get(row) ?? 0) + 1);
  for (const row of clean.rows) counts.set(row, (counts.get(row) ?? 0) - 1);
  const total = (sign) => [...counts.values()].reduce((sum, count) => sum + Math.max(sign * count, 0), 0);
  const isSame = found.names.join() === clean.names.join() && found.rows.join('\n') === clean.rows.join('\n');
  return { lost: total(-1), repeated: total(1), differing: Number(!isSame) };
}
