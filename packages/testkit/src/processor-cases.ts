import assert from 'node:assert/strict';
import type { Table } from 'apache-arrow';
import { schemaDifference } from '@rowmill/columns';
import { type Batch, type Processor } from '@rowmill/core';
import { MemorySink } from '@rowmill/engine';
import { type Case, casesOf, type Maybe, sourceOf, succeed } from './cases.js';
import { assertSameRows, type Holds, sampleTable } from './samples.js';

export interface ProcessorSubject extends Holds {
  /** It gets a column `id`, and one named after each type. */
  create(): Maybe<Processor>;
}

export function processorCases(subject: ProcessorSubject): Case[] {
  async function output(
    rows: Table,
    batchSize?: number,
    after: Processor[] = [],
    processor = subject.create(),
  ): Promise<Table> {
    const sink = new MemorySink();
    await succeed({ source: sourceOf(rows), processors: [await processor, ...after], sink, batchSize });
    return sink.table;
  }
  const sample = (rows?: number) => sampleTable(subject, rows);
  return casesOf('a processor', {
    async 'gives the same rows at any batch size'() {
      for (const batchSize of [1, 7])
        assertSameRows(await output(sample(), batchSize), await output(sample()));
    },
    async 'gives the same columns for no rows'() {
      assert.equal(
        schemaDifference((await output(sample())).schema, (await output(sample(0))).schema),
        undefined,
      );
    },
    async 'leaves the batch that it was given as it was'() {
      const rows = sample();
      await output(rows);
      assertSameRows(rows, sample());
    },
    async 'keeps track of where each row came from'() {
      const process = (batch: Batch) => (
        assert.ok(batch.origin, 'drop rows with take or filter from @rowmill/columns'),
        batch
      );
      await output(sample(), 7, [{ process }]);
    },
    async 'remembers nothing from one run to the next'() {
      const processor = await subject.create();
      assertSameRows(await output(sample(), 7, [], processor), await output(sample(), 7, [], processor));
    },
  });
}
