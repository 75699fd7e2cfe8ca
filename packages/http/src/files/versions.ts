import type { IncomingHttpHeaders } from 'node:http';
import type { Answer } from '../client/client.js';
import { hashOf } from '../signatures.js';

/** What is known of one content of a remote file. As JSON, it is the file's `version`, which saved state holds. */
export interface Version {
  readonly format: 1;
  /** A hash of what the URL's query may have chosen. */
  readonly query: string;
  /** A hash of the path where the redirects ended. Two files there may well have one ETag or date. */
  readonly path?: string;
  readonly etag?: string;
  readonly modified?: string;
  /** The SHA-256 of a file that has neither an ETag nor a date that can be trusted. */
  readonly hash?: string;
  readonly size: number;
}

/** Gives the ETag, or else the date, that tells this content from any later one. It gives undefined if there is none. */
export function validatorsOf({
  response,
  url,
}: Answer): Pick<Version, 'path' | 'etag' | 'modified'> | undefined {
  const etag = settledTagOf(response.headers);
  const modified = etag ? undefined : settledDateOf(response.headers);
  return etag || modified ? { path: hashOf(url.pathname), etag, modified } : undefined;
}

/** Gives the value for `If-Range`. A weak ETag is none, since it doesn't promise the same bytes. */
export function pinOf(headers: IncomingHttpHeaders): string | undefined {
  const etag = settledTagOf(headers);
  if (!etag) return settledDateOf(headers);
  return etag.startsWith('W/') ? undefined : etag;
}

/** Reads a saved version, if the server can be asked whether it still holds. */
export function askableVersion(text: string | undefined, query: string): Version | undefined {
  const version = text?.startsWith('{"format":1,') ? (JSON.parse(text) as Version) : undefined;
  return version?.query === query && version.hash === undefined ? version : undefined;
}

export function conditionOn({ etag, modified = '' }: Version): Record<string, string> {
  return etag ? { 'if-none-match': etag } : { 'if-modified-since': modified };
}

/** Whether a 304 is about this version. A server also gives one for a file that was replaced by an older one. */
export function confirms({ response: { headers }, url }: Answer, { path, etag, modified }: Version): boolean {
  const [known, given = known] = etag ? [etag, headers.etag] : [modified, headers['last-modified']];
  return path === hashOf(url.pathname) && given?.replace(/^W\//, '') === known?.replace(/^W\//, '');
}

/** Gives the ETag, unless the file's second is not over. Servers such as nginx make it of just that second and the size. */
function settledTagOf({
  etag,
  'last-modified': modified = '',
  date = '',
}: IncomingHttpHeaders): string | undefined {
  return Date.parse(modified) >= Date.parse(date) ? undefined : etag;
}

/** Gives `Last-Modified` if its second is over. Until then, the file can change again and keep its date (RFC 9110, 8.8.2.2). */
function settledDateOf({
  'last-modified': modified = '',
  date = '',
}: IncomingHttpHeaders): string | undefined {
  return Date.parse(modified) < Date.parse(date) ? modified : undefined;
}
