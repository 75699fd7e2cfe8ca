import { failuresIn, fieldsOf, packTable, slice, tableOf, tasksAhead, unpackTable } from '@rowmill/columns';
import {
  Batch,
  type ByteSource,
  checkOptions,
  counted,
  Origin,
  type Problem,
  type ReadContext,
  type ReadProgress,
  type TabularReader,
} from '@rowmill/core';
import { dialectOf } from './dialect.js';
import { guessDelimiter } from './guess/delimiter.js';
import { type CsvReaderOptions, csvReaderOptions, type ReaderSettings } from './options.js';
import { readHead } from './read/head.js';
import { findLayout, type Layout } from './read/layout.js';
import { type Pass, splitInOrder } from './read/split-in-order.js';
import { openAsUtf8 } from './read/utf8-blocks.js';
import { rowsOf } from './split/rows.js';
import { split } from './split/split.js';
import { csvTask } from './tasks.js';

/** Smaller chunks cost more to hand around than they save in cache misses. */
const CHUNK_BYTES = 2 * 2 ** 20;
/** But each chunk costs something for each column, so a very wide file gets larger ones. */
const CHUNK_BYTES_PER_COLUMN = 512;
const HEAD_BYTES = 2 ** 14;
/** Short rows are padded, so a chunk's bytes alone don't bound its batch. */
const MOST_CELLS_IN_BATCH = 2 ** 23;

/** Reads delimited text in two passes: one that looks at every value to settle the types, and one that decodes. */
export class CsvReader implements TabularReader {
  readonly #settings: ReaderSettings;

  constructor(options: CsvReaderOptions = {}) {
    this.#settings = checkOptions(csvReaderOptions, options);
  }

  async *read(input: ByteSource, context: ReadContext): AsyncGenerator<Batch> {
    const settings = this.#settings;
    const file = await openAsUtf8(input, settings.encoding);
    const dialect = dialectOf(settings.delimiter ?? (await guessDelimiter(file, settings)), settings);
    const limits = { ...context.limits, records: Infinity };
    const head = await readHead({
      file,
      dialect,
      limits,
      start: { offset: 0, line: 1 },
      chunkBytes: HEAD_BYTES,
      ahead: 0,
    });

    const passOverRows = (phase: ReadProgress['phase']): Pass => ({
      file,
      dialect,
      limits,
      start: settings.header ? head.end : head.start,
      chunkBytes: Math.max(CHUNK_BYTES, CHUNK_BYTES_PER_COLUMN * head.fields.length),
      ahead: tasksAhead(context.workers),
      onRead: (fraction) => context.progress({ phase, fraction }),
    });
    const layout = await findLayout(passOverRows('scanning'), head, settings, context);
    if (layout.rows === 0) yield new Batch(tableOf(layout.schema, []));
    else yield* decodeRows(passOverRows('reading'), layout, context);
  }
}

async function* decodeRows(pass: Pass, layout: Layout, context: ReadContext): AsyncGenerator<Batch> {
  const { schema, shape, rules } = layout;
  const limits = { ...pass.limits, records: Math.ceil(MOST_CELLS_IN_BATCH / schema.fields.length) };
  const columns = packTable(tableOf(schema, []));
  const run = (bytes: Uint8Array) =>
    context.workers.run(csvTask('decodeChunk'), {
      bytes,
      dialect: pass.dialect,
      limits,
      shape,
      rules,
      columns: columns.slice(),
    });

  let done = 0;
  for await (const [{ consumed, table, lines, ragged, failed }, began] of splitInOrder(pass, run)) {
    const before = done;
    const place = (index: number) => ({
      file: pass.file.name,
      line: began.line + lines[index],
      row: before + index + 1,
    });
    const batch = new Batch(unpackTable(table), { origin: new Origin({ place }) });
    for (let at = 0; at < ragged.length; at += 2)
      context.reject(batch, ragged[at], raggedRow(ragged[at + 1], shape.width));
    if (failed.length > 0) {
      const { grid } = rowsOf(split(consumed.bytes, pass.dialect, limits), shape);
      for (const { index, problem } of failuresIn(grid, fieldsOf(schema), failed))
        context.reject(batch, index, problem);
    }

    const count = Math.min(batch.numRows, layout.rows - done);
    if (count > 0) yield slice(batch, 0, count);
    done += count;
    if (done === layout.rows) return;
  }
}

function raggedRow(width: number, expected: number): Problem {
  const advice = width > expected ? 'Quote the values that hold a separator.' : 'Add the missing separators.';
  const message = `this row has ${counted(width, 'field')}, but the table has ${expected}. ${advice}`;
  return { code: 'RAGGED_ROW', message };
}
