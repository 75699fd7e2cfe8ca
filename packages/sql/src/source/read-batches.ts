import { Schema, type Table } from 'apache-arrow';
import { chunksOf, convertTable, fieldsOf, projectTable, tableOf } from '@rowmill/columns';
import { CellFailures, packSchema, range, unpackSchema, withKeyPart } from '@rowmill/columns/internal';
import { Batch, Origin, type Problem, type ReadContext } from '@rowmill/core';
import { cannotGoOn } from '@rowmill/core/advanced';
import type { BoundQuery } from '../contract/queries.js';
import type { Keyset } from './keyset.js';
import type { OverlapMarks } from './overlap.js';
import type { SourceQueries } from './source-queries.js';
import { isZeroDate } from './zero-dates.js';

interface Reading {
  /** With a checkpoint, what follows the key of the rows that have been read. */
  readonly keyset?: Keyset;
  /** For an incremental load into an append, what reads the column that comes before the keyset's. */
  readonly overlap?: OverlapMarks;
  /** For a split, how many of the source's rows come before it. */
  readonly rowsBefore?: number;
  readonly zeroDatesAsNull?: boolean;
}

/** Yields a query's result as batches, and rejects the rows that have a value which could not be read. */
export async function* readBatches(
  queries: SourceQueries,
  query: BoundQuery,
  context: ReadContext,
  { keyset, overlap, rowsBefore, zeroDatesAsNull }: Reading,
): AsyncGenerator<Batch> {
  const notes = context.notes?.('columns');
  let schema = notes?.saved.length ? unpackSchema(notes.saved[0]) : undefined;
  let done = 0;
  for await (const part of queries.readRows(query, schema)) {
    keyset?.mark(part.table);
    const flagged = withoutLast(part.table, keyset?.width ?? 0);
    overlap?.mark(flagged);
    const table = withoutLast(flagged, overlap ? 1 : 0);
    if (!schema) {
      schema = new Schema(fieldsOf(table.schema).map((field) => withKeyPart(field, queries.primaryKey)));
      notes?.add(packSchema(schema));
    }
    const failures = new CellFailures();
    const batch = new Batch(
      asFirstRead(table, schema, (index, problem) => failures.add({ index, problem })),
      { origin: rowsBefore === undefined ? undefined : numberedAfter(rowsBefore + done) },
    );
    done += table.numRows;
    for (const { index, problem } of part.failures)
      if (!(zeroDatesAsNull && isZeroDate(problem))) context.reject(batch, index, problem);
    for (const { index, problem } of failures) context.reject(batch, index, problem);
    context.progress({ phase: 'reading' });
    yield batch;
  }
}

function withoutLast(table: Table, columns: number): Table {
  return columns > 0 ? projectTable(table, [...range(0, table.numCols - columns)]) : table;
}

function numberedAfter(rows: number): Origin {
  return new Origin({ place: (index) => ({ row: rows + index + 1 }) });
}

/** Converts rows to the types that were first read. SQLite's come from the values, and so may differ after a resume. */
function asFirstRead(table: Table, schema: Schema, fail: (row: number, problem: Problem) => void): Table {
  const fields = fieldsOf(schema);
  if (
    table.numCols !== fields.length ||
    fields.some(({ name }, index) => name !== table.schema.fields[index].name)
  )
    throw cannotGoOn('SOURCE_CHANGED', 'the source has other columns than it had at the checkpoint');
  return tableOf(
    schema,
    chunksOf(convertTable(table, new Map(fields.map(({ type }, index) => [index, type])), fail)),
  );
}
