import { type Schema, Table } from 'apache-arrow';
import { type Chunk, chunksOf, type RowRecord, schemaDifference, tableOf, toRecords } from '@rowmill/columns';
import { Batch, RowmillError, type Sink, type SinkWriter, type Source } from '@rowmill/core';

/**
 * A sink that keeps a run's rows in memory, as one Arrow table. A run that fails leaves the last run's rows there.
 *
 * @example
 * const sink = new MemorySink<RecordOf<typeof rules>>();
 * await new Pipeline({ source, rules, sink }).run();
 * console.log(sink.toRecords());
 */
export class MemorySink<Row = RowRecord> implements Sink {
  /** Lets a `Pipeline` check `Row` against its rules. It has no value at run time. */
  declare readonly takes?: (row: Row) => void;
  #table = new Table();

  get table(): Table {
    return this.#table;
  }

  toRecords(): Row[] {
    return toRecords(this.#table) as Row[];
  }

  leavesNoTrace(): Promise<boolean> {
    return Promise.resolve(true);
  }

  /** A replay or a mended file adds its rows to those of the last run. */
  readonly replay = {
    sink: (): Sink => ({ mode: 'append', open: (schema) => this.#openAfter(this.#table, schema) }),
  };

  contents(): Source {
    const read = async function* (table: Table) {
      yield await Promise.resolve(new Batch(table));
    };
    return { read: () => read(this.#table) };
  }

  open(schema: Schema): Promise<SinkWriter> {
    return this.#openAfter(new Table(), schema);
  }

  #openAfter(kept: Table, schema: Schema): Promise<SinkWriter> {
    const difference = kept.numRows > 0 && schemaDifference(kept.schema, schema);
    if (difference)
      return Promise.reject(
        new RowmillError('SCHEMA_MISMATCH', `the rows differ from those in the sink: ${difference}`),
      );
    const chunks: Chunk[] = kept.numRows > 0 ? [...chunksOf(kept)] : [];
    const done = Promise.resolve();
    return Promise.resolve({
      write: (batch) => done.then(() => void chunks.push(...chunksOf(batch.table))),
      commit: () => done.then(() => void (this.#table = tableOf(schema, chunks))),
      abort: () => done,
    });
  }
}
