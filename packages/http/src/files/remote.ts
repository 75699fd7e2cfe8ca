import type { IncomingMessage } from 'node:http';
import type { Answer, Client } from '../client/client.js';
import type { HttpSettings } from '../options.js';

/** One file on a server, and the means to ask for it. */
export interface Remote {
  readonly client: Client;
  readonly settings: HttpSettings;
  readonly url: URL;
  /** The URL without its query and userinfo. */
  readonly name: string;
  /** As `Version.query`. */
  readonly query: string;
}

/** Asks for a file's bytes as they are stored. Compressed on the fly, they would have no ranges and only a weak ETag. */
export function ask(
  { client, url, name }: Remote,
  headers: Record<string, string>,
  expected: readonly number[],
  signal?: AbortSignal,
): Promise<Answer> {
  return client.send({ url, name, headers: { ...headers, 'accept-encoding': 'identity' }, signal }, expected);
}

/** Reads the `Content-Range` of a 206. `end` is past the last byte. */
export function rangeOf({ statusCode, headers }: IncomingMessage) {
  const found = /^bytes (\d+)-(\d+)\/(\d+)$/.exec(headers['content-range'] ?? '');
  if (statusCode !== 206 || !found) return undefined;
  return { start: Number(found[1]), end: Number(found[2]) + 1, size: Number(found[3]) };
}
