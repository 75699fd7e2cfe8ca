import type { IncomingHttpHeaders } from 'node:http';
import { posix } from 'node:path';
import type { Answer } from '../client/client.js';
import { HttpError } from '../client/errors.js';
import type { HttpSettings } from '../options.js';

/** How many of a body's first bytes `assertData` needs. */
export const HEAD_BYTES = 256;

const EXTENSIONS: [mediaType: RegExp, extension: string][] = [
  [/[/-]csv$|comma-separated-values$/, '.csv'],
  [/tab-separated-values$|\/tsv$/, '.tsv'],
  [/ndjson$|jsonl$|json-?lines$/, '.jsonl'],
  [/[/+]json$/, '.json'],
  [/parquet$/, '.parquet'],
  [/spreadsheetml\.sheet$/, '.xlsx'],
  [/apache\.arrow\.file$/, '.arrow'],
  [/apache\.arrow\.stream$/, '.arrows'],
  [/\/(x-)?zip(-compressed)?$/, '.zip'],
];

/** Gzip, zip and Parquet have a trailer, without which their readers fail. */
const HAS_TRAILER = ['\x1f\x8b', 'PK\x03\x04', 'PAR1'];

function extensionIn(path: string): string | undefined {
  return posix.extname(path.toLowerCase().replace(/\.gz$/, '')) || undefined;
}

/** Gives the extension that a response stands for: by its file name, its media type, or where it was redirected to. */
export function extensionOf({ response: { headers }, url }: Answer): string | undefined {
  const type = mediaTypeOf(headers);
  return (
    extensionIn(fileNameOf(headers)) ??
    EXTENSIONS.find(([pattern]) => pattern.test(type))?.[1] ??
    extensionIn(url.pathname) ??
    (type === 'text/plain' ? '.txt' : undefined)
  );
}

/** Fails if a body that came with a good status is an error page, or can't be known to be whole. */
export function assertData(
  headers: IncomingHttpHeaders,
  head: Uint8Array,
  name: string,
  { acceptHtml = false, requireLength = true }: HttpSettings,
): void {
  const start = Buffer.from(head).toString('latin1');
  const hasTrailer = HAS_TRAILER.some((magic) => start.startsWith(magic));
  const [type, encoding = 'identity'] = [mediaTypeOf(headers), headers['content-encoding']];
  const refuse = (message: string, code = 'MALFORMED_FILE') => new HttpError(code, message, name);

  // A file source unpacks gzip by its first bytes, within the run's limits.
  if (!/^(identity|(x-)?gzip|utf-?8|none|)$/i.test(encoding)) {
    const named = /^(br|deflate|zstd|compress)$/i.test(encoding)
      ? encoding
      : 'a method that it was not asked for';
    throw refuse(
      `the server compressed the file with ${named}. Of compressed files, Rowmill reads only gzip.`,
    );
  }
  // Scripts often leave a download's type at their default, which is HTML.
  const isDownload = fileNameOf(headers) !== '' || (hasTrailer && !/gzip/i.test(encoding));
  if (/html/.test(type) && !isDownload && !acceptHtml)
    throw refuse(
      "the server sent an HTML page, such as a sign-in or error page. Check the URL and auth. If it is data that is labelled wrongly, set the storage's accept_html.",
    );
  const isTableByName = /^\.(csv|tsv|tab|psv)$/.test(extensionIn(name) ?? '');
  const isDocument = /(json|xml)$/.test(type) && /^\s*[{[<]/.test(start);
  if (/\/problem\+/.test(type) || (isTableByName && isDocument))
    throw refuse(
      'the server sent a JSON or XML document, such as an error, in place of the file. Check the URL and auth.',
    );

  const hasEnd =
    headers['content-length'] !== undefined || /chunked/i.test(headers['transfer-encoding'] ?? '');
  if (requireLength && !hasEnd && !hasTrailer)
    throw refuse(
      "the server marks the file's end only by closing the connection, so half a download would look whole. To take that risk, set the storage's require_length to false.",
      'READ_FAILED',
    );
}

function mediaTypeOf(headers: IncomingHttpHeaders): string {
  return (headers['content-type'] ?? '').split(';')[0].trim().toLowerCase();
}

/** Gives the name in `Content-Disposition`. Only its extension is used, so it is not decoded. */
function fileNameOf(headers: IncomingHttpHeaders): string {
  const [, inQuotes, bare] =
    /filename\*?\s*=\s*(?:"([^"]*)"|([^;]*))/i.exec(headers['content-disposition'] ?? '') ?? [];
  return (inQuotes ?? bare ?? '').trim();
}
