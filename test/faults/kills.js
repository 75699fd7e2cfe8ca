// Usage: npm run faults. Real SIGKILLs, crashed database servers and a full disk, each compared with a clean run.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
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

const ROWS = 200_000;
const ROUNDS = Number(process.env.FUZZ_FACTOR ?? 1) * 3;
const BIN = path.join(import.meta.dirname, '../../packages/cli/bin/rowmill.js');
const SERVICES = path.join(import.meta.dirname, '../../scripts/services.sh');
const JOBS = {
  'out.csv': 'in.jsonl',
  'out.parquet': 'in.csv',
  'out.jsonl': 'part-*.csv',
  sqlite: 'in.parquet',
  postgres: 'in.csv',
  mysql: 'in.jsonl',
};

const random = seeded(Number(process.env.FUZZ_SEED ?? 1));
const sources = fs.mkdtempSync(path.join(tmpdir(), 'rowmill-sources-'));
const folder = fs.mkdtempSync(path.join(tmpdir(), 'rowmill-disk-'));
const resize = (size) => execFileSync('mount', ['-o', `remount,size=${size}`, folder]);
const totals = { kills: 0, crashes: 0, fullDisks: 0, lost: 0, repeated: 0, differing: 0 };

async function tryJob(to, database) {
  function start() {
    const child = spawn(process.execPath, [BIN, 'run', 'p.yaml'], {
      cwd: folder,
      env: { ...process.env, DB: database?.url },
    });
    let said = '';
    child.stderr.on('data', (text) => (said += text));
    return { child, ended: once(child, 'close').then(([code]) => ({ code, said })) };
  }
  async function finish({ ended } = start()) {
    const { code, said } = await ended;
    if (code !== 0) throw new Error(`${to}: ${said}`);
    return said;
  }
  async function reset() {
    for (const name of fs.readdirSync(folder)) fs.rmSync(path.join(folder, name), { recursive: true });
    await database?.empty();
    const content = pipeline(file(path.join(sources, JOBS[to])), sinkTo(to), { batch_size: 4000 });
    fs.writeFileSync(path.join(folder, 'p.yaml'), JSON.stringify(content));
  }

  await reset();
  const started = performance.now();
  await finish();
  const lasts = performance.now() - started;
  const clean = await outcome(folder, database);
  const round = async (trouble) => {
    await reset();
    await trouble();
    for (const [key, count] of Object.entries(compare(await outcome(folder, database), clean)))
      totals[key] += count;
  };

  for (let count = 0; count < ROUNDS; count++) {
    await round(async () => {
      for (let kill = 0; kill < 5; kill++) {
        const { child, ended } = start();
        await setTimeout(200 + random(Math.ceil(lasts / 3)));
        child.kill('SIGKILL');
        if ((await ended).code === null) totals.kills++;
      }
      await finish();
    });
  }
  await round(async () => {
    if (to === 'postgres' || to === 'mysql') {
      const running = start();
      while (!fs.existsSync(path.join(folder, 'bad.jsonl'))) await setTimeout(20);
      execFileSync(SERVICES, ['crash', to]);
      if ((await finish(running)).includes('connection was lost')) totals.crashes++;
      return;
    }
    for (const mebibytes of [2, 7, 13]) {
      resize(mebibytes * 2 ** 20 + random(60_000));
      if (/ENOSPC|out of space/.test((await start().ended).said)) totals.fullDisks++;
    }
    resize('1g');
    await finish();
  });
}

execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=1g', 'rowmill', folder]);
try {
  await writeSources(sources, ROWS, random);
  for (const to of Object.keys(JOBS)) {
    const database = to in URLS ? await openDatabase(to, folder) : undefined;
    await tryJob(to, database).finally(() => database?.drop());
    console.log(`after ${to}:`, JSON.stringify(totals));
  }
} finally {
  execFileSync('umount', [folder]);
  for (const each of [sources, folder]) fs.rmSync(each, { recursive: true });
}
process.exitCode =
  totals.differing === 0 && totals.kills > 0 && totals.crashes === 2 && totals.fullDisks > 0 ? 0 : 1;
