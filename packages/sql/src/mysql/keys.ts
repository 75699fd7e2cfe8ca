import { DataType } from 'apache-arrow';
import type { KeyTexts } from '../contract/reading.js';

export const keys: KeyTexts = {
  text: ({ sql, type }) => (DataType.isBinary(type) ? `hex(${sql})` : `cast(${sql} as char)`),
  value(text, { type }, bind) {
    if (DataType.isBinary(type)) return `unhex(${bind(text)})`;
    // A number and a string are compared as floats.
    if (DataType.isDecimal(type)) return `cast(${bind(text)} as decimal(65, ${type.scale}))`;
    return DataType.isInt(type)
      ? `cast(${bind(text)} as ${text.startsWith('-') ? 'signed' : 'unsigned'})`
      : bind(text);
  },
  less: (value, { isTime, amount }) =>
    isTime ? `cast(${value} as datetime(6)) - interval ${amount} second` : `${value} - ${amount}`,
  clock({ type }, lookback) {
    if (!DataType.isTimestamp(type) && !DataType.isDate(type) && !lookback?.isTime) return undefined;
    const now =
      DataType.isTimestamp(type) && type.timezone
        ? 'utc_timestamp(6)'
        : "least(utc_timestamp(6), coalesce(convert_tz(utc_timestamp(6), '+00:00', @@global.time_zone), utc_timestamp(6)))";
    return (value, seconds) => `${value()} > ${now} + interval ${Math.round(seconds * 1e6)} microsecond`;
  },
};
