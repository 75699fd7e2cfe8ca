import type { Schema } from 'apache-arrow';
import { packTable, unpackTable } from '@rowmill/columns/internal';
import { Batch, type Context, quoted, type ReadContext, RowmillError, type SinkWriter } from '@rowmill/core';
import type { Spool } from '@rowmill/core/advanced';
import type { TablePlan } from '../plan/plan.js';
import { replacesFiles } from '../plan/removals.js';
import { ReplacedRows } from '../replay/replaced-rows.js';
import type { Ledger } from '../rows/ledger.js';
import type { RunScope } from './scope.js';

const sinkColumns = () => import('./sink-columns.js');

/**
 * Tells a sink what it must know beside its rows before it removes any: which rows the source has although they were
 * rejected or not read, and which files are read whole. Each waits here until the sink is open.
 */
export class UnwrittenRows {
  /** Set if the run has turned out to only add rows, so that the sink removes none. */
  onlyAdds = false;
  #replaced?: ReplacedRows;
  readonly #rejected: { batch: Batch; stage: number }[] = [];
  readonly #unread: (() => Promise<Batch>)[] = [];
  #sourceSchema?: Schema;
  #files: readonly string[] = [];
  #spool?: Promise<Spool>;

  /** @param context One that only this object uses. */
  constructor(
    private readonly table: TablePlan,
    private readonly scope: RunScope,
    private readonly context: Context,
  ) {}

  get keepsRejected(): boolean {
    return this.table.output?.sink.removesAbsent === true && !this.onlyAdds;
  }

  /** What the sink replaces, if it does and a replay may need to know. */
  get replaced(): ReplacedRows | undefined {
    const { table } = this;
    if (table.latestRun === undefined || table.sinkMode !== 'replace' || this.onlyAdds) return undefined;
    return (this.#replaced ??= new ReplacedRows(table));
  }

  forSource(): Pick<ReadContext, 'unread' | 'readsWhole'> {
    const { table, context } = this;
    if (!table.source.increments) return {};
    if (replacesFiles(table.source, table.output?.sink))
      return { readsWhole: (files) => (this.#files = files) };
    if (!this.keepsRejected) return {};
    const columns = async (schema: Schema) =>
      (await sinkColumns()).keySources(table, (this.#sourceSchema = schema), context);
    return {
      unread: { columns, add: (batch) => this.#hold(batch), clear: () => void this.#unread.splice(0) },
    };
  }

  /** Notes some rejected rows, as they were before the stage with this index. */
  addRejected(batch: Batch, stage: number): void {
    if (batch.numRows > 0) this.#rejected.push({ batch, stage });
  }

  /** It must be called before the writer gets any row. */
  async clearFiles(writer: SinkWriter, schema: Schema): Promise<void> {
    const files = this.#files;
    if (files.length === 0) return;
    this.#files = [];
    if (this.onlyAdds) return;
    this.replaced?.addFiles(files);
    await writer.clear?.(await (await sinkColumns()).ofFiles(this.table, files, schema, this.context));
  }

  async keepRows(writer: SinkWriter, schema: Schema): Promise<void> {
    const { table, context } = this;
    for (const { batch, stage } of this.#rejected.splice(0))
      await writer.keep?.(
        await (await sinkColumns()).derive(table, batch, stage, schema, context),
        'rejected',
      );
    for (const load of this.#unread.splice(0)) {
      const { conformed, derive } = await sinkColumns();
      const batch = await conformed(table, await load(), this.#sourceSchema as Schema, context);
      await writer.keep?.(await derive(table, batch, 0, schema, context), 'unread');
    }
  }

  /** Says that files which gave not even their columns have left their earlier rows in place. */
  warnOfFiles(): void {
    if (this.#files.length === 0) return;
    const message =
      'this file has no rows and no columns, so any rows that it gave before stay until a run reads one that has columns';
    this.context.report({ severity: 'warning', code: 'EMPTY_SOURCE', file: this.#files[0], message });
  }

  async close(): Promise<void> {
    const spool = this.#spool;
    this.#spool = undefined;
    await (await spool?.catch(() => undefined))?.close();
  }

  async #hold(batch: Batch): Promise<void> {
    if (batch.numRows === 0) return;
    const spool = await (this.#spool ??= this.scope.plan.settings.workspace?.spool());
    const read = await spool?.put(packTable(batch.table));
    this.#unread.push(read ? async () => new Batch(unpackTable(await read())) : () => Promise.resolve(batch));
  }
}

/** Fails if a table would lose the rows that were rejected from a table which it is made from, since their keys stay there. */
export function refuseRejectedInputs(ledgers: readonly Ledger[]): void {
  const inputsOf = ({ table }: Ledger): Ledger[] =>
    ledgers
      .filter((other) => table.madeFrom?.includes(other.table.name))
      .flatMap((other) => [other, ...inputsOf(other)]);
  for (const ledger of ledgers.filter(({ table }) => table.output?.sink.removesAbsent)) {
    const input = inputsOf(ledger).find(({ counts }) => counts.rejected > 0)?.table.name;
    if (input === undefined) continue;
    const message = `this table is made from ${quoted(input)}, which had rows rejected, so it can't be told which of its rows the source no longer has. Nothing was changed. Mend those rows, or use mode upsert.`;
    throw new RowmillError('KEY_UNKNOWN', message, { table: ledger.table.name });
  }
}
