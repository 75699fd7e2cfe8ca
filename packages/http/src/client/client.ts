// This uses node:http rather than fetch, which unpacks bodies by itself, so that their lengths and ranges no longer
// match, and which carries custom headers along a redirect to another origin.
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { setTimeout } from 'node:timers/promises';
import { counted, secondsIn } from '@rowmill/core/advanced';
import type { ClientSettings } from '../options.js';
import { privateHeaders } from './credentials.js';
import { connectionError, HttpError, statusError } from './errors.js';

const REDIRECTS = [301, 302, 303, 307, 308];
const MOST_REDIRECTS = 10;
const [FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS] = [0.25, 30];

export interface Request {
  readonly url: URL;
  /** What messages call it. It has no query. */
  readonly name: string;
  /** Headers that any origin may see, with their names in lower case. */
  readonly headers?: Readonly<Record<string, string>>;
  /** With a body, even an empty one, the request is a POST. */
  readonly body?: string;
  readonly signal?: AbortSignal;
}

export interface Answer {
  readonly response: IncomingMessage;
  /** Where the redirects ended. */
  readonly url: URL;
}

/** Makes the requests for one URL that the user gave, and sends its secrets to that URL's origin alone. */
export class Client {
  readonly #private: Record<string, string>;
  #nextTurn = 0;

  constructor(
    private readonly home: URL,
    private readonly settings: ClientSettings,
  ) {
    this.#private = privateHeaders(settings, home);
  }

  /** Whether a request to this URL would go without headers that the user gave. */
  withholdsFrom(url: URL): boolean {
    return url.origin !== this.home.origin && Object.keys(this.#private).length > 0;
  }

  /**
   * Repeats some work while it fails in a way that may pass, a bounded number of times.
   * @param work It calls `progressed` if it has come nearer to its end, which starts the count again.
   */
  async retrying<Result>(
    work: (progressed: () => void) => Promise<Result>,
    signal?: AbortSignal,
    log?: (message: string) => void,
  ): Promise<Result> {
    const { retries = 5, maxRetryAfter = 300 } = this.settings;
    for (let failures = 0; ; failures++) {
      try {
        return await work(() => (failures = 0));
      } catch (error) {
        signal?.throwIfAborted();
        if (!(error instanceof HttpError && error.details.isPassing)) throw error;
        const { code, message, file = '', details } = error;
        const { status, retryAfter = 0 } = details;
        const giveUp = (why: string) => new HttpError(code, `${message} ${why}`, file, { status });
        if (failures >= retries)
          throw giveUp(`It was asked ${counted(failures + 1, 'time')}. Run again later.`);
        if (retryAfter > secondsIn(maxRetryAfter))
          throw giveUp(
            `It asks for a wait of ${counted(Math.ceil(retryAfter), 'second')}. Run again then, or raise max_retry_after.`,
          );
        const seconds = Math.max(
          retryAfter,
          Math.min(FIRST_WAIT_SECONDS * 2 ** failures, LONGEST_WAIT_SECONDS),
        );
        log?.(`${file}: ${message} Asking again in ${seconds} s.`);
        await pause(1000 * seconds, signal);
      }
    }
  }

  /**
   * Sends a request once, and follows its redirects. The caller reads or destroys the response.
   * @param expected The statuses that are no failure.
   */
  async send(first: Request, expected: readonly number[]): Promise<Answer> {
    for (let request = first, redirects = 0; ; redirects++) {
      const response = await this.#exchange(request);
      const { statusCode = 0, headers } = response;
      if (expected.includes(statusCode)) return { response, url: request.url };
      response.destroy();
      if (!REDIRECTS.includes(statusCode) || !headers.location) throw statusError(response, first.name);
      if (redirects === MOST_REDIRECTS)
        throw new HttpError(
          'READ_FAILED',
          `the server redirected more than ${MOST_REDIRECTS} times`,
          first.name,
        );
      request = followed(
        { ...request, body: statusCode === 303 ? undefined : request.body },
        headers.location,
      );
    }
  }

  async #exchange({ url, name, headers, body, signal }: Request): Promise<IncomingMessage> {
    const { timeout = 60, requestsPerSecond = Infinity } = this.settings;
    while (performance.now() < this.#nextTurn) await pause(this.#nextTurn - performance.now(), signal);
    this.#nextTurn = performance.now() + 1000 / requestsPerSecond;

    const own = url.origin === this.home.origin ? this.#private : {};
    // Node would send a URL's userinfo by itself, to any origin.
    const target = Object.assign(new URL(url), { username: '', password: '' });
    const request = (url.protocol === 'https:' ? https : http).request(target, {
      method: body === undefined ? 'GET' : 'POST',
      headers: {
        'user-agent': 'rowmill',
        ...(body && { 'content-type': 'application/json' }),
        ...headers,
        ...own,
      },
      timeout: 1000 * secondsIn(timeout),
      signal,
    });
    return new Promise((resolve, reject) => {
      let response: IncomingMessage | undefined;
      request.on('response', (given) => resolve((response = given)));
      request.on('error', (cause) => reject(connectionError(cause, name)));
      request.on('timeout', () => {
        const message = `the server was silent for the timeout of ${secondsIn(timeout)} s.`;
        (response ?? request).destroy(new HttpError('CONNECTION_FAILED', message, name, { isPassing: true }));
      });
      request.end(body);
    });
  }
}

/** Gives the request for a URL that the server named, and fails if going there would expose something. */
export function followed(request: Request, location: string): Request {
  const { url: from, name, body } = request;
  const refuse = (why: string) => new HttpError('READ_FAILED', `the server leads on to ${why}`, name);
  const url = URL.canParse(location, from.href) ? new URL(location, from) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw refuse('something that is not an http or https URL');
  if (from.protocol === 'https:' && url.protocol === 'http:')
    throw refuse('a plain http URL, and https is never downgraded');
  if (body && url.origin !== from.origin)
    throw refuse("another origin, which is not sent the request's body");
  return { ...request, url };
}

/** Yields a response's body, and fails if the connection breaks or stalls before its end. */
export async function* bodyOf(response: IncomingMessage, name: string): AsyncGenerator<Buffer> {
  try {
    yield* response as AsyncIterable<Buffer>;
  } catch (cause) {
    throw connectionError(cause, name);
  }
}

function pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return setTimeout(milliseconds, undefined, { signal }).catch(() => signal?.throwIfAborted());
}
