import { type Data, DataType, DateUnit, type Field, IntervalUnit, TimeUnit } from 'apache-arrow';
import { WriterError } from '@rowmill/core';
import { byteValuesOf, isBinary, isText } from '../arrow/byte-values.js';
import { hasMark } from '../arrow/field-marks.js';
import { printedFloatsOf } from '../arrow/floats.js';
import { nameOfType } from '../arrow/type-names.js';
import { bitAt } from '../arrow/validity.js';
import { integersOf, wideAt, wordsOf } from '../arrow/wide-integers.js';
import type { ByteWriter } from './byte-writer.js';
import { SECONDS_PER_DAY } from './calendar.js';
import { writeDecimal, writeFloat, writeInteger } from './format-numbers.js';
import { writeDate, writeDuration, writeTime, writeTimestamp } from './format-times.js';

/** Writes the text of a row that is not null. */
export type Formatter = (index: number, out: ByteWriter) => void;

const Z = 0x5a;
const MILLISECONDS_PER_DAY = 1000 * SECONDS_PER_DAY;

/** For every type that is neither nested nor a dictionary. */
export function scalarFormatter(field: Field<DataType>, data: Data): Formatter {
  const { type } = field;
  if (DataType.isNull(type)) return () => undefined;
  if (isText(type)) {
    const { bytes, offsets } = byteValuesOf(data);
    return (index, out) => out.copy(bytes, offsets[index], offsets[index + 1]);
  }
  if (isBinary(type)) return binaryFormatter(field, data);
  if (DataType.isBool(type)) {
    const bits = data.values as Uint8Array;
    return (index, out) => out.ascii(bitAt(bits, data.offset + index) ? 'true' : 'false');
  }
  if (DataType.isFloat(type)) {
    const floatAt = printedFloatsOf(data);
    return (index, out) => writeFloat(floatAt(index), out);
  }
  if (DataType.isInterval(type)) {
    const intervalAt = intervalsOf(data, type.unit);
    return (index, out) => writeDuration(...intervalAt(index), TimeUnit.NANOSECOND, out);
  }
  if (type.children)
    throw new WriterError('DTYPE_MISMATCH', `${nameOfType(type)} has no text`, { column: field.name });
  return integerFormatter(field, integersOf(data));
}

function integerFormatter(field: Field<DataType>, integerAt: (index: number) => number | bigint): Formatter {
  const { type } = field;
  if (DataType.isDecimal(type)) return (index, out) => writeDecimal(integerAt(index), type.scale, out);
  if (DataType.isDuration(type))
    return (index, out) => writeDuration(0, 0, BigInt(integerAt(index)), type.unit, out);
  if (DataType.isTimestamp(type)) {
    return inUtc(Boolean(type.timezone), (index, out) => writeTimestamp(integerAt(index), type.unit, out));
  }
  if (DataType.isTime(type)) {
    return inUtc(hasMark(field, 'utcTime'), (index, out) =>
      writeTime(Number(integerAt(index)), type.unit, out),
    );
  }
  if (!DataType.isDate(type)) return (index, out) => writeInteger(integerAt(index), out);
  if (type.unit === DateUnit.DAY) return (index, out) => writeDate(Number(integerAt(index)), out);
  return (index, out) => {
    const days = Number(integerAt(index)) / MILLISECONDS_PER_DAY;
    // Arrow asks for whole days here, but not every producer obeys.
    if (Number.isInteger(days)) writeDate(days, out);
    else writeTimestamp(integerAt(index), TimeUnit.MILLISECOND, out);
  };
}

function inUtc(isUtc: boolean, format: Formatter): Formatter {
  if (!isUtc) return format;
  return (index, out) => {
    format(index, out);
    out.byte(Z);
  };
}

function binaryFormatter(field: Field, data: Data): Formatter {
  const { bytes, offsets } = byteValuesOf(data);
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const spelled = (index: number, as: BufferEncoding) =>
    buffer.toString(as, offsets[index], offsets[index + 1]);
  if (!hasMark(field, 'uuid')) return (index, out) => out.ascii(spelled(index, 'base64'));
  return (index, out) => out.ascii(spelled(index, 'hex').replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'));
}

/** Reads an interval column of any unit. */
export function intervalsOf(
  data: Data,
  unit: IntervalUnit,
): (index: number) => [months: number, days: number, nanoseconds: bigint] {
  const words = wordsOf(data);
  if (unit === IntervalUnit.YEAR_MONTH) return (index) => [words[index], 0, 0n];
  if (unit === IntervalUnit.DAY_TIME)
    return (index) => [0, words[2 * index], BigInt(words[2 * index + 1]) * 1_000_000n];
  return (index) => [words[4 * index], words[4 * index + 1], BigInt(wideAt(words, 2 * index + 1, 2))];
}
