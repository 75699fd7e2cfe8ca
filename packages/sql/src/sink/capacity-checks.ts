import { type Data, DataType, type Timestamp } from 'apache-arrow';
import { fieldsOf, textsOf, toText } from '@rowmill/columns';
import { byteValuesOf, integersOf, shortestSingle } from '@rowmill/columns/internal';
import { exactNumber, isRoundedAsFloat, scaledFloor } from '@rowmill/columns/text';
import type { Capacity } from '../contract/catalog.js';
import type { Values } from '../contract/loading.js';

/** Tells whether a row's value would be stored as it is. */
type Check = (row: number) => boolean;

function isNumeric(type: DataType): boolean {
  return DataType.isInt(type) || DataType.isFloat(type) || DataType.isDecimal(type);
}

/**
 * Checks what the Arrow type of fitted values doesn't rule out.
 * @param given The type that the values had before they were fitted.
 */
export function checkFor(capacity: Capacity, { field, data }: Values, given: DataType): Check | undefined {
  const eachText = (passes: (text: string) => boolean): Check => {
    const texts = textsOf(toText(field, data));
    return (row) => passes(texts[row] ?? '');
  };
  switch (capacity.kind) {
    case 'integer': {
      if (capacity.least === -(2n ** 63n)) return undefined;
      const [least, most] = [capacity.least, capacity.most].map((bound) =>
        Number.isSafeInteger(Number(bound)) ? Number(bound) : bound,
      );
      if (DataType.isInt(field.type) && areAllWithin(data, Number(least), Number(most))) return undefined;
      const valueAt = integersOf(data);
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
      const isWhole = (ticks: number | bigint) =>
        typeof ticks === 'number'
          ? Math.round(ticks / perTick) * perTick === ticks
          : ticks % BigInt(perTick) === 0n;
      return perTick > 1 ? (row) => isWhole(ticksAt(row)) : undefined;
    }
    case 'text': {
      const most = capacity.characters ?? capacity.bytes;
      const checks = [
        most === undefined ? undefined : atMost(most, data),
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
      if (capacity.hasNumericAffinity && isNumeric(given))
        return eachText((text) => fitsDecimal(text, { kind: 'decimal', viaFloat: true }));
      return capacity.keeps && !(capacity.takesNested && fieldsOf(given).length > 0)
        ? eachText(capacity.keeps)
        : undefined;
    }
    default:
      return undefined;
  }
}

/** Whether every 64-bit value, even beneath a null, fits in 32 bits and lies within these bounds. It spares most columns a call for each row. */
function areAllWithin({ values, length }: Data, least: number, most: number): boolean {
  const { buffer, byteOffset } = values as BigInt64Array;
  const words = new Int32Array(buffer, byteOffset, 2 * length);
  for (let at = 0; at < words.length; at += 2) {
    const low = words[at];
    if (words[at + 1] !== low >> 31 || low < least || low > most) return false;
  }
  return true;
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
function atMost(characters: number, text: Data): Check | undefined {
  const { bytes, offsets } = byteValuesOf(text);
  let short = 0;
  while (short < text.length && offsets[short + 1] - offsets[short] <= characters) short++;
  if (short === text.length) return undefined;
  return (row) => {
    let count = offsets[row + 1] - offsets[row];
    for (let at = offsets[row]; count > characters && at < offsets[row + 1]; at++)
      if (bytes[at] >> 6 === 2) count--;
    return count <= characters;
  };
}
