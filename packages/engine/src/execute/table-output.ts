import type { Schema } from 'apache-arrow';
import { schemaDifference, slice } from '@rowmill/columns';
import { packSchema, repeatedName, unpackSchema } from '@rowmill/columns/internal';
import {
  type Batch,
  quoted,
  RowmillError,
  type Sink,
  type SinkContext,
  type SinkWriter,
} from '@rowmill/core';
import { cannotGoOn, type Notes } from '@rowmill/core/advanced';
import type { Participant } from '../commit/coordinator.js';
import type { Ledger } from '../rows/ledger.js';
import { SINK } from '../rows/stages.js';
import type { TableState } from '../state/table-state.js';
import type { Contexts, RunScope } from './scope.js';
import type { PostponedRows } from './spill/postponed-rows.js';
import type { UnwrittenRows } from './unwritten-rows.js';

/** Gives one table's good rows to its sink, if it has one. */
export class TableOutput {
  /** Opens the sink in place of the plan's way. It must be set before the first batch. */
  opener?: Sink['open'];
  /** Set from when the sink has put off the rest of its rows until they are released. */
  postponed?: PostponedRows;
  #postponesFrom?: number;
  #schema?: Schema;
  #participant?: Participant;

  constructor(
    private readonly scope: RunScope,
    private readonly ledger: Ledger,
    private readonly contexts: Contexts,
    private readonly unwritten: UnwrittenRows,
    private readonly state?: TableState,
  ) {}

  /**
   * Opens the sink, unless it is open. The first schema is the table's, and any other fails the run.
   * @param needsEveryRow As for `Contexts.forSink`.
   */
  async open(
    schema: Schema,
    needsEveryRow = false,
    rowsAhead?: SinkContext['rowsAhead'],
  ): Promise<SinkWriter | undefined> {
    const { scope, ledger, contexts, state } = this;
    if (this.#schema) return this.#participant?.writer;
    this.#schema = schema;
    const column = repeatedName(schema.fields.map((field) => field.name));
    if (column !== undefined)
      throw new RowmillError('SCHEMA_MISMATCH', `several columns are named ${quoted(column)}`, { column });
    holdToCheckpoint(schema, contexts.forStep('engine', SINK).notes?.('output'));
    scope.signal.throwIfAborted();
    const writer = await (this.opener ?? ledger.table.output?.open)?.(schema, {
      ...contexts.forSink(needsEveryRow),
      rowsAhead,
      postpone: (start) => void (this.#postponesFrom = start),
    });
    if (!writer) return undefined;
    const replaced = () => this.unwritten.replaced;
    this.#participant = { writer, ledger, state: state?.saves ? state : undefined, replaced };
    await scope.coordinator.join(this.#participant);
    return writer;
  }

  /** Fails with `SCHEMA_MISMATCH` unless these are the columns that the sink was opened with. */
  expectSchema(schema: Schema): void {
    refuseOtherSchema(this.#schema, { schema, numRows: 0 });
  }

  async deliver(batch: Batch): Promise<void> {
    if (this.postponed) return this.#postpone(batch);
    const { ledger } = this;
    const writer = await this.open(batch.schema);
    const kept = await this.scope.passed.keptOf(ledger.table.name);
    if (writer ?? kept) refuseOtherSchema(this.#schema, batch);
    this.scope.signal.throwIfAborted();
    if (writer) await this.unwritten.clearFiles(writer, batch.schema);
    await writer?.write(batch);
    this.unwritten.replaced?.addRows(batch);
    const refused = ledger.issues.countNewlyBad(batch);
    const start = this.#postponesFrom;
    const taken = start === undefined ? batch : slice(batch, 0, start);
    const good = () => (refused > 0 ? ledger.issues.withoutBad(taken) : taken);
    if (writer) ledger.countDelivered(start === undefined ? batch.numRows - refused : good().numRows);
    else ledger.countFiltered(batch.numRows);
    await kept?.add(good());
    if (start === undefined) return;
    const { PostponedRows } = await import('./spill/postponed-rows.js');
    [this.postponed, this.#postponesFrom] = [
      new PostponedRows(this.scope.plan.settings.workspace),
      undefined,
    ];
    await this.#postpone(ledger.issues.withoutBad(slice(batch, start, batch.numRows)));
  }

  async #postpone(batch: Batch): Promise<void> {
    refuseOtherSchema(this.#schema, batch);
    this.postponed?.add(batch);
    if (batch.numRows > 0) await this.#participant?.writer.keep?.(batch, 'postponed');
  }

  /** Tells the sink, if it is open, of the rows and the files that it has not heard of yet. */
  async passUnwritten(): Promise<void> {
    const [writer, schema] = [this.#participant?.writer, this.#schema];
    if (!writer || !schema) return;
    await this.unwritten.clearFiles(writer, schema);
    await this.unwritten.keepRows(writer, schema);
  }

  get commitsBatches(): boolean {
    return this.state?.position !== undefined || this.ledger.table.output?.wants?.batchCommits === true;
  }

  /** Commits the rows so far, if the table is one that commits each batch. */
  async commitBatch(): Promise<void> {
    if (this.commitsBatches && this.#participant) await this.scope.coordinator.commitBatch(this.#participant);
  }
}

function holdToCheckpoint(schema: Schema, notes?: Notes): void {
  if (!notes?.saved.length) return notes?.add(packSchema(schema));
  const difference = schemaDifference(unpackSchema(notes.saved[0]), schema);
  if (difference)
    throw cannotGoOn('SOURCE_CHANGED', `the rows differ from those before the checkpoint: ${difference}`);
}

/** Fails with `SCHEMA_MISMATCH` if a batch has other columns than the first. */
export function refuseOtherSchema(
  first: Schema | undefined,
  batch: Pick<Batch, 'schema' | 'numRows' | 'origin'>,
): void {
  const difference = first && schemaDifference(first, batch.schema);
  const place = difference && batch.numRows > 0 ? batch.origin?.place(0) : undefined;
  if (difference)
    throw new RowmillError('SCHEMA_MISMATCH', `a batch differs from the first: ${difference}`, place);
}
