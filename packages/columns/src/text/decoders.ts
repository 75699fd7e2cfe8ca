import { DataType, DateUnit, type Decimal, Precision, type Timestamp, TimeUnit } from 'apache-arrow';
import { nameOfType } from '../arrow/type-names.js';
import { bitmapFor, setBit } from '../arrow/validity.js';
import { setTicks, setWide } from '../arrow/wide-integers.js';
import { ByteWriter } from './byte-writer.js';
import { TICKS_PER_SECOND } from './calendar.js';
import { type TextCells, textAt } from './cells.js';
import { fitsInt64 } from './evidence.js';
import { MomentText } from './moment-text.js';
import { NumberText } from './number-text.js';
import { meaning, NON_FINITE_WORDS, Words } from './words.js';

/** Fills the buffers of one column. Rows are stored in rising order, and nulls are left out. */
export interface Decoder {
  /** Returns false, and stores nothing, if the cell is not exactly a value of the type. */
  store(index: number, start: number, end: number): boolean;
  finish(): { offsets?: Int32Array; values: ArrayBufferView };
}

const BOOLEANS = new Words(
  [...meaning(['true', 'yes', 't', 'y', '1'], true), ...meaning(['false', 'no', 'f', 'n', '0'], false)],
  'any',
);
const NON_FINITE = new Words(Object.entries(NON_FINITE_WORDS), 'any');

const number = new NumberText();
const moment = new MomentText();

export function decoderFor(type: DataType, cells: TextCells): Decoder {
  if (DataType.isUtf8(type)) return text(cells);
  if (DataType.isInt(type) && type.bitWidth === 64 && type.isSigned) return integers(cells);
  if (DataType.isFloat(type) && type.precision === Precision.DOUBLE) return floats(cells);
  if (DataType.isDecimal(type) && type.bitWidth === 128) return decimals(cells, type);
  if (DataType.isBool(type)) return booleans(cells);
  if (DataType.isDate(type) && type.unit === DateUnit.DAY) return dates(cells);
  if (DataType.isTimestamp(type)) return timestamps(cells, type);
  if (DataType.isTime(type) && type.bitWidth === 64) return times(cells, type.unit);
  if (DataType.isBinary(type)) return base64(cells);
  throw new TypeError(`text can't be decoded as ${nameOfType(type)}`);
}

/** For values of any length. `write` adds one to the buffer. */
function variable(length: number, out: ByteWriter, write: (start: number, end: number) => boolean): Decoder {
  const offsets = new Int32Array(length + 1);
  return {
    store(index, start, end) {
      const isStored = write(start, end);
      offsets[index + 1] = out.length;
      return isStored;
    },
    finish() {
      for (let index = 1; index <= length; index++) offsets[index] ||= offsets[index - 1];
      return { offsets, values: out.written() };
    },
  };
}

function text({ bytes, spans, rows, column }: TextCells): Decoder {
  let size = 0;
  for (let index = 0; index < rows.length; index++) {
    const at = rows[index] + 2 * column;
    size += Math.max(spans[at + 1] - spans[at], 0);
  }
  const out = new ByteWriter(size);
  return variable(rows.length, out, (start, end) => {
    out.copy(bytes, start, end);
    return true;
  });
}

function base64({ bytes, rows }: TextCells): Decoder {
  const out = new ByteWriter();
  return variable(rows.length, out, (start, end) => {
    const spelled = textAt(bytes, start, end);
    const value = Buffer.from(spelled, 'base64');
    // Node skips what isn't base64, so only a value that gives its text back was read whole.
    if (value.toString('base64') !== spelled) return false;
    out.copy(value, 0, value.length);
    return true;
  });
}

function integers({ bytes, rows }: TextCells): Decoder {
  const words = new Int32Array(2 * rows.length);
  return {
    store(index, start, end) {
      const value =
        number.read(bytes, start, end) && number.wholeDigits <= 19 ? number.toScaled(0) : undefined;
      if (value === undefined || (typeof value === 'bigint' && !fitsInt64(value))) return false;
      setWide(words, index, 2, value);
      return true;
    },
    finish: () => ({ values: new BigInt64Array(words.buffer) }),
  };
}

function decimals({ bytes, rows }: TextCells, { precision, scale }: Decimal): Decoder {
  const words = new Int32Array(4 * rows.length);
  return {
    store(index, start, end) {
      const fits = number.read(bytes, start, end) && number.wholeDigits <= precision - scale;
      const value = fits ? number.toScaled(scale) : undefined;
      if (value !== undefined) setWide(words, index, 4, value);
      return value !== undefined;
    },
    finish: () => ({ values: new Uint32Array(words.buffer) }),
  };
}

function floats({ bytes, rows }: TextCells): Decoder {
  const values = new Float64Array(rows.length);
  return {
    store(index, start, end) {
      if (number.read(bytes, start, end)) {
        if (!number.survivesFloat()) return false;
        values[index] = number.toFloat();
        return true;
      }
      const value = NON_FINITE.find(bytes, start, end);
      if (value !== undefined) values[index] = value;
      return value !== undefined;
    },
    finish: () => ({ values }),
  };
}

function booleans({ bytes, rows }: TextCells): Decoder {
  const values = bitmapFor(rows.length);
  return {
    store(index, start, end) {
      const value = BOOLEANS.find(bytes, start, end);
      if (value) setBit(values, index);
      return value !== undefined;
    },
    finish: () => ({ values }),
  };
}

function dates({ bytes, rows }: TextCells): Decoder {
  const values = new Int32Array(rows.length);
  return {
    store(index, start, end) {
      if (!moment.read(bytes, start, end) || moment.hasTime) return false;
      values[index] = moment.days;
      return true;
    },
    finish: () => ({ values }),
  };
}

function timestamps({ bytes, rows }: TextCells, { unit, timezone }: Timestamp): Decoder {
  const words = new Int32Array(2 * rows.length);
  const hasZone = Boolean(timezone);
  return {
    store: (index, start, end) =>
      moment.read(bytes, start, end) &&
      moment.hasOffset === hasZone &&
      (unit !== TimeUnit.NANOSECOND || moment.fitsNanoseconds()) &&
      storeTicks(words, index, moment.epochSeconds, unit),
    finish: () => ({ values: new BigInt64Array(words.buffer) }),
  };
}

function times({ bytes, rows }: TextCells, unit: TimeUnit): Decoder {
  const words = new Int32Array(2 * rows.length);
  return {
    store: (index, start, end) =>
      moment.readTime(bytes, start, end) &&
      !moment.hasOffset &&
      storeTicks(words, index, moment.seconds, unit),
    finish: () => ({ values: new BigInt64Array(words.buffer) }),
  };
}

function storeTicks(words: Int32Array, index: number, seconds: number, unit: TimeUnit): boolean {
  const perSecond = TICKS_PER_SECOND[unit];
  const fraction = moment.nanoseconds / (1e9 / perSecond);
  if (!Number.isInteger(fraction)) return false;
  setTicks(words, index, seconds, perSecond, fraction);
  return true;
}
