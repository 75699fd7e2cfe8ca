// The ways of paging in which each page says where the next one is.
import { quoted } from '@rowmill/core';
import { hashOf } from '../signatures.js';
import type { Api, Params } from './api.js';
import { isObject, textOf, valueAt } from './json-values.js';
import { type Page, pagingError } from './page.js';

/** The keys by which APIs commonly lead on to a next page. */
const LEADS_ON = /^(?!.*prev)(.*next|.*continuation|(has|is)_?(more|truncated)$)/i;
const LINK = /<([^>]*)>((?:\s*;\s*(?:"[^"]*"|[^;,"])*)*)/g;

export async function* onlyPage(api: Api): AsyncGenerator<Page> {
  const page = await api.get();
  const sign = signOfMore(page);
  if (sign) warn(api, page, `paginate is none, but the page has ${sign}, so there may be more rows.`);
  yield page;
}

/** @param from The keys that lead to the next page's URL. Without them, it is in the `Link` header. */
export async function* pagesByUrl(api: Api, from?: string): AsyncGenerator<Page> {
  const seen = new Set<string>();
  for (let page = await api.get(); ;) {
    const next = from === undefined ? nextLinkOf(page) : valueAt(page.document, from);
    if (next === undefined && seen.size === 0) checkLonePage(api, page, from);
    yield page;
    if (isNothing(next)) return;
    const link = textOf(next);
    if (link === undefined || link !== next)
      throw pagingError(page, `${quoted(from ?? '')} is not a URL. Check from, or use the type cursor.`);
    assertNew(
      seen,
      URL.canParse(link, page.request.url.href) ? new URL(link, page.request.url) : link,
      page,
      'URL',
    );
    page = await api.follow(page, link);
  }
}

export async function* pagesByCursor(
  api: Api,
  { from, param, has_more: hasMore }: { from: string; param: string; has_more?: string },
  size: Params,
): AsyncGenerator<Page> {
  const seen = new Set<string>();
  for (let page = await api.get(size); ;) {
    const cursor = valueAt(page.document, from);
    const more = hasMore === undefined ? !isNothing(cursor) : truthOf(page, hasMore);
    if (cursor === undefined && hasMore === undefined && seen.size === 0) checkLonePage(api, page, from);
    yield page;
    if (!more) return;
    if (isNothing(cursor))
      throw pagingError(
        page,
        `this page says that there are more, but has no cursor at ${quoted(from)}. Check from.`,
      );
    if (textOf(cursor) === undefined && api.settings.params_in !== 'body')
      throw pagingError(
        page,
        `${quoted(from)} is neither text nor a number, so it can't go in a query. Check from.`,
      );
    assertNew(seen, cursor, page, 'cursor');
    page = await api.get({ ...size, [param]: cursor });
  }
}

function isNothing(value: unknown): boolean {
  return value === undefined || value === null || value === '' || value === false;
}

function truthOf(page: Page, path: string): boolean {
  const value = valueAt(page.document, path);
  const text = typeof value === 'boolean' ? String(value) : (textOf(value) ?? '');
  if (/^(true|1|false|0)$/.test(text)) return text === 'true' || text === '1';
  throw pagingError(page, `this page has neither true nor false at ${quoted(path)}. Check has_more.`);
}

function assertNew(seen: Set<string>, next: unknown, page: Page, what: string): void {
  const hash = hashOf(next);
  if (seen.has(hash))
    throw pagingError(
      page,
      `this page gives a ${what} that was used before, so the pages would never end. Check paginate.`,
    );
  seen.add(hash);
}

function nextLinkOf({ headers }: Page): string | undefined {
  for (const [, url, params] of String(headers.link ?? '').matchAll(LINK)) {
    const rel = [...params.matchAll(/;\s*([\w*]+)\s*=\s*(?:"([^"]*)"|([^;\s]*))/g)].find(([, name]) =>
      /^rel$/i.test(name),
    );
    if (/(^|\s)next(\s|$)/i.test(rel?.[2] ?? rel?.[3] ?? '')) return url;
  }
  return undefined;
}

/**
 * Judges a first page that lacks the very key, or header, that leads on. Many APIs leave it out of their last page, but a
 * misspelled key looks the same, and would end every run after one page.
 */
function checkLonePage(api: Api, page: Page, from?: string): void {
  if (api.settings.total ?? api.settings.total_header) return;
  const lacks = `the first page has no ${from === undefined ? 'Link to a next page' : quoted(from)}`;
  const sign = signOfMore(page);
  if (sign) throw pagingError(page, `${lacks}, but it has ${sign}. Check paginate.`);
  if (page.items.length > 0 && (from !== undefined || page.headers.link === undefined))
    warn(api, page, `${lacks}, so it is taken for the only one. If there are more, check paginate.`);
}

function signOfMore(page: Page): string | undefined {
  if (nextLinkOf(page) !== undefined) return 'a Link to a next page';
  const search = (value: unknown, path: string[]): string[] =>
    Object.entries(isObject(value) && value !== page.items[0] && path.length < 4 ? value : {}).flatMap(
      ([key, inner]) =>
        LEADS_ON.test(key.slice(0, 60)) && !isNothing(inner) && !isObject(inner) && textOf(inner) !== '0'
          ? [quoted([...path, key].join('.'))]
          : search(inner, [...path, key]),
    );
  return search(page.document, []).at(0);
}

function warn(api: Api, { request }: Page, message: string): void {
  api.context.report({ severity: 'warning', code: 'ONE_PAGE', file: request.name, message });
}
