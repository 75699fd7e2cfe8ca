import assert from 'node:assert/strict';
import type { Table } from 'apache-arrow';
import { schemaDifference } from '@rowmill/columns';
import type { Batch, Processor } from '@rowmill/core';
import { type Case, casesOf, lacking, type Maybe } from './cases.js';
import { CollectingSink } from './collecting-sink.js';
import { BATCH_ROWS, cancelAfter, distribute, failAfter, resumeTwice, sourceOf, succeed } from './runs.js';
import { assertSameRows, type Holds, sampleTable } from './samples.js';
import { closingCheck, listingOf } from './shared-checks.js';

/** Tells `processorCases` how to make the processor that it tests. */
export interface ProcessorSubject extends Holds {
  /**
   * Gives a new processor. Its rows will have a column `id`, and one named after each type, such as `string`. The folder
   * is empty, and is removed after the case.
   */
  create(folder: string): Maybe<Processor>;
  /** Counts what the processor has open, which its operators must `close`. Without it, the case on leaks is skipped. */
  openCount?(): Maybe<number>;
}

/**
 * Gives the cases that test a processor: that its rows don't depend on how a run is batched, resumed or distributed,
 * and that it neither changes its input nor remembers another run.
 *
 * @example
 * for (const { name, run } of processorCases({ create: () => new Trim(['string']) })) test(name, run);
 */
export function processorCases(subject: ProcessorSubject): Case<Processor>[] {
  const sample = (rows?: number) => sampleTable(subject, rows);
  const pipelineOf = (processor: Processor, rows = sample()) => ({
    source: sourceOf(rows),
    processors: [processor],
    sink: new CollectingSink(),
  });
  async function output(processor: Processor, batchSize?: number, rows?: Table): Promise<Table> {
    const pipeline = pipelineOf(processor, rows);
    await succeed({ ...pipeline, batchSize });
    return pipeline.sink.table;
  }
  /** What a new processor gives for the whole sample in one batch. */
  const expected = async (folder: string) => output(await subject.create(folder));

  return casesOf('a processor', (folder) => subject.create(folder), {
    'gives the same rows at any batch size': {
      async run(processor, folder) {
        const whole = await output(processor);
        for (const size of [1, BATCH_ROWS])
          assertSameRows(await output(await subject.create(folder), size), whole);
      },
    },
    'gives the same columns for no rows': {
      async run(processor, folder) {
        const { schema } = await output(processor, undefined, sample(0));
        assert.equal(schemaDifference((await expected(folder)).schema, schema), undefined);
      },
    },
    'leaves the batch that it was given as it was': {
      async run(processor) {
        const rows = sample();
        await output(processor, undefined, rows);
        assertSameRows(rows, sample());
      },
    },
    'keeps track of where each row came from': {
      async run(processor) {
        const process = (batch: Batch) => {
          assert.ok(batch.origin, 'drop rows with take or filter from @rowmill/columns');
          return batch;
        };
        await succeed({
          ...pipelineOf(processor),
          processors: [processor, { process }],
          batchSize: BATCH_ROWS,
        });
      },
    },
    'remembers nothing from one run to the next': {
      async run(processor) {
        const first = await output(processor, BATCH_ROWS);
        assertSameRows(await output(processor, BATCH_ROWS), first);
      },
    },
    'gives the same rows when a checkpointed run is resumed': {
      async run(processor, folder) {
        const pipeline = pipelineOf(processor);
        await resumeTwice(pipeline, folder);
        assertSameRows(pipeline.sink.table, await expected(folder));
      },
    },
    'gives the same rows on workers, unless it has needsWholeTable': {
      unless: ({ needsWholeTable }) => needsWholeTable !== undefined && 'it needs the whole table',
      async run(processor, folder) {
        const pipeline = pipelineOf(processor);
        await distribute(pipeline);
        assertSameRows(pipeline.sink.table, await expected(folder));
      },
    },
    'keeps two runs at once apart, if it has open': {
      unless: (processor) => lacking(processor, 'open'),
      async run(processor, folder) {
        const outputs = await Promise.all([3, BATCH_ROWS].map((size) => output(processor, size)));
        for (const rows of outputs) assertSameRows(rows, await expected(folder));
      },
    },
    'closes what it opens however its run ends, if that can be counted': closingCheck(
      subject,
      async (processor: Processor) => {
        await output(processor);
        await failAfter(20, pipelineOf(processor));
        await cancelAfter(20, pipelineOf(processor));
      },
    ),
    'lets a run start over unnoticed, if it has isPure': {
      unless: (processor) => lacking(processor, 'isPure'),
      async run(processor, folder) {
        const files = await listingOf(folder);
        await failAfter(20, pipelineOf(processor));
        const [again, fresh] = [pipelineOf(processor), pipelineOf(await subject.create(folder))];
        const [found, wanted] = [await succeed(again), await succeed(fresh)];
        assertSameRows(again.sink.table, fresh.sink.table);
        assert.equal(
          JSON.stringify({ ...found.toJSON(), run: undefined }),
          JSON.stringify({ ...wanted.toJSON(), run: undefined }),
          'the result has other counts or messages',
        );
        assert.equal(await listingOf(folder), files, 'it wrote a file, so it is not pure');
      },
    },
  });
}
