import { DataType } from 'apache-arrow';
import type { KeyTexts } from '../contract/reading.js';

/** The session's zone is UTC while it reads. This is the one that the server, the database or the role has set. */
const OWN_ZONE = "(select reset_val from pg_settings where name = 'TimeZone')";

export const keys: KeyTexts = {
  text: ({ sql }) => `${sql}::text`,
  // The server reads a parameter as the type that it is compared with.
  value: (text, _, bind) => bind(text),
  less(value, { isTime, amount }, { type }) {
    if (!isTime) return `${value}::${DataType.isFloat(type) ? 'float8' : 'numeric'} - ${amount}`;
    return `${value}::${DataType.isTimestamp(type) && type.timezone ? 'timestamptz' : 'timestamp'} - interval '${amount} seconds'`;
  },
  clock({ type }) {
    if (!DataType.isTimestamp(type) && !DataType.isDate(type)) return undefined;
    const now =
      DataType.isTimestamp(type) && type.timezone
        ? 'statement_timestamp()'
        : `least(statement_timestamp() at time zone 'UTC', statement_timestamp() at time zone ${OWN_ZONE})`;
    return (value, seconds) => `${value()} > ${now} + interval '${seconds.toFixed(6)} seconds'`;
  },
};
