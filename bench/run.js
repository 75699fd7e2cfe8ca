// Usage: npm run bench [-- JOB...]. docs/performance.md has the method.
import { mkdtempSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { amounts } from './amounts.js';
import { rows } from './importer.js';
import { mariadb, postgres, sqlite } from './databases.js';
import { diff, diffMemory } from './diff.js';
import { json, spellings } from './formats.js';
import { files, growth, polars, shapes, small, surprise, threads } from './files.js';
import { http, rest } from './http.js';
import { allMet, makeOrders, measure, ROWS } from './measure.js';
import { modes, refusals } from './modes.js';
import { folders, partitions } from './partitions.js';
import { rejectsMemory } from './rejected-rows.js';
import { relations } from './relations.js';
import { expanding } from './row-groups.js';
import { checkpoint, keys, rejects, rules } from './rules.js';
import { sftp } from './sftp.js';
import { compute, failures, lookup, summary } from './transforms.js';
import { whole } from './whole-database.js';
import { readWorkbook } from './workbooks.js';
import { workers } from './workers.js';
import { writeWorkbook } from './write-workbook.js';

const JOBS = {
  files,
  polars,
  shapes,
  small,
  surprise,
  threads,
  growth,
  expanding,
  json,
  spellings,
  readWorkbook,
  writeWorkbook,
  partitions,
  folders,
  postgres,
  modes,
  refusals,
  mariadb,
  sqlite,
  whole,
  rules,
  keys,
  amounts,
  rows,
  rejects,
  rejectsMemory,
  relations,
  diff,
  diffMemory,
  checkpoint,
  workers,
  compute,
  failures,
  lookup,
  summary,
  http,
  rest,
  sftp,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(JOBS);
if (!chosen.every((name) => Object.hasOwn(JOBS, name)))
  throw new Error(`the jobs are ${Object.keys(JOBS).join(', ')}`);

console.log(
  `Node ${process.versions.node}, ${os.availableParallelism()} cores, ${os.platform()} ${os.arch()}`,
);
const folder = mkdtempSync(path.join(os.tmpdir(), 'rowmill-bench-'));
try {
  process.chdir(folder);
  measure(makeOrders(ROWS, 'orders.csv'));
  for (const name of chosen) await JOBS[name]();
} finally {
  process.chdir(os.tmpdir());
  rmSync(folder, { recursive: true });
}
process.exitCode = allMet() ? 0 : 1;
