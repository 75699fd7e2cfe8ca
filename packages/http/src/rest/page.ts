import type { IncomingHttpHeaders } from 'node:http';
import { quoted, RowmillError } from '@rowmill/core';
import type { Request } from '../client/client.js';
import type { RestSettings } from '../options.js';
import { isObject, parseExactly } from './json-values.js';

/** A response as it arrived, with the request that it finally answered. */
export interface Fetched {
  readonly request: Request;
  readonly headers: IncomingHttpHeaders;
  readonly bytes: Buffer;
  /** The milliseconds from sending the request until the headers came. */
  readonly latency: number;
}

/** A response that has been found to hold rows, or an empty list of them. */
export interface Page extends Fetched {
  /** As `parseExactly` gives it. */
  readonly document: unknown;
  /** The first list on the way to the rows. It is what the server counts, even if the rows lie deeper. */
  readonly items: readonly unknown[];
  /** Each row, with the record that encloses it. */
  readonly rows: readonly (readonly [row: unknown, parent: unknown])[];
}

export function pagingError({ request }: Pick<Fetched, 'request'>, message: string): RowmillError {
  return new RowmillError('PAGINATION_FAILED', message, { file: request.name });
}

export function pageOf(fetched: Fetched, settings: RestSettings): Page {
  const { records, paginate } = settings;
  const malformed = (message: string) =>
    new RowmillError('MALFORMED_FILE', message, { file: fetched.request.name });
  const text = fetched.bytes.toString();
  const document = parseExactly(text);
  if (document === undefined)
    throw malformed(
      /^\s*</.test(text)
        ? 'the server sent an HTML or XML page, such as a sign-in or error page. Check the URL and auth.'
        : 'the answer is not JSON, or is cut short. Check the URL.',
    );

  const keys = records?.split('.').filter(Boolean) ?? [];
  let [found, depth]: [unknown, number] = [document, 0];
  for (; depth < keys.length && isObject(found); depth++)
    found = Object.hasOwn(found, keys[depth]) ? found[keys[depth]] : undefined;
  const isAtEnd = depth === keys.length;
  const isLoneRow = isAtEnd && isObject(found) && records !== undefined && paginate.type === 'none';
  // An API that fails may send null too, so null is trusted only if the user says so, or a total will expose it.
  const isNull = isAtEnd && found === null;
  const trustsNull = settings.null_is_empty ?? (settings.total ?? settings.total_header) !== undefined;
  if (!Array.isArray(found) && !isLoneRow && !(isNull && trustsNull)) {
    if (keys.length === 0)
      throw malformed('this page is not a list of rows. Set records to the keys that lead to them.');
    const advice = isNull
      ? 'If null stands for no rows, set null_is_empty.'
      : 'Check records, and that the page is no error.';
    throw malformed(`this page has no list at ${quoted(keys.join('.'))}. ${advice}`);
  }
  const items = Array.isArray(found) ? found : isLoneRow ? [found] : [];
  return { ...fetched, document, items, rows: rowsIn(document, keys) };
}

function rowsIn(value: unknown, keys: readonly string[], parent?: unknown): Page['rows'] {
  if (keys.length === 0)
    return (Array.isArray(value) ? value : value ? [value] : []).map((row) => [row, parent]);
  if (Array.isArray(value)) return value.flatMap((item) => rowsIn(item, keys));
  return isObject(value) && Object.hasOwn(value, keys[0]) ? rowsIn(value[keys[0]], keys.slice(1), value) : [];
}
