import type { DataType, Field } from 'apache-arrow';
import type { Capacity } from '../contract/catalog.js';
import { integerCapacity, kindOf } from '../sink/column-kinds.js';

// SQLite stores by a column's affinity, which it takes from parts of the declared type's name. A decimal
// would become a float unless that name has TEXT in it, hence DECIMAL_TEXT.

const NUMBER = /^\s*[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?\s*$/i;

/** Whether a column with numeric affinity gives this text back as it was. */
function survivesAffinity(text: string): boolean {
  if (!NUMBER.test(text)) return true;
  if (/^-?\d+$/.test(text)) return String(BigInt.asIntN(64, BigInt(text))) === text;
  // SQLite prints 15 digits of a float.
  return String(Number(text)) === text && !text.includes('e') && text.replace(/^[-0.]+|\./g, '').length <= 15;
}

export function capacityOf(declared: string, isStrict = false): Capacity {
  const type = declared.toUpperCase();
  const [first, second = 0] = (/\(\s*(\d+)\s*(?:,\s*(\d+)\s*)?\)/.exec(type) ?? [])
    .slice(1)
    .map((digits) => digits && Number(digits)) as (number | undefined)[];
  if (type.startsWith('DECIMAL_TEXT')) return { kind: 'decimal', precision: first, scale: second };
  if (type.includes('INT')) return integerCapacity(64);
  if (/CHAR|CLOB|TEXT/.test(type)) return { kind: 'text' };
  if (type.includes('BLOB')) return { kind: 'binary' };
  if (/REAL|FLOA|DOUB/.test(type)) return { kind: 'float', bits: 64 };
  if (/^BOOL/.test(type)) return { kind: 'boolean' };
  if (/^(DECIMAL|NUMERIC)/.test(type))
    return { kind: 'decimal', precision: first, scale: second, viaFloat: true };
  const places = first === 9 ? 9 : 6;
  if (/^TIMESTAMP(TZ| WITH TIME ZONE)/.test(type)) return { kind: 'timestamptz', places };
  if (/^(TIMESTAMP|DATETIME)/.test(type)) return { kind: 'timestamp', places, takesUtc: true };
  if (/^TIME\b/.test(type)) return { kind: 'time', places };
  if (type === 'DATE') return { kind: 'date' };
  if (type === '' || (type === 'ANY' && isStrict)) return { kind: 'any' };
  // Any other name has numeric affinity. Where the name says that it is for numbers, `1.50` and `1.5` are one value.
  return {
    kind: 'other',
    keeps: survivesAffinity,
    hasNumericAffinity: true,
    isForNumbers: /^(NUM|DEC|\w*MONEY|CURRENCY)/.test(type),
  };
}

export function typeFor(field: Field<DataType>): string {
  const held = kindOf(field);
  switch (held.kind) {
    case 'decimal':
      return `DECIMAL_TEXT(${held.precision},${held.scale})`;
    case 'time':
    case 'timestamp':
    case 'timestamptz':
      return held.kind.toUpperCase() + (held.hasNanoseconds ? '(9)' : '');
    default:
      return (
        { boolean: 'BOOLEAN', integer: 'INTEGER', float: 'REAL', date: 'DATE', binary: 'BLOB' }[
          held.kind as string
        ] ?? 'TEXT'
      );
  }
}
