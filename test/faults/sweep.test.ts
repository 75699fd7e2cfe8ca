import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { available, DIALECTS } from '../support/databases';
import { HAS_S3 } from '../support/s3';

// In a process of its own, because it replaces functions of Node's own modules.
const SWEEP = fileURLToPath(new URL('sweep.js', import.meta.url));

// These jobs combine others, and have the most steps. Only a share of those is tried here, to keep the full run short.
const STRIDES = {
  resent_lake: 3,
  tables_only_new: 2,
  tables_checkpoint: 3,
  versions_lake: 2,
  workers_lake: 2,
  workers_only_new: 5,
};

// The sweep takes minutes, so it belongs to the full run.
(process.env.ROWMILL_TEST_EVERYTHING ? test : test.skip).each([
  'csv',
  'gzip',
  'json',
  'parquet',
  ...DIALECTS,
  'only_new',
  'replay',
  'replay_to',
  'lake',
  'only_new_lake',
  'versions_lake',
  'tables',
  'tables_only_new',
  'tables_checkpoint',
  ...(HAS_S3 ? ['s3_lake', 's3_file', 's3_source'] : []),
  'workers_lake',
  ...available('postgres').flatMap((dialect) => [`workers_${dialect}`, 'workers_only_new']),
  ...DIALECTS.map((dialect) => `from_${dialect}`),
  ...available('sqlite', 'postgres').map((dialect) => `incremental_${dialect}`),
  'sync_sqlite',
  ...available('sqlite', 'postgres').map((dialect) => `history_${dialect}`),
  'resent_sqlite',
  'resent_lake',
])('%s: after a fault at any step, running again gives what a clean run does', (job) => {
  const env = { ...process.env, SWEEP_STRIDE: String(STRIDES[job] ?? 1) };
  const { stdout, stderr } = spawnSync(process.execPath, [SWEEP, job], { encoding: 'utf8', env });
  expect(stderr).toBe('');
  const { faults, ...harm } = JSON.parse(stdout)[job];
  expect(faults).toBeGreaterThan(20);
  expect(harm).toEqual({ lost: 0, repeated: 0, differing: 0 });
});
