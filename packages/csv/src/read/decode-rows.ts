import { Schema } from 'apache-arrow';
import { fieldsOf, slice } from '@rowmill/columns';
import {
  packSchema,
  unpackTable,
  withoutRemark,
  withSourceColumn,
  wrongSpeculation,
} from '@rowmill/columns/internal';
import { Batch, Origin, type ReadContext } from '@rowmill/core';
import type { SourceRows } from '@rowmill/core/advanced';
import { type Flaw, mostRowsOf } from '../split/rows.js';
import { csvTask } from '../tasks.js';
import { badRow } from './bad-rows.js';
import { ChunkText } from './chunk-text.js';
import type { Layout } from './layout.js';
import type { Pass, TextPlace } from './pass.js';
import { splitInOrder } from './split-in-order.js';
import type { FileProfile } from './file-profile.js';

/**
 * Yields each chunk as a batch of the settled types.
 *
 * @param fileProfile Is given if the schema is speculative, and collects the evidence of every value.
 */
export async function* decodeRows(
  pass: Pass,
  settled: Schema,
  layout: Layout,
  context: ReadContext,
  fileProfile?: FileProfile,
): AsyncGenerator<Batch> {
  const { shape, rules } = layout;
  const { keepsText } = context;
  const schema = keepsText ? new Schema(fieldsOf(settled).map(withSourceColumn)) : settled;
  const limits = { ...pass.limits, records: mostRowsOf(schema.fields.length) };
  const columns = packSchema(schema);
  const run = (bytes: Uint8Array) =>
    context.workers.run(csvTask('decodeChunk'), {
      bytes,
      dialect: pass.dialect,
      limits,
      shape,
      rules,
      columns: columns.slice(),
      isSpeculative: fileProfile !== undefined,
      mayBeDump: fileProfile?.options.mayBeDump,
    });

  const declared = context.declared?.match(schema.fields.map(({ name }) => name)) ?? [];
  const from = context.checkpoint?.from as (TextPlace & { rows: number }) | undefined;
  let done = from?.rows ?? 0;
  for await (const [{ consumed, table, lines, offsets, bad, failed, seen }, began] of splitInOrder(
    { ...pass, start: from ?? pass.start, keepsChunks: keepsText },
    run,
  )) {
    if (seen) fileProfile?.add(seen, began);
    // An inferred type holds every value that it was inferred from, so a failure in an undeclared column
    // means that the schema is wrong.
    if (seen && failed.some((column, at) => at % 2 === 1 && !declared[withoutRemark(column)]))
      throw wrongSpeculation();
    const place = placesOf(pass.file.name, began.line, lines, done);
    const chunk = new ChunkText(
      consumed.bytes,
      offsets,
      { dialect: pass.dialect, limits, shape, rules, schema },
      place,
    );
    const batch = new Batch(unpackTable(table), { origin: new Origin(keepsText ? chunk : { place }) });
    for (let at = 0; at < bad.length; at += 3)
      context.reject(batch, bad[at], badRow(bad[at + 1] as Flaw, bad[at + 2], schema.fields.length, layout));
    for (const { index, problem } of chunk.failures(failed)) context.reject(batch, index, problem);

    const count = Math.min(batch.numRows, layout.rows - done);
    const start = { offset: began.offset, line: began.line, rows: done };
    if (count > 0) {
      context.checkpoint?.mark((skip) => ({ start, skip }));
      yield slice(batch, 0, count);
    }
    done += count;
    if (done === layout.rows) return;
  }
}

function placesOf(file: string, firstLine: number, lines: Int32Array, before: number): SourceRows['place'] {
  return (index) => ({ file, line: firstLine + lines[index], row: before + index + 1 });
}
