import { openAsUtf8, tableOf } from '@rowmill/columns';
import { type SinglePass, type TableEvidence, tasksAhead, TwoPassReader } from '@rowmill/columns/internal';
import { Batch, type ByteSource, type ReadContext } from '@rowmill/core';
import {
  checkOptions,
  type Profile,
  type ReadPlan,
  type ReadProgress,
  thisThread,
} from '@rowmill/core/advanced';
import { type CsvReaderOptions, csvReaderOptions, type ReaderSettings } from './options.js';
import { refuseOtherReadings } from './profile/refuse-other-readings.js';
import { splitRow } from './read/chunk-text.js';
import { decodeRows } from './read/decode-rows.js';
import { findTable } from './read/find-table.js';
import { HEAD_BYTES, readHead } from './read/head.js';
import type { FoundTable } from './read/found-table.js';
import type { Layout } from './read/layout.js';
import { settingsFor } from './read/mended-file.js';
import { profileAtBestWidth, profileOf } from './read/profile-table.js';
import type { Pass } from './read/pass.js';
import { FileProfile } from './read/file-profile.js';

/** Smaller chunks cost more to send between threads than they save in cache misses. */
const CHUNK_BYTES = 2 * 2 ** 20;
/** Each chunk also has a cost for each column, so a very wide file gets larger chunks. */
const CHUNK_BYTES_PER_COLUMN = 512;
const SAMPLE_BYTES = 2 ** 20;

/**
 * Reads CSV and other delimited text. Unless the options say otherwise, it detects the delimiter and any
 * title above the header, and infers each column's type from all its values.
 *
 * @example
 * const source = new FileSource('orders.csv', storage, new CsvReader({ nullValues: ['-'] }));
 */
export class CsvReader extends TwoPassReader<Layout> {
  readonly signature = 'csv';
  readonly splitRow = splitRow;
  readonly #settings: ReaderSettings;

  /** @param usualDelimiter The separator that is chosen if the file would split as evenly at another. */
  constructor(
    options: CsvReaderOptions = {},
    private readonly usualDelimiter?: string,
  ) {
    super();
    this.#settings = checkOptions(csvReaderOptions, options);
  }

  async profile(input: ByteSource, context: ReadContext): Promise<Profile<TableEvidence, Layout>> {
    const table = await this.#find(input, context);
    const fileProfile = await profileAtBestWidth(table, context);
    await refuseOtherReadings(table, fileProfile);
    return profileOf(table, fileProfile, context);
  }

  protected override async singlePass(
    input: ByteSource,
    context: ReadContext,
  ): Promise<SinglePass<Layout> | undefined> {
    const table = await this.#find(input, context);
    const first = {
      ...table,
      pass: { ...table.pass, chunkBytes: SAMPLE_BYTES, ahead: 0, onRead: undefined },
    };
    const sample = await profileAtBestWidth(first, { ...context, workers: thisThread }, true);
    const { width, keepsEmptyLines, keepsBlankRows } = sample.shape;
    // Two passes are needed if the width differs from the header's or empty lines may be rows, because only
    // the whole file settles those.
    if (width !== table.head.fields.length || keepsEmptyLines || keepsBlankRows || sample.rows === 0)
      return undefined;
    const whole = new FileProfile(sample.shape, sample.options);
    return {
      profileSoFar(asker) {
        const profile = profileOf(table, whole.rows > 0 ? whole : sample, asker);
        return { ...profile, layout: { ...profile.layout, rows: Infinity } };
      },
      async *decode({ schema, layout }, asker) {
        yield* decodeRows({ ...table.pass, ...pace('reading', width, asker) }, schema, layout, asker, whole);
        await refuseOtherReadings(table, whole);
      },
    };
  }

  async #find(input: ByteSource, context: ReadContext): Promise<FoundTable> {
    const file = await openAsUtf8(input, this.#settings.encoding);
    const settings = await settingsFor(file, this.#settings);
    const { area, top } = await findTable(file, settings, context, this.usualDelimiter);
    const whole = { ...area, file, ...pace('scanning', 0, context) };
    const head = await readHead(
      { ...whole, chunkBytes: HEAD_BYTES, ahead: 0, onRead: undefined },
      settings.header ? settings.headerRows : 0,
    );
    const pass = {
      ...whole,
      start: settings.header ? head.end : head.start,
      ...pace('scanning', head.fields.length, context),
    };
    return { pass, head, area, top, settings };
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
