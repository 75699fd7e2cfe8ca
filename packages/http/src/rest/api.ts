import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { codeOf, type Context, RowmillError } from '@rowmill/core';
import { byteSize, withoutQuery } from '@rowmill/core/advanced';
import { bodyOf, type Client, followed, type Request } from '../client/client.js';
import type { RestSettings } from '../options.js';
import { stringifyExactly, textOf, withValueAt } from './json-values.js';
import { type Fetched, type Page, pageOf, pagingError } from './page.js';

/** A page is held in memory, several times over while it is parsed. */
const MOST_PAGE_BYTES = 128 * 2 ** 20;
const HEADERS = { accept: 'application/json', 'accept-encoding': 'gzip' };
const BYTE_ORDER_MARK = Buffer.from('\ufeff');

/** The parameters that a request adds to the user's own. Values from a page are as `parseExactly` gives them. */
export type Params = Readonly<Record<string, unknown>>;

/** Gives what messages call a page. The count starts at 1, whatever the API's own numbers are. */
export function pageName(url: string, number: number): string {
  return `${withoutQuery(url)} (page ${number})`;
}

/** Gives the user's URL with `query`, and with any other parameters in place of those of the same names. */
export function urlWith({ url, query }: RestSettings, params: Params = {}): URL {
  const result = new URL(url);
  const added = Object.entries({ ...query, ...params });
  // The URL's own parameters keep their spelling, which a signature may depend on.
  const own = result.search
    .slice(1)
    .split('&')
    .filter((pair) => pair && !added.some(([name]) => new URLSearchParams(pair).has(name)));
  const encoded = (value: unknown) =>
    encodeURIComponent(Buffer.from(textOf(value) ?? String(value)).toString());
  const pairs = added.flatMap(([name, values]) =>
    [values].flat().map((each) => `${encoded(name)}=${encoded(each)}`),
  );
  result.search = [...own, ...pairs].join('&');
  return result;
}

/** Fetches the pages of one run. */
export class Api {
  /** The number that the next page will have in messages. */
  number = 1;

  /** @param always The parameters that every request has. */
  constructor(
    private readonly client: Client,
    readonly settings: RestSettings,
    private readonly always: Params,
    readonly context: Context,
  ) {}

  get(own: Params = {}): Promise<Page> {
    const { settings } = this;
    const params = { ...this.always, ...own };
    const isInBody = settings.params_in === 'body';
    let { body } = settings;
    for (const [name, value] of isInBody ? Object.entries(params) : [])
      body = withValueAt(body, name.split('.'), value);
    return this.#page({
      url: urlWith(settings, isInBody ? {} : params),
      body: settings.method?.toUpperCase() === 'POST' ? (body ? stringifyExactly(body) : '') : undefined,
    });
  }

  /** Gets the page that another one links to. */
  follow(page: Page, link: string): Promise<Page> {
    const request = followed(page.request, link);
    // Without its credentials, a request could well get fewer rows rather than an error.
    if (this.client.withholdsFrom(request.url))
      throw pagingError(
        page,
        "the next page is at another origin, which is not sent auth or headers. Use that origin in url, if it is the API's own.",
      );
    return this.#page(request);
  }

  async #page({ url, body }: Pick<Request, 'url' | 'body'>): Promise<Page> {
    const { signal, logger } = this.context;
    const request = { url, body, name: pageName(this.settings.url, this.number), headers: HEADERS, signal };
    logger.log('debug', `fetching ${request.name}`);
    const fetched = await this.client.retrying(
      () => this.#fetch(request),
      signal,
      (message) => logger.log('info', message),
    );
    return pageOf(fetched, this.settings);
  }

  async #fetch(request: Request): Promise<Fetched> {
    const { name: file } = request;
    const tooLarge = () =>
      new RowmillError(
        'LIMIT_EXCEEDED',
        `this page is past ${byteSize(MOST_PAGE_BYTES)}. Ask for smaller pages, or read it as a file.`,
        { file },
      );
    const started = performance.now();
    const { response, url } = await this.client.send(request, [200, 201, 203, 204, 206]);
    const latency = performance.now() - started;
    const { headers, statusCode } = response;
    const pieces: Buffer[] = [];
    let size = 0;
    for await (const piece of bodyOf(response, file)) {
      if ((size += piece.length) > MOST_PAGE_BYTES) throw tooLarge();
      pieces.push(piece);
    }
    let bytes: Buffer = statusCode === 204 ? Buffer.from('[]') : Buffer.concat(pieces);
    if (statusCode !== 204 && /gzip/i.test(headers['content-encoding'] ?? ''))
      bytes = await promisify(gunzip)(bytes, { maxOutputLength: MOST_PAGE_BYTES }).catch((error: unknown) => {
        if (codeOf(error) === 'ERR_BUFFER_TOO_LARGE') throw tooLarge();
        throw new RowmillError('MALFORMED_FILE', "this page's gzip is damaged or cut short", { file });
      });
    if (bytes.subarray(0, 3).equals(BYTE_ORDER_MARK)) bytes = bytes.subarray(3);
    return { request: { ...request, url }, headers, bytes, latency };
  }
}
