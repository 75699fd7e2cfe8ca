import { Schema } from 'apache-arrow';
import { fieldsOf, tableOf } from '@rowmill/columns';
import { CellFailures, packSchema, unpackTable, withSourceColumn } from '@rowmill/columns/internal';
import { Batch, Origin, type ReadContext } from '@rowmill/core';
import type { ReadPlan, SourceRows } from '@rowmill/core/advanced';
import { jsonTask } from '../tasks.js';
import { mostRowsOf } from './batch-size.js';
import { ChunkText } from './chunk-text.js';
import type { Pass } from './chunks.js';
import { indicesIn, type Layout } from './layout.js';
import { runChunks } from './run-chunks.js';
import type { FileProfile } from './file-profile.js';

/**
 * Yields each chunk as a batch of the plan's types.
 *
 * @param fileProfile Is given if the schema is speculative, and collects the evidence of every value.
 */
export async function* decodeRecords(
  given: Pass,
  plan: ReadPlan<Layout>,
  context: ReadContext,
  fileProfile?: FileProfile,
): AsyncGenerator<Batch> {
  const { workers, limits, keepsText } = context;
  const { rowsAt, keys: allKeys, rows, mostRowsInChunk, objectsInRow } = plan.layout;
  const fields = keepsText ? fieldsOf(plan.schema).map(withSourceColumn) : fieldsOf(plan.schema);
  const schema = new Schema(fields);
  if (rows === 0) {
    if (fields.length > 0) yield new Batch(tableOf(schema, []));
    return;
  }

  const indices = indicesIn(plan.layout, schema);
  const keys = indices.map((index) => allKeys[index]);
  const decoded = new Set(indices);
  const leftOut = allKeys.filter((_, index) => !decoded.has(index));
  const mostRows = mostRowsOf(
    plan.schema,
    indices.map((index) => objectsInRow?.[index]),
  );
  const from = context.checkpoint?.from as { offset: number; line: number; rows: number } | undefined;
  const pass = { ...given, start: from, mostLines: mostRowsInChunk > mostRows ? mostRows : undefined };
  const columns = packSchema(schema);
  const named = fields.map(({ name }, index) => [name, keys[index]] as const);
  const linesAreRecords =
    rowsAt.keys.length === 0 &&
    fields.every(({ name }, index) => keys[index].length === 1 && keys[index][0] === name);
  const hints = {
    isText: true,
    isJson: true,
    layout: { linesAreRecords },
    ...(leftOut.length > 0 && { leavesOut: true }),
  };
  const speculative = fileProfile && { mostRows };
  const run = (bytes: Uint8Array) =>
    workers.run(jsonTask('decodeChunk'), {
      bytes,
      limits,
      columns: columns.slice(),
      keys,
      keepsText,
      speculative,
    });

  let done = from?.rows ?? 0;
  for await (const [{ table, bytes, lines, failures, seen }, lineOf, began] of runChunks(
    pass,
    context,
    run,
  )) {
    if (seen) fileProfile?.add(seen, lineOf);
    const place = placesOf(pass.file.name, lineOf, lines, done);
    const origin = new Origin(bytes ? new ChunkText(bytes, named, leftOut, limits, place, hints) : { place });
    const batch = new Batch(unpackTable(table), { origin });
    for (const { index, problem } of new CellFailures(failures)) context.reject(batch, index, problem);
    const start = began && { ...began, rows: done };
    if (start && batch.numRows > 0) context.checkpoint?.mark((skip) => ({ start, skip }));
    if (batch.numRows > 0) yield batch;
    done += batch.numRows;
  }
}

function placesOf(
  file: string,
  lineOf: (line: number) => number,
  lines: Int32Array,
  before: number,
): SourceRows['place'] {
  return (index) => ({ file, line: lineOf(lines[index]), row: before + index + 1 });
}
