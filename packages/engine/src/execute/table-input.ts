import { setImmediate } from 'node:timers/promises';
import type { Schema } from 'apache-arrow';
import { slice } from '@rowmill/columns';
import { adoptBatch, hasProblemsColumn } from '@rowmill/columns/internal';
import { Batch, Origin, type ReadContext, type Source } from '@rowmill/core';
import type { Ledger } from '../rows/ledger.js';
import type { Omissions } from '../rows/omissions.js';
import type { SourcePosition } from '../state/source-position.js';

/** Reads one table's batches, from where its checkpoint stands and as far as the run's limit. */
export class TableInput {
  #batches?: AsyncIterator<Batch>;

  constructor(
    private readonly ledger: Ledger,
    readonly context: ReadContext,
    private readonly omissions: Omissions,
    private readonly position?: SourcePosition,
    /** Takes each batch that has the column by which a mended file is known. */
    private readonly mend?: (batch: Batch) => Promise<Batch>,
  ) {}

  /** Yields the batches as the source gave them, each with an origin. Each must be counted before the next is asked for. */
  async *batches(source: Source = this.ledger.table.source): AsyncGenerator<Batch> {
    const { ledger, context, position } = this;
    const { maxRecords = Infinity } = context;
    this.#batches = source.read(context)[Symbol.asyncIterator]();
    let hasColumns = false;
    do {
      const next = await this.#batches.next();
      ledger.throwIfFailed();
      if (next.done) break;
      const toSkip = position?.toSkip ?? 0;
      const whole = numbered(asBatch(next.value, 'a source'), ledger.totals.read - toSkip);
      if (!hasColumns) this.omissions.see(ledger.table.name, columnsOf(ledger, whole.schema));
      hasColumns = true;
      const skipped = Math.min(toSkip, whole.numRows);
      if (skipped > 0) ledger.issues.forget(slice(whole, 0, skipped));
      position?.passOver(skipped);
      const due = slice(whole, skipped, Math.min(whole.numRows, maxRecords - ledger.counts.read));
      const batch = this.mend && hasProblemsColumn(due.schema) ? await this.mend(due) : due;
      this.#useDeclaredNames(batch.schema);
      yield batch;
      // Components that never wait would otherwise keep signals and timers from being seen.
      await setImmediate();
    } while (ledger.counts.read < maxRecords);

    // A table that is made from others has nothing only if they have nothing, and they have said so.
    if (ledger.table.madeFrom?.length) return;
    if (hasColumns || source.increments || context.state?.phase === 'finished') return;
    const message = 'the source gave no rows and no columns, so the sink was left as it was';
    context.report({ severity: 'warning', code: 'EMPTY_SOURCE', message });
  }

  /** Tells `omit` the table's columns before its turn has come, by reading its first batch. The source must resume. */
  async peekColumns(): Promise<void> {
    const { ledger, context } = this;
    const quiet = { ...context, report: () => undefined, reject: () => true, progress: () => undefined };
    const stateless = { ...quiet, notes: undefined, checkpoint: undefined, state: undefined, maxRecords: 1 };
    for await (const { schema } of ledger.table.source.read({ ...stateless, isLastTable: false }))
      return this.omissions.see(ledger.table.name, columnsOf(ledger, schema));
  }

  async close(): Promise<void> {
    const batches = this.#batches;
    this.#batches = undefined;
    await batches?.return?.();
  }

  #useDeclaredNames(schema: Schema): void {
    const { issues, headers } = this.ledger;
    headers.see(schema);
    issues.rename((finding) => headers.asDeclared(finding));
  }
}

function columnsOf({ table }: Ledger, { fields }: Schema): string[] {
  return [...fields.map(({ name }) => name), ...(table.rules?.names ?? [])];
}

/** Contracts are structural, so a batch may come from another copy of core, or be a plain object. */
export function asBatch(value: Batch | undefined, maker: string): Batch {
  if (!value?.table?.schema) throw new TypeError(`${maker} must give a Batch`);
  return adoptBatch(value);
}

/** Rows whose source doesn't say where they came from still have their numbers. */
function numbered(batch: Batch, before: number): Batch {
  if (batch.origin) return batch;
  return new Batch(batch.table, { origin: new Origin({ place: (index) => ({ row: before + index + 1 }) }) });
}
