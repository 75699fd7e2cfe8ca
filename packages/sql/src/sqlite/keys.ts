import { DataType, Float64 } from 'apache-arrow';
import type { KeyColumn, KeyTexts, Lookback } from '../contract/reading.js';

const STARTS_WITH_DATE = "glob '[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]*'";

function holdsTimes({ type }: KeyColumn, lookback?: Lookback): boolean {
  return lookback?.isTime === true || DataType.isTimestamp(type) || DataType.isDate(type);
}

/** Any column can hold any kind of value, so a key's text is its SQL literal, which shows the kind. */
export const keys: KeyTexts = {
  text: ({ sql }) => `quote(${sql})`,
  value(text, _, bind) {
    if (text.startsWith("'")) return bind(text.slice(1, -1).replaceAll("''", "'"));
    if (text.startsWith('X')) return `unhex(${bind(text.slice(2, -1))})`;
    return bind(/^-?\d+$/.test(text) ? BigInt(text) : Number(text));
  },
  // Times are text in several spellings, which don't sort together, so they are compared as seconds, to the millisecond.
  cursor: (column, lookback) =>
    holdsTimes(column, lookback)
      ? { sql: `unixepoch(${column.sql}, 'auto', 'subsec')`, type: new Float64() }
      : column,
  less: (value, { amount }) => `${value} - ${amount}`,
  clock(column, lookback) {
    const { type } = column;
    const now =
      DataType.isTimestamp(type) && type.timezone
        ? "unixepoch('now', 'subsec')"
        : "min(unixepoch('now', 'subsec'), unixepoch('now', 'localtime', 'subsec'))";
    if (holdsTimes(column, lookback))
      return (value, seconds) => `${value()} > ${now} + ${seconds.toFixed(3)}`;
    if (!DataType.isUtf8(type)) return undefined;
    // Most SQLite files keep their times in TEXT columns, so a text that starts with a date counts as a time.
    return (value, seconds) =>
      `${value()} ${STARTS_WITH_DATE} and ifnull(unixepoch(${value()}, 'subsec') > ${now} + ${seconds.toFixed(3)}, 0)`;
  },
};
