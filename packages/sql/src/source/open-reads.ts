import { mkdtemp, open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { packTable, unpackTable } from '@rowmill/columns/internal';
import type { RunIdentity } from '@rowmill/core/advanced';
import type { ResultPart } from '../contract/reading.js';

/** The functions that release the reads under way, by the identity that a table's source and sink have in common. */
const reads = new WeakMap<RunIdentity, Set<() => Promise<void>>>();

/** Has a table's source put the rest of its rows in a temporary file, and so release its locks. Earlier tables hold none. */
export async function releaseReads(run: RunIdentity): Promise<void> {
  for (const release of reads.get(run) ?? []) await release();
}

/** Yields a read's parts, as they come from the database or, after `releaseReads`, from a temporary file. */
export async function* releasable(
  run: RunIdentity,
  parts: AsyncGenerator<ResultPart>,
): AsyncGenerator<ResultPart> {
  const own = reads.get(run) ?? new Set();
  let spooling: Promise<Spool> | undefined;
  const release = async () => {
    own.delete(release);
    await (spooling = spool(parts));
  };
  reads.set(run, own.add(release));
  try {
    while (!spooling) {
      const next = await parts.next();
      if (next.done) return;
      yield next.value;
    }
    yield* (await spooling).parts();
  } finally {
    own.delete(release);
    await (await spooling?.catch(() => undefined))?.close();
    await parts.return(undefined);
  }
}

interface Spool {
  parts(): AsyncGenerator<ResultPart>;
  close(): Promise<void>;
}

async function spool(rest: AsyncIterable<ResultPart>): Promise<Spool> {
  const folder = await mkdtemp(path.join(tmpdir(), 'rowmill-'));
  const file = await open(path.join(folder, 'rows'), 'w+');
  const remove = () => rm(folder, { recursive: true, force: true });
  const close = () => file.close().finally(remove);
  // Where an open file can be removed, even a killed process leaves nothing behind.
  await remove().catch(() => undefined);

  const written: { length: number; failures: ResultPart['failures'] }[] = [];
  try {
    for await (const { table, failures } of rest) {
      const bytes = packTable(table);
      await file.writeFile(bytes);
      written.push({ length: bytes.length, failures });
    }
  } catch (error) {
    await close();
    throw error;
  }
  return {
    close,
    async *parts() {
      let position = 0;
      for (const { length, failures } of written) {
        const { buffer } = await file.read(new Uint8Array(length), 0, length, position);
        position += length;
        yield { table: unpackTable(buffer), failures };
      }
    },
  };
}
