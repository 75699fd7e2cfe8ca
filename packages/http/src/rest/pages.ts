import { quoted, RowmillError } from '@rowmill/core';
import { counted, withCommas } from '@rowmill/core/advanced';
import type { RestSettings } from '../options.js';
import { hashOf } from '../signatures.js';
import type { Api } from './api.js';
import { textOf, valueAt } from './json-values.js';
import { onlyPage, pagesByCursor, pagesByUrl } from './linked-pages.js';
import { isNoSuchPage, pagesByNumber, pagesByOffset } from './numbered-pages.js';
import { errorIn } from './page-errors.js';
import { type Page, pagingError } from './page.js';

/** A feed of changes can hand out new cursors for ever. */
const MOST_EMPTY_PAGES = 1000;

/** Yields all of an API's pages. It fails if they would never end, or if their rows don't add up to the total. */
export async function* pagesOf(api: Api): AsyncGenerator<Page> {
  const { settings } = api;
  const isNumbered = ['offset', 'page'].includes(settings.paginate.type);
  const seen = new Map<string, number>();
  let [received, emptyInTurn] = [0, 0];
  let total: number | undefined;
  let file: string | undefined;
  try {
    for await (const page of everyPage(api)) {
      total ??= totalOf(page, settings);
      file = page.request.name;
      const error = errorIn(page, settings);
      if (error && page.items.length > 0) {
        const message = `${error}, so some of its rows or values may be missing`;
        api.context.report({ severity: 'warning', code: 'API_ERROR', file, message });
      } else if (error && received !== total) {
        const message = `${error}, and has no rows. Run again later. If that is how the API ends its pages, set total.`;
        throw new RowmillError('API_ERROR', message, { file });
      }
      emptyInTurn = page.items.length > 0 ? 0 : emptyInTurn + 1;
      if (emptyInTurn > MOST_EMPTY_PAGES)
        throw pagingError(
          page,
          `${withCommas(MOST_EMPTY_PAGES)} pages in a row were empty, and each led to another. Check paginate.`,
        );
      if (page.items.length > 0) {
        const hash = hashOf(page.items);
        // Past their end, some servers give the last page again.
        if (isNumbered && received === total && seen.get(hash) === api.number - 1) break;
        if (seen.has(hash))
          throw pagingError(
            page,
            `this page has the same rows as page ${seen.get(hash)}, so the server may be ignoring the request for the next. Check paginate.`,
          );
        seen.set(hash, api.number);
      }
      received += page.items.length;
      if (received > (total ?? Infinity)) break;
      yield page;
      api.number++;
    }
  } catch (error) {
    // Others answer with an error there, which only a total can tell from a fault.
    if (!(isNumbered && received === total && isNoSuchPage(error))) throw error;
  }
  if (total === undefined || received === total) return;
  const message = `the first page gave a total of ${withCommas(total)}, but ${counted(received, 'row')} came by this one. Check paginate, or run again if the data was changing.`;
  throw new RowmillError('ROW_COUNT_MISMATCH', message, { file });
}

function everyPage(api: Api): AsyncGenerator<Page> {
  const { paginate } = api.settings;
  const size = 'param' in paginate && paginate.size_param ? { [paginate.size_param]: paginate.size } : {};
  switch (paginate.type) {
    case 'none':
      return onlyPage(api);
    case 'link_header':
      return pagesByUrl(api);
    case 'next_url':
      return pagesByUrl(api, paginate.from);
    case 'cursor':
      return pagesByCursor(api, paginate, size);
    case 'offset':
      return pagesByOffset(api, paginate.param, size);
    case 'page':
      return pagesByNumber(api, paginate.param, size, paginate.start);
  }
}

function totalOf(page: Page, { total, total_header: header }: RestSettings): number | undefined {
  const where = total ?? header;
  if (where === undefined) return undefined;
  const text = textOf(total ? valueAt(page.document, total) : page.headers[where.toLowerCase()]) ?? '';
  if (/^\d+(\.0+)?$/.test(text)) return Number(text);
  throw pagingError(
    page,
    `this page has no count at ${quoted(where)}. Check ${total ? 'total' : 'total_header'}.`,
  );
}
