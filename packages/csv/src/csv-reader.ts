import { tableOf, tasksAhead } from '@rowmill/columns';
import {
  Batch,
  type ByteSource,
  checkOptions,
  type ReadContext,
  type ReadProgress,
  type TabularReader,
} from '@rowmill/core';
import { dialectOf } from './dialect.js';
import { guessDelimiter } from './guess/delimiter.js';
import { type CsvReaderOptions, csvReaderOptions, type ReaderSettings } from './options.js';
import { decodeRows } from './read/decode-rows.js';
import { readHead } from './read/head.js';
import { findLayout } from './read/layout.js';
import type { Pass } from './read/split-in-order.js';
import { openAsUtf8 } from './read/utf8-blocks.js';

/** Smaller chunks cost more to hand around than they save in cache misses. */
const CHUNK_BYTES = 2 * 2 ** 20;
/** But each chunk costs something for each column, so a very wide file gets larger ones. */
const CHUNK_BYTES_PER_COLUMN = 512;
const HEAD_BYTES = 2 ** 14;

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
