import duckdb from '@duckdb/node-bindings';
import { type Data, type DataType, type Field, Schema } from 'apache-arrow';
import type { Chunk } from '@rowmill/columns';
import { joinedChunk, release } from '@rowmill/columns/internal';
import { readVector } from './read-vector.js';
import { fieldOf } from './types.js';

/** Gives the fields of a result's columns. It fails with `DTYPE_MISMATCH` for a type that Rowmill lacks. */
export function fieldsOfResult(result: duckdb.Result): Field<DataType>[] {
  return Array.from({ length: duckdb.column_count(result) }, (_, index) =>
    fieldOf(duckdb.column_name(result, index), duckdb.column_logical_type(result, index)),
  );
}

export function chunkOf(chunk: duckdb.DataChunk, fields: readonly Field<DataType>[]): Chunk {
  const length = duckdb.data_chunk_get_size(chunk);
  const columns = fields.map((field, index) =>
    readVector(duckdb.data_chunk_get_vector(chunk, index), field, length),
  );
  return { length, columns };
}

/** Reads the whole of a result that is not streamed. */
export function columnsOf(result: duckdb.Result, fields = fieldsOfResult(result)): Chunk {
  const chunks = Array.from({ length: duckdb.result_chunk_count(result) }, (_, index) =>
    chunkOf(duckdb.result_get_chunk(result, index), fields),
  );
  const joined = joinedChunk(new Schema(fields), chunks);
  const valuesOf = (data: Data): ArrayBufferView[] => [
    data.values as ArrayBufferView,
    ...data.children.flatMap(valuesOf),
  ];
  release(chunks.flatMap(({ columns }) => columns.flatMap(valuesOf)));
  return joined;
}
