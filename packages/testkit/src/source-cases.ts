import assert from 'node:assert/strict';
import { Table } from 'apache-arrow';
import { type Chunk, chunksOf, tableOf } from '@rowmill/columns';
import type { Batch, Sink, Source } from '@rowmill/core';
import { MemorySink } from '@rowmill/engine';
import { assertFails, type Case, casesOf, type Maybe, resumeTwice, rowsIn } from './cases.js';
import { assertSameRows, type Holds, sampleTable } from './samples.js';

export interface SourceSubject extends Holds {
  /** Puts these rows where the source will find them. Their column `id` is a key. */
  create(rows: Table, folder: string): Maybe<Source>;
  /** How many files, connections and the like it has open. */
  openCount?(): Maybe<number>;
}

export function sourceCases(subject: SourceSubject): Case[] {
  const rows = sampleTable(subject);
  const assertClosed = async () =>
    assert.equal((await subject.openCount?.()) ?? 0, 0, 'it left something open');
  return casesOf('a source', {
    async 'gives every value and null exactly, each time it is read'(folder) {
      const source = await subject.create(rows, folder);
      assertSameRows(await rowsIn(source), rows);
      assertSameRows(await rowsIn(source), rows);
      await assertClosed();
    },
    async 'may have no rows'(folder) {
      assert.equal((await rowsIn(await subject.create(sampleTable(subject, 0), folder))).numRows, 0);
    },
    async 'can be left early'(folder) {
      assertSameRows(
        await rowsIn(await subject.create(rows, folder), { maxRecords: 3 }),
        sampleTable(subject, 3),
      );
      await assertClosed();
    },
    async 'frees everything when its run is cancelled'(folder) {
      const controller = new AbortController();
      const processors = [{ process: (batch: Batch) => (controller.abort(), batch) }];
      await assertFails(
        'CANCELLED',
        { source: await subject.create(rows, folder), processors, sink: new MemorySink() },
        { signal: controller.signal },
      );
      await assertClosed();
    },
    async 'resumes where it stopped, if it says that it can'(folder) {
      const source = await subject.create(rows, folder);
      if (source.resumes !== true) return;
      const { sink, committed } = checkpointedSink();
      await resumeTwice(source, sink, folder);
      assertSameRows(committed(), rows);
    },
  });
}

function checkpointedSink(): { sink: Sink; committed: () => Table } {
  const chunks: Chunk[] = [];
  let table = () => new Table();
  const nothing = () => Promise.resolve();
  const open: Sink['open'] = (schema) => {
    const waiting: Chunk[] = [];
    table = () => tableOf(schema, chunks);
    return Promise.resolve({
      write: (batch) => Promise.resolve(void waiting.push(...chunksOf(batch.table))),
      checkpoint: () => Promise.resolve(void chunks.push(...waiting.splice(0))),
      commit: nothing,
      abort: nothing,
    });
  };
  return { sink: { resumes: true, open }, committed: () => table() };
}
