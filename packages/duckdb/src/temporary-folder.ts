import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { RowmillError } from '@rowmill/core';

/** Its input ends when this process does, however that happens. */
const REMOVER = `process.stdin.resume().on('close', () =>
  require('node:fs').rmSync(process.argv[1], { recursive: true, force: true, maxRetries: 5 }))`;

/**
 * Makes a folder that only its owner can read. DuckDB opens its files by name, so they can't be unlinked at once as a
 * spool is. A small process stands by instead, and removes the folder if this one is killed.
 */
export async function temporaryFolder(): Promise<{ path: string; remove(): Promise<void> }> {
  const folder = await mkdtemp(path.join(tmpdir(), 'rowmill-duckdb-')).catch(failed);
  const remover = spawn(process.execPath, ['--input-type=commonjs', '-e', REMOVER, folder], {
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: { ...process.env, NODE_OPTIONS: '' },
  });
  const remove = () => rm(folder, { recursive: true, force: true }).finally(() => remover.kill());
  await once(remover, 'spawn').catch((cause: unknown) => remove().then(() => failed(cause)));
  return { path: folder, remove };
}

function failed(cause: unknown): never {
  const message = `a query's rows can't be kept in the temporary folder (TMPDIR): ${(cause as Error).message}`;
  throw new RowmillError('WRITE_FAILED', message, { cause });
}
