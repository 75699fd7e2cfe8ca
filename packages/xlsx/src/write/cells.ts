import { type Data, DataType, type Field } from 'apache-arrow';
import { textsOf, toText } from '@rowmill/columns';
import { WriterError } from '@rowmill/core';
import { withCommas } from '@rowmill/core/advanced';

export type CellValue = string | number | boolean | null;

/**
 * A cell kind says how a column's values become cells. A value for which `typed` returns undefined is written
 * as text.
 */
interface CellKind {
  readonly numberFormat?: string;
  readonly typed?: (text: string) => number | boolean | undefined;
}

const LONGEST_TEXT = 32_767;
const EXCEL_DIGITS = 15;
const SMALLEST_NUMBER = 2.2251e-308;
const DAY = 86_400_000;
const EPOCH = Date.UTC(1899, 11, 30);
/** Excel and LibreOffice disagree about the days before this one. */
const FIRST_DAY = '1900-03-01';

export function cellKindOf(given: DataType): CellKind {
  const type = DataType.isDictionary(given) ? (given.dictionary as DataType) : given;
  if (DataType.isBool(type)) return { typed: (text) => text === 'true' };
  if (DataType.isInt(type)) return { numberFormat: '0', typed: exactNumber };
  if (DataType.isDecimal(type))
    return {
      numberFormat: type.scale > 0 ? `0.${'0'.repeat(Math.min(type.scale, 30))}` : '0',
      typed: exactNumber,
    };
  if (DataType.isFloat(type)) return { typed: finiteFloat };
  if (DataType.isDate(type)) return { numberFormat: 'yyyy-mm-dd', typed: serialOf };
  if (DataType.isTimestamp(type) && !type.timezone)
    return { numberFormat: 'yyyy-mm-dd hh:mm:ss', typed: serialOf };
  return DataType.isTime(type) ? { numberFormat: 'hh:mm:ss', typed: partOfDay } : {};
}

export function cellsOf(field: Field<DataType>, data: Data): CellValue[] {
  const { typed } = cellKindOf(field.type);
  return textsOf(toText(field, data)).map((text) =>
    text === null ? null : (typed?.(text) ?? textCell(text, field.name)),
  );
}

/** Returns a text as a cell's value, and fails if it is too long for one. */
export function textCell(text: string, column: string): string {
  if (text.length > LONGEST_TEXT) {
    const message = `a value is longer than the ${withCommas(LONGEST_TEXT)} characters that a cell in Excel holds`;
    throw new WriterError('LIMIT_EXCEEDED', message, { column });
  }
  return text;
}

function exactNumber(text: string): number | undefined {
  const digits = text.replace(/(\.\d*?)0+$/, '$1').replace(/^[-0.]+|\./g, '');
  return digits.length <= EXCEL_DIGITS ? Number(text) : undefined;
}

function finiteFloat(text: string): number | undefined {
  const value = Number(text);
  return Number.isFinite(value) && (value === 0 || Math.abs(value) >= SMALLEST_NUMBER) ? value : undefined;
}

/**
 * Returns a time as a fraction of a day, or undefined if it is finer than the milliseconds that a cell holds.
 */
function partOfDay(text: string): number | undefined {
  return /^([01]\d|2[0-3]):\d\d:\d\d(\.\d{1,3})?$/.test(text)
    ? Date.parse(`1970-01-01T${text}Z`) / DAY
    : undefined;
}

function serialOf(text: string): number | undefined {
  if (!/^\d{4}-\d\d-\d\d(T[\d:]{8}(\.\d{1,3})?)?$/.test(text) || text < FIRST_DAY) return undefined;
  return (Date.parse(text.includes('T') ? `${text}Z` : text) - EPOCH) / DAY;
}
