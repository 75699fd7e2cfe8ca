import type { Batch, ReadContext, Source, TabularReader } from '@rowmill/core';
import { camelCased, parseOptions, type ReadingHints, withoutQuery } from '@rowmill/core/advanced';
import { Client } from '../client/client.js';
import { jsonOptionsOf, type RestOptions, restOptions, type RestSettings } from '../options.js';
import { TemporaryFile } from '../temporary-file.js';
import { Api } from './api.js';
import { Increment } from './increment.js';
import { marked } from './overlap.js';
import { pagesOf } from './pages.js';
import { keepPage, readPages } from './read-pages.js';
import { traitsOf } from './traits.js';

/** The options with which a `RestSource` asks for its reader. They are those of `JsonReader`. */
type ReaderOptions = ReturnType<typeof camelCased<ReturnType<typeof jsonOptionsOf>>>;

/**
 * A source that reads one table from the pages of a JSON API. It fetches all the pages before it yields a row, and keeps
 * them in a temporary file.
 *
 * @example
 * const source = new RestSource(
 *   { url: 'https://api.example.com/v1/orders', records: 'data', paginate: { type: 'next_url', from: 'next' } },
 *   (options) => new JsonReader(options),
 * );
 */
export class RestSource implements Source {
  readonly name: string;
  readonly resumes: string;
  readonly splitter: string;
  readonly increments?: 'overlapping';
  readonly versions?: Source['versions'];
  readonly #settings: RestSettings;
  readonly #environment: RestOptions['environment'];
  readonly #reader: TabularReader;

  /** @param readerFor Makes the JSON reader, which is in another package. */
  constructor(
    { environment, ...options }: RestOptions,
    readerFor: (options: ReaderOptions) => TabularReader,
  ) {
    this.#settings = parseOptions(restOptions, options);
    this.#environment = environment;
    this.#reader = readerFor(camelCased(jsonOptionsOf(this.#settings)));
    ({
      name: this.name,
      resumes: this.resumes,
      splitter: this.splitter,
      increments: this.increments,
      versions: this.versions,
    } = traitsOf(this.#settings));
  }

  async *read(context: ReadContext): AsyncGenerator<Batch> {
    const settings = this.#settings;
    const increment = settings.incremental && new Increment(settings.incremental, settings, context);
    const file = await TemporaryFile.open(withoutQuery(settings.url));
    try {
      const hasItems = await this.#fetchInto(file, increment, context);
      // With no rows there would be only the declared columns, and the sink would take the others for gone.
      if (increment && !hasItems) return;
      const [batches, versions] = [readPages(file, this.#reader, context), context.state?.versions];
      yield* increment && versions ? marked(batches, increment, versions) : batches;
    } finally {
      await file.close();
    }
  }

  splitRow(raw: string, hints: ReadingHints): Map<string, string> | undefined {
    return this.#reader.splitRow?.(raw, hints);
  }

  /** @returns Whether any page had something in its list. */
  async #fetchInto(
    file: TemporaryFile,
    increment: Increment | undefined,
    context: ReadContext,
  ): Promise<boolean> {
    const settings = this.#settings;
    const { maxRecords = Infinity } = context;
    const client = new Client(new URL(settings.url), {
      ...camelCased(settings),
      environment: this.#environment,
    });
    context.logger.log('info', `reading ${file.name}`);
    let [rows, hasItems] = [0, false];
    for await (const page of pagesOf(new Api(client, settings, increment?.params ?? {}, context))) {
      keepPage(file, page);
      hasItems ||= page.items.length > 0;
      increment?.see(page);
      context.progress({ phase: 'scanning' });
      if ((rows += page.rows.length) >= maxRecords) return hasItems;
    }
    increment?.finish();
    return hasItems;
  }
}
