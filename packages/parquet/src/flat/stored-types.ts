import { DataType, DateUnit, Precision } from 'apache-arrow';
import { PhysicalType, SchemaElement } from '../format/ids.js';
import type { ThriftStruct } from '../format/thrift.js';

/** How a column's values lie in its pages: as bits, each after its length, or in a number of bytes each. */
export type Stored = 'bits' | 'text' | number;

export const DECIMAL_BYTES = 16;

/**
 * Returns how a leaf's values are stored, if they are the Arrow type's own bytes or a decimal's digits. Any other
 * conversion is left to parquet-wasm.
 */
export function storedAs(type: DataType, element: ThriftStruct): Stored | undefined {
  const isInteger = (bits: number) =>
    ((DataType.isInt(type) || DataType.isTime(type)) && type.bitWidth === bits) ||
    (DataType.isDecimal(type) && type.bitWidth === 8 * DECIMAL_BYTES);
  const isFloat = (precision: Precision) => DataType.isFloat(type) && type.precision === precision;
  switch (element.integer(SchemaElement.type)) {
    case PhysicalType.BOOLEAN:
      return DataType.isBool(type) ? 'bits' : undefined;
    case PhysicalType.INT32:
      return isInteger(32) || (DataType.isDate(type) && type.unit === DateUnit.DAY) ? 4 : undefined;
    case PhysicalType.INT64:
      return isInteger(64) || DataType.isTimestamp(type) ? 8 : undefined;
    case PhysicalType.FLOAT:
      return isFloat(Precision.SINGLE) ? 4 : undefined;
    case PhysicalType.DOUBLE:
      return isFloat(Precision.DOUBLE) ? 8 : undefined;
    case PhysicalType.BYTE_ARRAY:
      return DataType.isUtf8(type) || DataType.isLargeUtf8(type) || DataType.isBinary(type)
        ? 'text'
        : undefined;
    case PhysicalType.FIXED_LEN_BYTE_ARRAY: {
      const length = element.integer(SchemaElement.typeLength) ?? 0;
      const fits = DataType.isFixedSizeBinary(type)
        ? type.byteWidth === length
        : isInteger(8 * DECIMAL_BYTES) && length <= DECIMAL_BYTES;
      return fits && length > 0 ? length : undefined;
    }
  }
  return undefined;
}
