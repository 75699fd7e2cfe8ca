// GraphQL, and many other APIs, report a failure in the body of an answer whose status is 200.
import { quoted } from '@rowmill/core';
import type { RestSettings } from '../options.js';
import { isObject, textOf } from './json-values.js';
import type { Page } from './page.js';

const NO_ERROR = /^(0|false|null|none|ok|success|)$/i;

/** Says that a page reports an error, if it does. The error's own text is left out, since it may repeat a secret. */
export function errorIn({ document }: Page, { records = '' }: RestSettings): string | undefined {
  if (!isObject(document)) return undefined;
  const key = ['errors', 'error'].find((each) => records.split('.')[0] !== each && isError(document[each]));
  return key && `this page reports an error at ${quoted(key)}`;
}

function isError(value: unknown): boolean {
  if (Array.isArray(value)) return value.length > 0;
  if (isObject(value)) return isError(value.message);
  return value === true || !NO_ERROR.test(textOf(value) ?? '');
}
