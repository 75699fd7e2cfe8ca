import {
  Binary,
  Bool,
  type Data,
  DataType,
  DateDay,
  Decimal,
  Field,
  Float64,
  Int64,
  TimeNanosecond,
  Timestamp,
  TimeUnit,
  Utf8,
} from 'apache-arrow';
import { textColumnOf, textsOf, toText } from '@rowmill/columns';
import {
  byteValuesOf,
  inTimeZone,
  isBinary,
  isText,
  nullCountOf,
  validityOf,
} from '@rowmill/columns/internal';
import { convertColumn } from '@rowmill/columns/text';
import { quoted } from '@rowmill/core';
import { decimalTypeOf } from '../arrow-types.js';
import type { Capacity, TableColumn } from '../contract/catalog.js';
import type { Values } from '../contract/loading.js';
import { arrayLiterals } from './array-literals.js';
import { betweenBitsAndNumbers } from './bit-strings.js';
import { checkFor } from './capacity-checks.js';
import { kindOf } from './column-kinds.js';
import { keepingUtcMarks } from './utc-marks.js';
import { canWiden, widenedFor } from './wider-capacity.js';

export interface FitRules {
  readonly isKey: boolean;
  /** The rows came from text, where `NA` is null in a column that isn't text. */
  readonly isFromText: boolean;
  readonly timeZone?: string;
  readonly refusesNul?: boolean;
}

/** Text that a reader keeps as text, because a number would lose its first character. */
export const CODE_LIKE = /^\s*(\+|-?0\d)/;
const DECLARE = 'If it is a number, declare its type under columns. If not, make the column text.';
export const WIDEN = '. To have the column widened, set widen_columns: true.';
const AS_BYTES =
  'If it is base64, declare it binary under columns. If not, cast it in a query, or make the column text.';

/** Whether a column gets a typed value as the text that its file had. */
export function wantsOwnSpelling(capacity: Capacity, { type }: Field<DataType>): boolean {
  if (capacity.kind === 'other') return capacity.hasNumericAffinity === true && !capacity.isForNumbers;
  if (capacity.kind === 'timestamp') return capacity.takesUtc === true && isInstant(type);
  return capacity.kind === 'text';
}

function isInstant(type: DataType): boolean {
  return DataType.isTimestamp(type) && Boolean(type.timezone);
}

/** Converts values to what their column holds, by Rowmill's own rules. The server would round, cut or clamp. */
export function fitColumn(
  given: Values,
  column: TableColumn,
  rules: FitRules,
  refuse: (row: number, message: string, hasRemedy?: boolean) => void,
): Values {
  const { capacity } = column;
  const mayBeUtc = isText(given.field.type) || isInstant(given.field.type);
  if (capacity.kind === 'timestamp' && capacity.takesUtc && mayBeUtc && !rules.timeZone)
    return keepingUtcMarks(given, (local) =>
      fitColumn(local, { ...column, capacity: { ...capacity, takesUtc: false } }, rules, refuse),
    );

  let shown: (string | null)[] | undefined;
  const refuseValue = (row: number, advice = '') => {
    shown ??= textsOf(toText(given.field, given.data));
    const text = shown[row] ?? '';
    const isNarrow = advice === '' && canWiden(column) && widenedFor(capacity, text) !== undefined;
    const message = `${quoted(text)} doesn't fit the column's type, ${column.type}, exactly`;
    refuse(row, message + (isNarrow ? WIDEN : advice), isNarrow);
  };

  const numbers = betweenBitsAndNumbers(given, column, rules.isFromText, refuseValue);
  const ready = readyFor(numbers, capacity, rules, refuseValue);
  // Base64 is how a text file holds bytes. A source that has a binary type of its own means text as text.
  if (
    capacity.kind === 'binary' &&
    !rules.isFromText &&
    !['binary', 'uuid'].includes(kindOf(given.field).kind)
  ) {
    for (const [row, text] of textsOf(toText(given.field, given.data)).entries())
      if (text) refuseValue(row, `: it is not bytes. ${AS_BYTES}`);
  }
  if (['integer', 'decimal', 'float'].includes(capacity.kind) && isText(given.field.type)) {
    for (const [row, text] of textsOf(toText(numbers.field, numbers.data)).entries())
      if (text !== null && CODE_LIKE.test(text))
        refuseValue(row, `: a number has no leading zero or +. ${DECLARE}`);
  }
  const type = arrowTypeFor(capacity, ready.field.type);
  const { data, failures } = convertColumn(
    ready.field,
    ready.data,
    type,
    rules.isFromText ? {} : { nullValues: [] },
  );
  const isMoment = capacity.kind === 'timestamp' || capacity.kind === 'timestamptz';
  const advice =
    isMoment && !rules.timeZone ? '. Between times with and without an offset, set time_zone.' : '';
  for (const { index } of failures) refuseValue(index, advice);

  const fitted = { field: new Field(column.name, type, true), data };
  const fits = checkFor(capacity, fitted, given.field.type);
  if (rules.refusesNul && DataType.isUtf8(type))
    for (const row of rowsWithNul(data))
      refuse(row, `the value has a NUL character, which the type ${column.type} can't hold`);
  const mustHaveValue = (column.refusesNull || rules.isKey) && nullCountOf(data) > 0;
  const isValid = validityOf(data);
  for (let row = 0; (fits || mustHaveValue) && row < data.length; row++) {
    if (isValid(row)) {
      if (fits && !fits(row)) refuseValue(row);
    } else if (mustHaveValue)
      refuse(row, rules.isKey ? 'a key needs a value' : 'the column needs a value: it is NOT NULL');
  }
  return fitted;
}

function* rowsWithNul(text: Data): Generator<number> {
  const { bytes, offsets } = byteValuesOf(text);
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, offsets[text.length]);
  const isValid = validityOf(text);
  for (let row = 0, at; (at = buffer.indexOf(0, offsets[row])) >= 0; row++) {
    while (offsets[row + 1] <= at) row++;
    if (isValid(row)) yield row;
  }
}

/** The few conversions that are more than reading a value's text as another type. */
function readyFor(
  given: Values,
  capacity: Capacity,
  { timeZone }: FitRules,
  refuse: (row: number, advice: string) => void,
): Values {
  const { field, data } = given;
  const asText = (texts: (string | null)[]) => ({
    field: field.clone<DataType>({ type: new Utf8() }),
    data: textColumnOf(texts),
  });
  const texts = () => textsOf(toText(field, data));
  if (capacity.kind === 'other' && capacity.isArray) return arrayLiterals(given);
  if (capacity.kind === 'date' && !DataType.isDate(field.type)) {
    return asText(texts().map((text) => text && text.replace(/[T ]00:00(:00(\.0+)?)?$/, '')));
  }
  if (capacity.kind !== 'timestamp' && capacity.kind !== 'timestamptz') return given;
  const wantsOffset = capacity.kind === 'timestamptz';
  if (!timeZone || (DataType.isTimestamp(field.type) && Boolean(field.type.timezone) === wantsOffset))
    return given;
  const moved = texts().map((text, row) => {
    const result = text && inTimeZone(text, timeZone, wantsOffset);
    if (result === undefined) refuse(row, `: clocks in ${timeZone} skip or repeat that time`);
    return result ?? null;
  });
  return asText(moved);
}

export function arrowTypeFor(capacity: Capacity, given: DataType): DataType {
  switch (capacity.kind) {
    case 'boolean':
      return new Bool();
    case 'date':
      return new DateDay();
    case 'binary':
      return new Binary();
    case 'float':
      return new Float64();
    case 'time':
      return new TimeNanosecond();
    case 'integer':
      return capacity.most < 2n ** 63n ? new Int64() : new Decimal(0, 20);
    case 'decimal':
      return decimalTypeOf(capacity) ?? new Utf8();
    case 'timestamp':
    case 'timestamptz':
      return new Timestamp(
        capacity.places > 6 ? TimeUnit.NANOSECOND : TimeUnit.MICROSECOND,
        capacity.kind === 'timestamptz' ? 'UTC' : null,
      );
    case 'any':
      if (DataType.isBool(given) || (DataType.isInt(given) && (given.isSigned || given.bitWidth < 64)))
        return new Int64();
      if (DataType.isFloat(given)) return new Float64();
      return isBinary(given) ? new Binary() : new Utf8();
    default:
      return new Utf8();
  }
}
