import { DataType, type Field } from 'apache-arrow';
import { quoted, type Rejection } from '@rowmill/core';
import { counted } from '@rowmill/core/advanced';
import { isNumeric, nameOfType } from '../arrow/type-names.js';
import type { ColumnEvidence, Sighting } from '../infer/evidence.js';
import {
  type Amounts,
  amountsOf,
  type Remark,
  REMARK_SHIFT,
  REMARKS,
  unitOf,
  withoutRemark,
} from './amounts.js';
import { type DecodedGrid, LoadedText } from './loaded-text.js';
import { wordsForDoubt, wordsForType } from './screen-words.js';
import { spellingOf, twoReadings } from './spelling.js';
import { cellText, type CellRules, type TextGrid } from './text-grid.js';

const SHORTENED = /^\d([.,]\d{1,10})?e\+?(1[1-9]|[23]\d)$/i;
const LOST_DIGITS = {
  problem: 'A spreadsheet has shortened this number, and its last digits are lost',
  hint: 'Format the column as text, and enter the whole number again.',
};

/** A cell that could not be converted. It has the row's index and the problem, ready for `context.reject`. */
export interface CellFailure {
  readonly index: number;
  readonly problem: Rejection;
}

/**
 * Examines every cell of a grid, and returns each column's evidence for type inference. `placeOf` is asked
 * for the place of the first cell of each kind.
 */
export function gatherEvidence(
  grid: TextGrid,
  rules: CellRules,
  placeOf: (index: number) => Sighting['first'],
): ColumnEvidence[] {
  const text = new LoadedText(grid, rules);
  return Array.from({ length: grid.width }, (_, column) => text.evidence(column, placeOf));
}

/**
 * Converts each column of a grid to its field's type. A cell that can't be converted exactly is null, and is
 * listed in `failed`, which `failuresIn` turns into messages.
 */
export function decodeGrid(
  grid: TextGrid,
  fields: readonly Field<DataType>[],
  rules: CellRules,
): DecodedGrid {
  return new LoadedText(grid, rules).decodeAll(fields);
}

/**
 * Yields a failure with a message for each cell that `decodeGrid` could not convert. This is a separate step,
 * so that a result which is thrown away costs little.
 */
export function* failuresIn(
  grid: TextGrid,
  fields: readonly Field<DataType>[],
  failed: Uint32Array,
  { isPlain }: CellRules = {},
): Generator<CellFailure> {
  for (let at = 0; at < failed.length; at += 2) {
    const [index, column] = [failed[at], withoutRemark(failed[at + 1])];
    const remark = REMARKS[failed[at + 1] >> REMARK_SHIFT];
    yield {
      index,
      problem: problemWithCell(cellText(grid, index, column) ?? '', fields[column], remark, isPlain),
    };
  }
}

/** Describes a cell that `LoadedText.decode` has listed. */
export function problemWithCell(
  value: string,
  field: Field<DataType>,
  remark: Remark,
  isPlain = false,
): Rejection {
  if (remark === 'failed') return conversionFailed(value, field, isPlain);
  const { name: column, type } = field;
  if (remark === 'rounded') {
    const to =
      DataType.isDecimal(type) && type.scale > 0 ? counted(type.scale, 'decimal place') : 'a whole number';
    const message = `${quoted(value)} was rounded to ${to}`;
    return {
      severity: 'info',
      code: 'VALUE_ROUNDED',
      column,
      message,
      value,
      problem: `This was rounded to ${to}`,
    };
  }
  const currency = amountsOf(field)?.currency ?? '';
  return {
    ...{ severity: 'critical', code: 'AMBIGUOUS_VALUE', column, value },
    message: `${quoted(value)} is in another currency than the column's ${currency}. Give each currency a column or a file of its own, or declare the column as string.`,
    problem: `This is in another currency than the column's ${currency}`,
    hint: 'Use one currency, written in one way, throughout the column.',
  };
}

/** Returns the currency of the first cell of a grid's one column that has any. */
export function firstCurrencyIn(grid: TextGrid): string | undefined {
  const sample = gatherEvidence(grid, {}, (index) => ({ row: index + 1 }))[0].kinds.currency?.sample;
  return sample && unitOf(sample);
}

/**
 * Returns the rejection for text that could not be converted to a field's type. A value with two readings is
 * critical, because the rows that did convert may have been read the wrong way.
 */
export function conversionFailed(value: string, field: Field<DataType>, isPlain = false): Rejection {
  const { name: column, type } = field;
  const amounts = amountsOf(field);
  const doubt = isPlain ? undefined : doubtAbout(amounts ? bareNumber(value, amounts) : value, field);
  if (doubt)
    return {
      ...{ severity: 'critical', code: 'AMBIGUOUS_VALUE', column, value },
      message: `${quoted(value)} ${doubt}`,
      ...wordsForDoubt(isNumeric(type) ? 'number' : 'date'),
    };
  const name = nameOfType(type);
  const isShortened = isNumeric(type) && SHORTENED.test(value);
  const cause = isShortened
    ? '. A spreadsheet shortens a long id like this, and loses its last digits.'
    : amounts?.isPercent
      ? ' in the format percent, such as 15%'
      : '';
  const message = `${quoted(value)} is not ${/^[aeio]/.test(name) ? 'an' : 'a'} ${name}${cause}`;
  const { problem, hint } = isShortened ? LOST_DIGITS : wordsForType(type, amounts?.isPercent);
  return { code: 'CONVERSION_FAILED', column, message, value, problem, hint };
}

/** Takes the brackets and the column's own unit off a value. */
function bareNumber(value: string, { currency = '', isPercent }: Amounts): string {
  return value.replace(isPercent ? '%' : currency, '').replace(/[()\s]/g, '');
}

function doubtAbout(value: string, field: Field<DataType>): string | undefined {
  const { type } = field;
  const { decimalMark, isSure, dateOrder } = spellingOf(field);
  if (DataType.isDate(type) || DataType.isTimestamp(type))
    return dateOrder ? undefined : twoReadings(value, 'date');
  return isNumeric(type) && !isSure && !value.includes(decimalMark)
    ? twoReadings(value, 'number')
    : undefined;
}
