import {
  type Data,
  DataType,
  DateDay,
  DateUnit,
  Dictionary,
  type Field,
  Int32,
  makeData,
  Schema,
  type Table,
  TimeMillisecond,
  Timestamp,
  TimeUnit,
} from 'apache-arrow';
import { chunksOf, fieldsOf, tableOf } from '@rowmill/columns';
import {
  changeLeaves,
  indicesWhere,
  type LeafChange,
  nullBitmapOf,
  nullCountOf,
  takeData,
  validityOf,
} from '@rowmill/columns/internal';
import { WriterError } from '@rowmill/core';
import { intervalAsBytes } from './intervals.js';
import { refill } from './refill.js';

const MILLISECONDS_PER_DAY = 86_400_000n;

/** Returns a table with the same values, in types that the encoder writes faithfully. */
export function writable(table: Table): Table {
  for (const { columns } of chunksOf(table)) {
    const field = fieldsOf(table.schema).find((each, index) => hasForbiddenNull(each, columns[index]));
    // The encoder would write such a null as 0.
    if (field)
      throw new WriterError('NULL_VALUE', 'a column that is not nullable has a null', { column: field.name });
  }
  return withPlainKeys(changeLeaves(table, writableLeaf));
}

/**
 * Makes every dictionary unordered, with 32-bit keys. The encoder builds each row group's dictionary anew, in
 * the order that values appear. The old order therefore no longer holds, and batches with different
 * dictionaries may need more keys than a narrow type has.
 */
function withPlainKeys(table: Table): Table {
  if (!fieldsOf(table.schema).some(({ type }) => DataType.isDictionary(type))) return table;
  const fields = fieldsOf(table.schema).map((field) => {
    const { type } = field;
    return DataType.isDictionary(type)
      ? field.clone({ type: new Dictionary(type.dictionary, new Int32(), type.id) })
      : field;
  });
  const rekeyed = (data: Data, index: number) => {
    if (!data.dictionary) return data;
    const keys = Int32Array.from((data.values as Int32Array).subarray(0, data.length), Number);
    const { length, dictionary } = data;
    return makeData({
      type: fields[index].type,
      length,
      nullBitmap: nullBitmapOf(data),
      data: keys,
      dictionary,
    } as never) as Data;
  };
  const chunks = chunksOf(table).map(({ length, columns }) => ({ length, columns: columns.map(rekeyed) }));
  return tableOf(new Schema(fields, table.schema.metadata), chunks);
}

/**
 * Converts a leaf to a type that Parquet has. It has no unit of seconds and no 64-bit dates, and the encoder
 * would write those as bare integers.
 */
function writableLeaf(leaf: Field<DataType>, column: string): LeafChange | undefined {
  const { type } = leaf;
  const rescaled = (
    to: DataType,
    bits: 32 | 64,
    scale: (value: bigint) => bigint | undefined,
  ): LeafChange => ({
    field: leaf.clone({ type: to }),
    convert(data) {
      const from = data.values as Int32Array | BigInt64Array;
      const values = bits === 32 ? new Int32Array(data.length) : new BigInt64Array(data.length);
      return refill(data, to, values, (index) => {
        const value = scale(BigInt(from[index]));
        if (value === undefined || BigInt.asIntN(bits, value) !== value) {
          throw new WriterError('CONVERSION_FAILED', "a date or time doesn't fit its Parquet type exactly", {
            column,
          });
        }
        values[index] = bits === 32 ? Number(value) : value;
      });
    },
  });
  const inMilliseconds = (seconds: bigint) => 1000n * seconds;

  if (DataType.isInterval(type)) return intervalAsBytes(leaf as Field<typeof type>, column);
  if (DataType.isTimestamp(type) && type.unit === TimeUnit.SECOND) {
    return rescaled(new Timestamp(TimeUnit.MILLISECOND, type.timezone), 64, inMilliseconds);
  }
  if (DataType.isTime(type) && type.unit === TimeUnit.SECOND)
    return rescaled(new TimeMillisecond(), 32, inMilliseconds);
  if (DataType.isDate(type) && type.unit === DateUnit.MILLISECOND) {
    return rescaled(new DateDay(), 32, (ms) =>
      ms % MILLISECONDS_PER_DAY === 0n ? ms / MILLISECONDS_PER_DAY : undefined,
    );
  }
  return undefined;
}

function hasForbiddenNull(field: Field<DataType>, data: Data): boolean {
  if (!field.nullable && nullCountOf(data) > 0) return true;
  const children = fieldsOf(field.type);
  const isIn = ({ children: parts }: Data) =>
    children.some((child, index) => hasForbiddenNull(child, parts[index]));
  // A null under a null parent, or outside a slice, is never written, so the check is repeated on only the
  // rows that are written.
  return !data.dictionary && isIn(data) && isIn(takeData(data, indicesWhere(data.length, validityOf(data))));
}
