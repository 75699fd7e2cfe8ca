import { type RowRecord, toRecords } from '@rowmill/columns';
import type { Sink, SinkWriter } from '@rowmill/core';

/** Takes a `RecordSink`'s rows. `write` is called for each, and then `commit` or `abort`. Each call is awaited. */
export interface RecordHandler {
  write(record: RowRecord): unknown;
  commit?(): unknown;
  /** The run failed, so the records given so far should be undone. */
  abort?(): unknown;
}

/**
 * A sink that gives each row to a function as a plain object.
 *
 * @example
 * const sink = new RecordSink((order) => console.log(order.id));
 */
export class RecordSink implements Sink {
  /** The handler is only ever given more rows, so it can take those of a replay or a mended file. */
  readonly replay = { sink: (): Sink => this };
  readonly #handler: RecordHandler;

  constructor(handler: RecordHandler | RecordHandler['write']) {
    this.#handler = typeof handler === 'function' ? { write: handler } : handler;
  }

  open(): Promise<SinkWriter> {
    const handler = this.#handler;
    return Promise.resolve({
      async write(batch) {
        for (const record of toRecords(batch.table)) await handler.write(record);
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
