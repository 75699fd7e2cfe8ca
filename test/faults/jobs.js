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
export async function openDatabase(dialect, folder) {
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
    const filename = path.join(folder, 'out.db');
    return {
      url: `sqlite:${filename}`,
      use: (work) => once({ filename }, work),
      empty: async () => {},
      drop: async () => {},
    };
  }
  const name = `faults_${process.pid}`;
  const url = new URL(`/${name}`, URLS[dialect]).href;
  await once(URLS[dialect], (admin) => admin.raw(`create database ${name}`));
  return {
    url,
    use: (work) => once(url, work),
    empty: () => once(url, (client) => client.raw('drop table if exists loaded, rowmill_state')),
    drop: () => once(URLS[dialect], (admin) => admin.raw(`drop database ${name}`)),
  };
}

/** What a job left: the destinations' rows, the dead letter's entries, and any other file. Another program reads them. */
export async function outcome(folder, database) {
  const names = fs
    .readdirSync(folder)
    .filter((name) => !/^(in\.|part-|p\.yaml|out\.db|\.rowmill$)/.test(name))
    .sort();
  const rows =
    (await database?.use((client) => client('loaded').orderBy('id')))?.map((row) => JSON.stringify(row)) ??
    [];
  for (const name of names) {
    const at = path.join(folder, name);
    if (name.endsWith('.parquet') || name === 'lake') {
      const from = name === 'lake' ? `'${at}/*.parquet' order by id` : `'${at}'`;
      for (const row of (await duckdb.runAndReadAll(`from ${from}`)).getRowsJson())
        rows.push(JSON.stringify(row));
      continue;
    }
    const bytes = fs.readFileSync(at);
    const text = String(name.endsWith('.gz') ? gunzipSync(bytes) : bytes);
    for (const line of text.replace(/"run":"[^"]*",|,"read_as":"[^"]*"|"attempts":\d+,/g, '').split('\n'))
      rows.push(`${name} ${line}`);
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
