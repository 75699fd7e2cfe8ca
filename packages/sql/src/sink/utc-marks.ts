import { type DataType, Utf8 } from 'apache-arrow';
import { textColumnOf, textsOf, toText } from '@rowmill/columns';
import type { Values } from '../contract/loading.js';

const UTC_MARK = /(?=[ Z+-])(?<=:\d\d(\.\d+)?) ?(Z|[+-]00(:?00)?)$/;

/** Fits times without their mark of UTC, and gives them back as SQLite's text with a `Z` where one had it. */
export function keepingUtcMarks({ field, data }: Values, fit: (local: Values) => Values): Values {
  const texts = textsOf(toText(field, data));
  const asText = field.clone<DataType>({ type: new Utf8() });
  const local = fit({
    field: asText,
    data: textColumnOf(texts.map((text) => text && text.replace(UTC_MARK, ''))),
  });
  const marked = textsOf(toText(local.field, local.data)).map(
    (text, row) => text && text.replace('T', ' ') + (UTC_MARK.test(texts[row] ?? '') ? 'Z' : ''),
  );
  return { field: asText, data: textColumnOf(marked) };
}
