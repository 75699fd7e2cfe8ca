import { openAsUtf8, tableOf, type TableEvidence, tasksAhead, TwoPassReader } from '@rowmill/columns';
import {
  Batch,
  type ByteSource,
  checkOptions,
  type Profile,
  type ReadContext,
  type ReadPlan,
  type ReadProgress,
} from '@rowmill/core';
import { type CsvReaderOptions, csvReaderOptions, type ReaderSettings } from './options.js';
import { splitRow } from './read/chunk-text.js';
import { decodeRows } from './read/decode-rows.js';
import { findTable } from './read/find-table.js';
import { readHead } from './read/head.js';
import { type Layout, profileRows } from './read/layout.js';
import type { Pass } from './read/split-in-order.js';

/** Smaller chunks cost more to hand around than they save in cache misses. */
const CHUNK_BYTES = 2 * 2 ** 20;
/** But each chunk costs something for each column, so a very wide file gets larger ones. */
const CHUNK_BYTES_PER_COLUMN = 512;
const HEAD_BYTES = 2 ** 14;

/** Reads delimited text. */
export class CsvReader extends TwoPassReader<Layout> {
  readonly splitRow = splitRow;
  readonly #settings: ReaderSettings;

  constructor(options: CsvReaderOptions = {}) {
    super();
    this.#settings = checkOptions(csvReaderOptions, options);
  }

  async profile(input: ByteSource, context: ReadContext): Promise<Profile<TableEvidence, Layout>> {
    const settings = this.#settings;
    const file = await openAsUtf8(input, settings.encoding);
    const area = await findTable(file, settings, context.limits);
    const whole = { ...area, file, ...pace('scanning', 0, context) };
    const head = await readHead(
      { ...whole, chunkBytes: HEAD_BYTES, ahead: 0, onRead: undefined },
      settings.header ? settings.headerRows : 1,
    );
    const rows = {
      ...whole,
      start: settings.header ? head.end : head.start,
      ...pace('scanning', head.fields.length, context),
    };
    return profileRows(rows, head, area, settings, context);
  }

  protected async *decode(
    input: ByteSource,
    { schema, layout }: ReadPlan<Layout>,
    context: ReadContext,
  ): AsyncGenerator<Batch, void, void> {
    if (layout.rows === 0) return yield new Batch(tableOf(schema, []));
    const file = await openAsUtf8(input, this.#settings.encoding);
    yield* decodeRows(
      { ...layout.area, file, ...pace('reading', layout.shape.width, context) },
      schema,
      layout,
      context,
    );
  }
}

function pace(
  phase: ReadProgress['phase'],
  width: number,
  context: ReadContext,
): Pick<Pass, 'limits' | 'chunkBytes' | 'ahead' | 'onRead'> {
  return {
    limits: { ...context.limits, records: Infinity },
    chunkBytes: Math.max(CHUNK_BYTES, CHUNK_BYTES_PER_COLUMN * width),
    ahead: tasksAhead(context.workers),
    onRead: (fraction) => context.progress({ phase, fraction }),
  };
}
