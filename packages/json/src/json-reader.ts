import { openAsUtf8 } from '@rowmill/columns';
import { type SinglePass, type TableEvidence, TwoPassReader } from '@rowmill/columns/internal';
import { jsonMembers } from '@rowmill/columns/text';
import type { Batch, ByteSource, ReadContext } from '@rowmill/core';
import {
  checkOptions,
  type Profile,
  type ReadingHints,
  type ReadPlan,
  type ReadProgress,
  thisThread,
} from '@rowmill/core/advanced';
import { findRows, type RowsAt } from './document/find-rows.js';
import { type JsonReaderOptions, jsonReaderOptions, type ReaderSettings } from './options.js';
import { mostRowsOf } from './read/batch-size.js';
import { CHUNK_BYTES, type Pass } from './read/chunks.js';
import { decodeRecords } from './read/decode-records.js';
import { withQuotedNonFinite } from './read/json-text.js';
import { type Layout, profileOf } from './read/layout.js';
import { settingsFor } from './read/mended-file.js';
import { FileProfile, profileRecords } from './read/file-profile.js';

const SAMPLE_BYTES = 2 ** 20;

/**
 * Reads a JSON document or JSON Lines as a stream, and infers each column's type from all its values. Numbers
 * are never rounded. Set `records` if the rows are inside an object.
 *
 * @example
 * const reader = new JsonReader({ records: 'data.orders' });
 * const source = new FileSource('export.json', storage, reader);
 */
export class JsonReader extends TwoPassReader<Layout> {
  readonly #settings: ReaderSettings;

  constructor({ lines, ...options }: JsonReaderOptions = {}) {
    super();
    this.#settings = { ...checkOptions(jsonReaderOptions, options), lines };
  }

  async profile(input: ByteSource, context: ReadContext): Promise<Profile<TableEvidence, Layout>> {
    const pass = await this.#pass(input, 'scanning', context);
    return profileOf(await profileRecords(pass, context), input.name, pass.rowsAt, this.#settings, context);
  }

  /** A CSV header may start with a bracket too, as `[id],[name]` does, so the next token must fit as well. */
  recognizes(start: string): boolean {
    return /^\s*(\{\s*("|\}\s*($|\{))|\[\s*([{["]|\]\s*$))/.test(start);
  }

  splitRow(raw: string, { layout }: ReadingHints): Map<string, string> | undefined {
    return (layout as { linesAreRecords?: boolean } | undefined)?.linesAreRecords
      ? jsonMembers(withQuotedNonFinite(raw))
      : undefined;
  }

  protected async *decode(
    input: ByteSource,
    plan: ReadPlan<Layout>,
    context: ReadContext,
  ): AsyncGenerator<Batch> {
    yield* decodeRecords(await this.#pass(input, 'reading', context, plan.layout.rowsAt), plan, context);
  }

  protected override async singlePass(
    input: ByteSource,
    context: ReadContext,
  ): Promise<SinglePass<Layout> | undefined> {
    if (!this.#settings.lines || this.#settings.records !== undefined) return undefined;
    const pass = await this.#pass(input, 'reading', context);
    const first = { ...pass, chunkBytes: SAMPLE_BYTES, onlyFirstChunk: true };
    const sample = await profileRecords(first, { ...context, workers: thisThread });
    if (sample.keys.size === 0) return undefined;
    const whole = new FileProfile(input.name, context.limits);
    const profileFrom = (seen: FileProfile, asker: ReadContext) =>
      profileOf(seen, input.name, pass.rowsAt, this.#settings, asker);
    const { objectsInRow } = profileFrom(sample, { ...context, report: () => undefined }).layout;
    return {
      profileSoFar: (asker) => {
        const profile = profileFrom(whole.rows > 0 ? whole : sample, asker);
        return {
          ...profile,
          layout: { ...profile.layout, rows: Infinity, mostRowsInChunk: 0, objectsInRow },
        };
      },
      decode: (plan, asker) => {
        // A chunk with more rows than a batch may have would fail the speculative pass, so chunks are sized
        // for half that many.
        const chunkBytes = Math.min(
          CHUNK_BYTES,
          Math.ceil((SAMPLE_BYTES * mostRowsOf(plan.schema, objectsInRow)) / sample.rows / 2),
        );
        return decodeRecords({ ...pass, chunkBytes }, plan, asker, whole);
      },
    };
  }

  async #pass(
    input: ByteSource,
    phase: ReadProgress['phase'],
    context: ReadContext,
    rowsAt?: RowsAt,
  ): Promise<Pass> {
    const file = await openAsUtf8(input, this.#settings.encoding);
    const settings = await settingsFor(file, this.#settings);
    const { parentFields } = settings;
    rowsAt ??= await findRows(file, settings, context);
    return {
      file,
      rowsAt,
      parentFields,
      limits: context.limits,
      onRead: (fraction) => context.progress({ phase, fraction }),
    };
  }
}
