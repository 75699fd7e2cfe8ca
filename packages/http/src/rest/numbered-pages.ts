// The ways of paging in which the client counts. Only an empty page ends them, since a server may give fewer rows than it
// was asked for.
import { isFailure, RowmillError } from '@rowmill/core';
import { HttpError } from '../client/errors.js';
import type { Api, Params } from './api.js';
import { type Page, pagingError } from './page.js';

/** Whether the server says that there is no such page, rather than that it can't answer now. */
export function isNoSuchPage(error: unknown): boolean {
  return error instanceof HttpError && [400, 404, 416, 422].includes(error.details.status ?? 0);
}

export async function* pagesByOffset(api: Api, param: string, size: Params): AsyncGenerator<Page> {
  for (let offset = 0; ;) {
    const page = await api.get({ ...size, [param]: offset });
    yield page;
    if (page.items.length === 0) return;
    offset += page.items.length;
  }
}

export async function* pagesByNumber(
  api: Api,
  param: string,
  size: Params,
  start?: number,
): AsyncGenerator<Page> {
  const get = (number: number) => api.get({ ...size, [param]: number });
  const zeroth = start === undefined ? await get(0).catch(unlessNoSuchPage) : undefined;
  if (zeroth?.items.length) yield zeroth;
  for (let number = start ?? 1; ; number++) {
    const page = await get(number);
    if (number === 1 && zeroth?.items.length && repeats(zeroth, page)) continue;
    yield page;
    if (page.items.length === 0) return;
  }
}

/** Any other failure of page 0 may be that of a real first page, which must not be skipped. */
function unlessNoSuchPage(error: unknown): undefined {
  if (isNoSuchPage(error)) return undefined;
  const isAnswer = error instanceof HttpError ? (error.details.status ?? 0) >= 500 : isFailure(error);
  if (!isAnswer || !isFailure(error) || error.code === 'CANCELLED') throw error;
  const message = `${error.message} This was the page numbered 0. If they count from 1, set start: 1 in paginate.`;
  throw new RowmillError(error.code, message, { file: error.file });
}

/** Whether the server gave its first page for both 0 and 1, as many do that count from 1. */
function repeats(zeroth: Page, first: Page): boolean {
  const [before, after] = [zeroth, first].map(({ items }) => items.map((item) => JSON.stringify(item)));
  if (before.join() === after.join()) return true;
  const known = new Set(before);
  if (after.every((item) => !known.has(item))) return false;
  throw pagingError(
    first,
    "the pages numbered 0 and 1 share some of their rows, so it isn't clear which is the first. Set start in paginate.",
  );
}
