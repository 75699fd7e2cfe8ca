import { Data, DataType, DateUnit, type Field, Precision } from 'apache-arrow';
import { quoted, type Rejection } from '@rowmill/core';
import { nameOfType } from '../arrow/type-names.js';
import { buildBytes, textsOf } from './text-columns.js';
import { cellText, type NullRules, type TextGrid } from './text-grid.js';
import { loadGrid, type Storage, STORAGES, textKernel } from './text-kernel.js';

export interface DecodedGrid {
  readonly columns: Data[];
  /** The row and then the column of each cell that could not be converted, and is null instead. */
  readonly failed: Uint32Array;
}

export interface CellFailure {
  readonly index: number;
  readonly problem: Rejection;
}

/** How the kernel is to store a type. `bits` is the size of one value, or of one offset. */
interface Layout {
  readonly storage: Storage;
  readonly bits: number;
  readonly places?: number;
  readonly detail?: number;
}

const DAY_OR_MONTH_FIRST = /^(0?[1-9]|1[0-2])[/-](?!\1[/-])(0?[1-9]|1[0-2])[/-]\d{4}\b/;

/** Converts each column of text to its field's type. A value is converted exactly, or it is among the failed. */
export function decodeGrid(
  grid: TextGrid,
  fields: readonly Field<DataType>[],
  rules: NullRules,
): DecodedGrid {
  const numberOf = loadGrid(grid, rules);
  const failed: number[] = [];
  const columns = fields.map(({ type }, column) => {
    const fail = (index: number) => void failed.push(index, column);
    const data = decodeColumn(grid, numberOf(column), type, layoutOf(type, rules), fail);
    return DataType.isBinary(type) ? fromBase64(data, fail) : data;
  });
  return { columns, failed: Uint32Array.from(failed) };
}

/** Words what `decodeGrid` could not convert. It is apart, so that a result that is thrown away costs little. */
export function* failuresIn(
  grid: TextGrid,
  fields: readonly Field<DataType>[],
  failed: Uint32Array,
): Generator<CellFailure> {
  for (let at = 0; at < failed.length; at += 2) {
    const [index, column] = [failed[at], failed[at + 1]];
    const { name, type } = fields[column];
    yield { index, problem: conversionFailed(cellText(grid, index, column) ?? '', name, type) };
  }
}

export function conversionFailed(value: string, column: string, type: DataType): Rejection {
  const name = nameOfType(type);
  const isDay = DataType.isDate(type) || DataType.isTimestamp(type);
  if (isDay && DAY_OR_MONTH_FIRST.test(value)) {
    const message = `${quoted(value)} may have its day or its month first. Declare the column's format, such as dd/MM/yyyy.`;
    return { severity: 'critical', code: 'AMBIGUOUS_VALUE', column, message, value };
  }
  const advice =
    isDay && /^\d\d?[ ./-]\w+[ ./-]\d{4}/.test(value)
      ? ". If that is how they are spelled, declare the column's format."
      : '';
  return {
    code: 'CONVERSION_FAILED',
    column,
    message: `${quoted(value)} is not ${/^[aeio]/.test(name) ? 'an' : 'a'} ${name}${advice}`,
    value,
  };
}

function layoutOf(type: DataType, { emptyIsNull = false }: NullRules): Layout {
  if (DataType.isUtf8(type) || DataType.isBinary(type))
    return { storage: 'text', bits: 32, detail: Number(emptyIsNull) };
  if (DataType.isBool(type)) return { storage: 'boolean', bits: 1 };
  if (DataType.isInt(type) && type.bitWidth === 64 && type.isSigned) return { storage: 'integer', bits: 64 };
  if (DataType.isFloat(type) && type.precision === Precision.DOUBLE) return { storage: 'float', bits: 64 };
  if (DataType.isDecimal(type) && type.bitWidth === 128) {
    return { storage: 'decimal', bits: 128, places: type.scale, detail: type.precision };
  }
  if (DataType.isDate(type) && type.unit === DateUnit.DAY) return { storage: 'date', bits: 32 };
  if (DataType.isTime(type) && type.bitWidth === 64)
    return { storage: 'time', bits: 64, places: 3 * type.unit };
  if (DataType.isTimestamp(type)) {
    return { storage: 'timestamp', bits: 64, places: 3 * type.unit, detail: Number(Boolean(type.timezone)) };
  }
  throw new TypeError(`text can't be decoded as ${nameOfType(type)}`);
}

function decodeColumn(
  grid: TextGrid,
  column: number,
  type: DataType,
  layout: Layout,
  fail: (index: number) => void,
): Data {
  const { storage, bits, places = 0, detail = 0 } = layout;
  const { length } = grid.rows;
  const isText = storage === 'text';
  const valueBytes = Math.ceil((bits * (isText ? length + 1 : length)) / 8);
  const validityBytes = Math.ceil(length / 8);
  const values = textKernel.zeroed(valueBytes);
  const validity = textKernel.zeroed(validityBytes);
  const text = textKernel.reserve(isText ? grid.bytes.length : 0);
  const failed = textKernel.reserve(4 * length);

  const failedCount = textKernel.call.decodeColumn(
    column,
    STORAGES.indexOf(storage),
    places,
    detail,
    values,
    validity,
    text,
    failed,
  );
  for (const index of textKernel.words(failed, failedCount)) fail(index);

  const stored = textKernel.bytes(values, valueBytes).slice().buffer;
  const offsets = isText ? new Int32Array(stored) : undefined;
  const Values = type.ArrayType as new (buffer: ArrayBuffer) => ArrayBufferView;
  const data = offsets ? textKernel.bytes(text, offsets[length]).slice() : new Values(stored);
  const nullBitmap = textKernel.bytes(validity, validityBytes).slice();
  textKernel.reset(values);
  return new Data(type, 0, length, -1, [offsets, data, nullBitmap] as never);
}

function fromBase64(spelled: Data, fail: (index: number) => void): Data {
  const texts = textsOf(spelled);
  return buildBytes(spelled.type, spelled.length, (index, out) => {
    const text = texts[index];
    if (text === null) return false;
    const value = Buffer.from(text, 'base64');
    // Node skips what isn't base64, so only a value that gives its text back was read whole.
    const isWhole = value.toString('base64') === text;
    if (isWhole) out.copy(value, 0, value.length);
    else fail(index);
    return isWhole;
  });
}
