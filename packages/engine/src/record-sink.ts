import { type RowRecord, toRecords } from '@rowmill/columns';
import type { Sink, SinkWriter } from '@rowmill/core';

/** Takes a `RecordSink`'s rows. `write` is called for each, and then `commit` or `abort`. Each call is awaited. */
export interface RecordHandler<Row = RowRecord> {
  write(record: Row): unknown;
  commit?(): unknown;
  /** The run failed, so the records given so far should be undone. */
  abort?(): unknown;
}

/**
 * A sink that gives each row to a function as a plain object.
 *
 * @example
 * const sink = new RecordSink<RecordOf<typeof rules>>((order) => console.log(order.id));
 */
export class RecordSink<Row = RowRecord> implements Sink {
  /** Lets a `Pipeline` check `Row` against its rules. It has no value at run time. */
  declare readonly takes?: (row: Row) => void;
  /** The handler is only ever given more rows, so it can take those of a replay or a mended file. */
  readonly replay = { sink: (): Sink => this };
  readonly #handler: RecordHandler<Row>;

  constructor(handler: RecordHandler<Row> | ((record: Row) => unknown)) {
    this.#handler = typeof handler === 'function' ? { write: handler } : handler;
  }

  open(): Promise<SinkWriter> {
    const handler = this.#handler;
    return Promise.resolve({
      async write(batch) {
        for (const record of toRecords(batch.table)) await handler.write(record as Row);
      },
      async commit() {
        await handler.commit?.();
      },
      async abort() {
        await handler.abort?.();
      },
    });
  }
}
