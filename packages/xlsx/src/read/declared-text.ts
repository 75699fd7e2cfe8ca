import { DataType } from 'apache-arrow';
import { type Cell, type DateSystem, numberCell } from './cell-values.js';

/** Excel shows this many significant digits of a number, and keeps this many of one that is typed. */
const EXCEL_DIGITS = 15;

/** Returns the kinds of cell for which `textFor` may give other text than their own. */
export function kindsConvertedFor(type: DataType): Cell['kind'][] {
  if (DataType.isUtf8(type)) return [];
  if (DataType.isDate(type)) return ['code', 'number', 'moment'];
  const changesNumbers = DataType.isDecimal(type) || DataType.isTime(type) || DataType.isTimestamp(type);
  return changesNumbers ? ['code', 'number'] : ['code'];
}

/** Returns the text from which a cell is converted to a declared type. */
export function textFor(type: DataType, cell: Cell, dateSystem: DateSystem): string {
  if (DataType.isUtf8(type)) return cell.text;
  if (cell.kind === 'moment') return DataType.isDate(type) ? cell.text.replace(/T00:00:00$/, '') : cell.text;
  if (cell.kind !== 'number' && cell.kind !== 'code') return cell.text;

  const number = cell.digits ?? cell.text;
  if (DataType.isDecimal(type))
    return /[.e]/.test(number) ? Number(number).toPrecision(EXCEL_DIGITS) : number;
  const isTime = DataType.isTime(type);
  if (!isTime && !DataType.isDate(type) && !DataType.isTimestamp(type)) return number;
  // A code such as 01022025 is no serial number, and Excel has no date for a negative one.
  if (cell.kind === 'code' || number.startsWith('-')) return cell.text;
  return numberCell(number, { shown: isTime ? 'time' : 'date' }, dateSystem).text;
}
