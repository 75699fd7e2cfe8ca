// Usage: node test/faults/sweep.js [JOB...]. Fails each step of each job in turn, runs it again, and compares with a clean run.
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Registry } from '@rowmill/core';
import csv from '@rowmill/csv';
import files from '@rowmill/files';
import json from '@rowmill/json';
import parquet from '@rowmill/parquet';
import processors from '@rowmill/processors';
import sql from '@rowmill/sql';
import { PipelineBuilder } from '@rowmill/yaml-config';
import { KINDS, withFault } from './inject.js';
import {
  compare,
  file,
  openDatabase,
  outcome,
  pipeline,
  seeded,
  sinkTo,
  URLS,
  writeSources,
} from './jobs.js';

const ROWS = 14;
const registry = new Registry([files, csv, json, parquet, processors, sql]);
const checkpointed = (from, to) => ({ to, content: pipeline(file(from), sinkTo(to), { batch_size: 5 }) });
const plain = (to, source = file('in.csv')) => ({
  to,
  content: pipeline(source, sinkTo(to), { checkpoint: false }),
});
const LAKE = file('lake/', { mode: 'append', max_file_size: 8000 });

const JOBS = {
  csv: checkpointed('in.jsonl', 'out.csv'),
  gzip: checkpointed('in.parquet', 'out.jsonl.gz'),
  json: checkpointed('in.csv', 'out.json'),
  parquet: checkpointed('part-*.csv', 'out.parquet'),
  sqlite: checkpointed('in.parquet', 'sqlite'),
  postgres: checkpointed('in.csv', 'postgres'),
  mysql: checkpointed('in.jsonl', 'mysql'),
  only_new: plain('sqlite', file('part-*.csv', { only_new: true })),
  replay: { ...plain('sqlite'), replay: {} },
  replay_to: { ...plain('out.csv'), replay: { to: 'late.csv' } },
  lake: { to: 'lake/', content: pipeline(file('in.csv'), LAKE, { batch_size: 5 }) },
  only_new_lake: {
    to: 'lake/',
    content: pipeline(file('part-*.csv', { only_new: true }), LAKE, { checkpoint: false }),
  },
  tables: {
    content: {
      version: 1,
      name: 'job',
      tables: {
        a: { source: file('in.csv'), sink: file('a.csv') },
        b: { source: file('in.jsonl'), sink: file('b.csv') },
      },
    },
  },
};

async function sweep({ to, content, replay }, folder, database) {
  async function go(how, signal) {
    const builder = new PipelineBuilder(registry);
    const runtime = { environment: { DB: database?.url }, threads: 0, ...how };
    try {
      if (!how) return await (await builder.build({ content, folder }, runtime)).run({ signal });
      const built = await builder.buildReplay({ content, folder }, runtime);
      return await built.pipeline.replay({ ...built.options, signal });
    } finally {
      await builder.close();
    }
  }
  async function succeed(how) {
    const { raised } = await go(how);
    if (raised) throw new Error(`${to}: ${raised.code}: ${raised.message}`);
  }
  async function reset() {
    for (const name of fs.readdirSync(folder))
      if (!/^(in\.|part-)/.test(name)) fs.rmSync(path.join(folder, name), { recursive: true });
    await database?.empty();
    if (!replay) return;
    await succeed();
    const letters = path.join(folder, 'bad.jsonl');
    fs.writeFileSync(
      letters,
      fs.readFileSync(letters, 'utf8').replace('"n":"bad"', '"n":"7"').replace('"n":"bad"', '"n":"8"'),
    );
  }
  /** What it staged was left by a process that is gone, and the next run must be able to tell. */
  function orphan() {
    const records = fs.existsSync(path.join(folder, '.rowmill'))
      ? fs.readdirSync(path.join(folder, '.rowmill'))
      : [];
    const recorded = records
      .filter((name) => name.endsWith('.json'))
      .map((name) => fs.readFileSync(path.join(folder, '.rowmill', name), 'latin1'))
      .join();
    for (const name of fs
      .readdirSync(folder)
      .filter((each) => each.endsWith('.tmp') && !recorded.includes(each)))
      fs.renameSync(path.join(folder, name), path.join(folder, name.replace(/-\w+(-\w+\.tmp)$/, '-other$1')));
  }

  await reset();
  const steps = await withFault(-1, 'fails', () => succeed(replay));
  const clean = await outcome(folder, database);
  const totals = { faults: 0, lost: 0, repeated: 0, differing: 0 };
  for (let at = 0; at < steps; at++) {
    for (const kind of KINDS) {
      await reset();
      await withFault(at, kind, (signal) => go(replay, signal));
      orphan();
      await succeed(replay).catch((error) =>
        Promise.reject(new Error(`step ${at} ${kind}: ${error.message}`)),
      );
      const found = await outcome(folder, database);
      const counts = { faults: 1, ...compare(found, clean) };
      if (counts.differing) console.error(`${to}: step ${at} ${kind} left ${found.names}, with`, counts);
      for (const key of Object.keys(totals)) totals[key] += counts[key];
    }
  }
  return totals;
}

const results = {};
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(JOBS)) {
  const job = JOBS[name];
  const folder = fs.mkdtempSync(path.join(tmpdir(), 'rowmill-faults-'));
  const database = job.to in URLS ? await openDatabase(job.to, folder) : undefined;
  try {
    await writeSources(folder, ROWS, seeded(Number(process.env.FUZZ_SEED ?? 1)));
    results[name] = await sweep(job, folder, database);
  } finally {
    await database?.drop();
    fs.rmSync(folder, { recursive: true });
  }
}
console.log(JSON.stringify(results));
