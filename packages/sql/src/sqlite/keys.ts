import { DataType, Float64 } from 'apache-arrow';
import type { KeyTexts } from '../dialect.js';

/** Any column can hold any kind of value, so a key's text is its SQL literal, which shows the kind. */
export const keys: KeyTexts = {
  text: ({ sql }) => `quote(${sql})`,
  value(text, _, bind) {
    if (text.startsWith("'")) return bind(text.slice(1, -1).replaceAll("''", "'"));
    if (text.startsWith('X')) return `unhex(${bind(text.slice(2, -1))})`;
    return bind(/^-?\d+$/.test(text) ? BigInt(text) : Number(text));
  },
  // Times are text in several spellings, which don't sort together. These seconds keep milliseconds, and round in order.
  cursor: (column, lookback) =>
    lookback?.isTime || DataType.isTimestamp(column.type) || DataType.isDate(column.type)
      ? { sql: `unixepoch(${column.sql}, 'auto', 'subsec')`, type: new Float64() }
      : column,
  less: (value, { amount }) => `${value} - ${amount}`,
};
