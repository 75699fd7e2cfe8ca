import type { Schema } from 'apache-arrow';
import { packSchema, repeatedName, schemaDifference, tableOf, unpackSchema } from '@rowmill/columns';
import {
  Batch,
  cannotGoOn,
  type Context,
  quoted,
  RowmillError,
  type Sink,
  type SinkWriter,
} from '@rowmill/core';
import type { CommitCoordinator } from './commit-coordinator.js';
import type { Ledger } from './ledger.js';

/** Gives one table's good rows to its sink, if it has one. */
export class TableOutput {
  #schema?: Schema;
  #writer?: SinkWriter;

  constructor(
    private readonly sink: Sink | undefined,
    private readonly ledger: Ledger,
    private readonly coordinator: CommitCoordinator,
    private readonly context: Context,
  ) {}

  /** The first schema is the table's. Resolves to whether this was it. */
  async open(schema: Schema): Promise<boolean> {
    if (this.#schema) return false;
    this.#schema = schema;
    const column = repeatedName(schema.fields.map((field) => field.name));
    if (column !== undefined)
      throw new RowmillError('SCHEMA_MISMATCH', `several columns are named ${quoted(column)}`, { column });
    this.#holdToCheckpoint(schema);
    this.context.signal.throwIfAborted();
    this.ledger.stage = 'sink';
    this.#writer = await this.sink?.open(schema, this.context);
    if (this.#writer) await this.coordinator.enlist(this.#writer, this.ledger);
    return true;
  }

  #holdToCheckpoint(schema: Schema): void {
    const notes = this.context.notes?.('output');
    if (!notes?.saved.length) return notes?.add(packSchema(schema));
    const difference = schemaDifference(unpackSchema(notes.saved[0]), schema);
    if (difference)
      throw cannotGoOn('SOURCE_CHANGED', `the rows differ from those before the checkpoint: ${difference}`);
  }

  async clear(): Promise<void> {
    await this.#writer?.clear?.();
  }

  /** Resolves to whether the sink took the rows that a worker staged. */
  async adopt(schema: Schema, receipt: string): Promise<boolean> {
    if (await this.open(schema)) await this.clear();
    refuseOtherSchema(this.#schema, new Batch(tableOf(schema, [])));
    return (await this.#writer?.adopt?.(receipt)) ?? false;
  }

  async deliver(batch: Batch): Promise<void> {
    const { ledger } = this;
    if (!this.#writer) return ledger.countFiltered(batch.numRows);
    refuseOtherSchema(this.#schema, batch);
    ledger.stage = 'sink';
    this.context.signal.throwIfAborted();
    await this.#writer.write(batch);
    ledger.countDelivered(batch.numRows - ledger.marks.countNewlyBad(batch));
  }
}

export function refuseOtherSchema(first: Schema | undefined, batch: Batch): void {
  const difference = first && schemaDifference(first, batch.schema);
  const place = difference && batch.numRows > 0 ? batch.origin?.place(0) : undefined;
  if (difference)
    throw new RowmillError('SCHEMA_MISMATCH', `a batch differs from the first: ${difference}`, place);
}
