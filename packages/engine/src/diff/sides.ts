import { Schema } from 'apache-arrow';
import { tableOf } from '@rowmill/columns';
import { Batch, codeOf, type ReadContext, type Sink, type Source } from '@rowmill/core';
import type { BlankRows } from './blank-rows.js';
import type { ComparedTable } from './compared-table.js';

/**
 * Gives a source for one side of a comparison. A row that it can't read fails the run, whatever the pipeline does with
 * bad rows, and it yields a batch with no columns rather than none. Without a source, that batch is all that it has.
 */
export function wholeOf(source?: Source, blanks?: BlankRows): Source {
  return {
    identify: async () => source?.identify?.(),
    canReadAgain: async () => !source || ((await source.canReadAgain?.()) ?? false),
    async *read(context) {
      const strict: ReadContext = {
        ...context,
        record(read) {
          if (read.blankRows) blanks?.noteSkipped(read.blankRows.file, read.blankRows.count);
          context.record?.(read);
        },
        reject(batch, index, rejection) {
          if ((rejection.severity ?? 'error') !== 'error') return context.reject(batch, index, rejection);
          const message = `${rejection.message.replace(/\.$/, '')}. A row that can't be read can't be compared.`;
          return context.reject(batch, index, { ...rejection, severity: 'critical', message });
        },
      };
      blanks?.reset();
      let isEmpty = true;
      for await (const batch of source?.read(strict) ?? []) {
        isEmpty = false;
        blanks?.countNullRows(batch);
        yield batch;
      }
      if (isEmpty) yield new Batch(tableOf(new Schema([]), []));
    },
  };
}

/** Gives the rows that a sink holds, or none if it has never been written. */
export function contentsOf(sink: Sink, table: ComparedTable): Source {
  return {
    identify: async () => sink.identify?.(),
    async *read(context) {
      let hasBegun = false;
      // The pipeline's `halt_on` is about its source, not about the types that are inferred from its own output.
      const report: ReadContext['report'] = (finding) =>
        context.report(finding.severity === 'warning' ? { ...finding, severity: 'info' } : finding);
      try {
        for await (const batch of sink.contents?.().read({ ...context, report }) ?? []) {
          hasBegun = true;
          yield batch;
        }
      } catch (error) {
        const code = codeOf(error);
        if (hasBegun || (code !== 'TABLE_NOT_FOUND' && code !== 'FILE_NOT_FOUND')) throw error;
        // A folder that has been given no rows may have no parts, and its rows are missing if it should.
        const mayBeEmpty = code === 'FILE_NOT_FOUND' && sink.mode !== undefined;
        if (table.hasColumns && !mayBeEmpty) table.onlyIn = 'a';
      }
    },
  };
}
