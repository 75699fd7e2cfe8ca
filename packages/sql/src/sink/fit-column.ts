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
import {
  byteValuesOf,
  convertColumn,
  exactNumber,
  integersOf,
  isBinary,
  isRoundedAsFloat,
  nullCountOf,
  scaledFloor,
  shortestSingle,
  textColumnOf,
  textsOf,
  toText,
  validityOf,
} from '@rowmill/columns';
import { quoted } from '@rowmill/core';
import { decimalTypeOf } from '../arrow-types.js';
import type { Capacity, TableColumn, Values } from '../dialect.js';
import { arrayLiterals } from './array-literals.js';
import { inTimeZone } from './time-zone.js';

export interface FitRules {
  readonly isKey: boolean;
  /** The rows came from text, where `NA` is null in a column that isn't text. */
  readonly isFromText: boolean;
  readonly timeZone?: string;
}

/** Tells whether a row's value would be stored as it is. */
type Check = (row: number) => boolean;

/** Converts values to what their column holds, by Rowmill's own rules. The server would round, cut or clamp. */
export function fitColumn(
  given: Values,
  column: TableColumn,
  rules: FitRules,
  refuse: (row: number, message: string) => void,
): Values {
  const { capacity } = column;
  let shown: (string | null)[] | undefined;
  const refuseValue = (row: number, advice = '') => {
    shown ??= textsOf(toText(given.field, given.data));
    refuse(
      row,
      `${quoted(shown[row] ?? '')} doesn't fit the column's type, ${column.type}, exactly${advice}`,
    );
  };

  const ready = readyFor(given, capacity, rules, refuseValue);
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
  const fits = checkFor(capacity, fitted);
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

function arrowTypeFor(capacity: Capacity, given: DataType): DataType {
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

/** What the Arrow type alone doesn't rule out. */
function checkFor(capacity: Capacity, { field, data }: Values): Check | undefined {
  const eachText = (passes: (text: string) => boolean): Check => {
    const texts = textsOf(toText(field, data));
    return (row) => passes(texts[row] ?? '');
  };
  switch (capacity.kind) {
    case 'integer': {
      if (capacity.least === -(2n ** 63n)) return undefined;
      const valueAt = integersOf(data);
      const [least, most] = [capacity.least, capacity.most].map((bound) =>
        Number.isSafeInteger(Number(bound)) ? Number(bound) : bound,
      );
      return (row) => valueAt(row) >= least && valueAt(row) <= most;
    }
    case 'float': {
      const values = data.values as Float64Array;
      const isSingle = (value: number) =>
        !Number.isFinite(value) ||
        Math.fround(value) === value ||
        shortestSingle(Math.fround(value)) === value;
      return capacity.bits === 32 ? (row) => isSingle(values[row]) : undefined;
    }
    case 'decimal':
      return DataType.isDecimal(field.type) && !capacity.viaFloat
        ? undefined
        : eachText((text) => fitsDecimal(text, capacity));
    case 'time':
    case 'timestamp':
    case 'timestamptz': {
      const perTick = 10 ** (3 * (field.type as Timestamp).unit - capacity.places);
      const ticksAt = integersOf(data);
      return perTick > 1 ? (row) => BigInt(ticksAt(row)) % BigInt(perTick) === 0n : undefined;
    }
    case 'text': {
      const checks = [
        capacity.characters === undefined ? undefined : atMost(capacity.characters, data),
        capacity.keeps && eachText(capacity.keeps),
      ];
      return checks.some(Boolean) ? (row) => checks.every((check) => check?.(row) ?? true) : undefined;
    }
    case 'binary': {
      const { offsets } = byteValuesOf(data);
      return capacity.bytes === undefined
        ? undefined
        : (row) => offsets[row + 1] - offsets[row] === capacity.bytes;
    }
    case 'other': {
      if (capacity.places === undefined) return undefined;
      const tooFine = new RegExp(`\\.\\d{${capacity.places}}\\d*[1-9]`);
      return eachText((text) => !tooFine.test(text));
    }
    default:
      return undefined;
  }
}

function fitsDecimal(
  text: string,
  { precision, scale = 0, viaFloat }: Capacity & { kind: 'decimal' },
): boolean {
  const exact = exactNumber(text);
  if (!exact) return precision === undefined && /^(NaN|-?inf(inity)?)$/i.test(text);
  const whole = scaledFloor(exact, 0);
  const isInt64 = whole.isExact && BigInt.asIntN(64, whole.floor) === whole.floor;
  if (viaFloat && !isInt64 && isRoundedAsFloat(text)) return false;
  const { floor, isExact } = scaledFloor(exact, scale);
  return precision === undefined || (isExact && String(floor).replace('-', '').length <= precision);
}

/** Servers cut spaces off the end of a value that is too long, without a word. */
function atMost(characters: number, text: Data): Check {
  const { bytes, offsets } = byteValuesOf(text);
  return (row) => {
    let count = offsets[row + 1] - offsets[row];
    for (let at = offsets[row]; count > characters && at < offsets[row + 1]; at++)
      if (bytes[at] >> 6 === 2) count--;
    return count <= characters;
  };
}
