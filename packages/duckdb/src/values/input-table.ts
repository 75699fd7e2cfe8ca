import duckdb from '@duckdb/node-bindings';
import { Data, DataType, Field, Null, Schema } from 'apache-arrow';
import { type Chunk, fieldsOf, tableOf } from '@rowmill/columns';
import { bitmapFor, joinChunks, joinedChunk, sliceChunk } from '@rowmill/columns/internal';
import { quoted, RowmillError } from '@rowmill/core';
import { DuckDbError, identifier, type Session } from '../session.js';
import { folded } from '../sql/syntax-tree.js';
import { sqlTypeOf } from './types.js';
import { writeVector } from './write-vector.js';

/** A table must have a column, even if only its rows are counted. */
const NO_COLUMN = new Field<DataType>('no column', new Null(), true);

/** A table in DuckDB, and the means to fill it from Arrow's columns. */
export class InputTable {
  /** The fields with their dictionaries' values in place of the dictionaries. */
  readonly #schema: Schema;
  readonly #definition: string;
  #appender?: duckdb.Appender;
  #chunk?: duckdb.DataChunk;

  constructor(
    private readonly session: Session,
    private readonly name: string,
    private readonly fields: readonly Field<DataType>[],
  ) {
    this.#schema = joinChunks(tableOf(new Schema(fields.length > 0 ? [...fields] : [NO_COLUMN]), [])).schema;
    refuseAlike(fields);
    this.#definition = fieldsOf(this.#schema)
      .map((field) => `${identifier(field.name)} ${sqlTypeOf(field)}`)
      .join();
  }

  /** Makes the table. */
  create(): Promise<void> {
    return this.session.run(`create table ${identifier(this.name)} (${this.#definition})`);
  }

  /** Adds rows, which a query sees after `finish`. It throws `UnfitValue` for a value that DuckDB can't hold. */
  append(given: Chunk): void {
    const appender = (this.#appender ??= duckdb.appender_create(this.session.connection, null, this.name));
    const fields = fieldsOf(this.#schema);
    const chunk = (this.#chunk ??= duckdb.create_data_chunk(
      fields.map((_, index) => duckdb.appender_column_type(appender, index)),
    ));
    const rows = this.#plain(given);
    for (let start = 0, size = duckdb.vector_size(); start < rows.length; start += size) {
      const { length, columns } = sliceChunk(rows, start, Math.min(start + size, rows.length));
      duckdb.data_chunk_reset(chunk);
      duckdb.data_chunk_set_size(chunk, length);
      for (const [index, field] of fields.entries())
        writeVector(duckdb.data_chunk_get_vector(chunk, index), field, columns[index]);
      inDuckDb(() => duckdb.append_data_chunk(appender, chunk));
    }
  }

  /** Ends the appending. It must be called before the next statement, and before the session is closed. */
  finish(): void {
    const appender = this.#appender;
    this.#appender = undefined;
    if (appender) inDuckDb(() => duckdb.appender_close_sync(appender));
  }

  #plain(rows: Chunk): Chunk {
    const { length, columns } = rows;
    const hasDictionary = (data: Data): boolean =>
      data.dictionary !== undefined || data.children.some(hasDictionary);
    if (this.fields.length > 0) return columns.some(hasDictionary) ? joinedChunk(this.#schema, [rows]) : rows;
    return {
      length,
      columns: [
        new Data(NO_COLUMN.type, 0, length, length, [undefined, undefined, bitmapFor(length)] as never),
      ],
    };
  }
}

function inDuckDb(work: () => void): void {
  try {
    work();
  } catch (error) {
    throw new DuckDbError((error as Error).message);
  }
}

function refuseAlike(fields: readonly Field<DataType>[], column?: string): void {
  const seen = new Map<string, string>();
  for (const { name, type } of fields) {
    const other = seen.get(folded(name));
    if (other !== undefined) {
      const message = `DuckDB can't tell ${quoted(other)} from ${quoted(name)}, since it ignores case. Rename one of them first.`;
      throw new RowmillError('SCHEMA_MISMATCH', message, { column: column ?? name });
    }
    seen.set(folded(name), name);
    refuseAlike(fieldsOf(type), column ?? name);
  }
}
