import { DataType, DateUnit, type Field, Precision, type Schema, TimeUnit } from 'apache-arrow';
import { fieldsOf } from '@rowmill/columns';
import { packSchema } from '@rowmill/columns/internal';
import own from '@rowmill/parquet/package.json' with { type: 'json' };
import {
  ConvertedType,
  FileMetaData,
  KeyValue,
  LogicalType,
  PhysicalType,
  Repetition,
  SchemaElement,
  TimeType,
} from '../format/ids.js';
import { thrift, ThriftStruct, type ThriftValue } from '../format/thrift.js';

/** The key under which Arrow's writers note their schema in the footer. */
export const ARROW_SCHEMA = 'ARROW:schema';

export enum Order {
  Int32,
  Int64,
  Double,
  Bytes,
}

/** A flat type says how Rowmill's own encoder stores one of the commonest Arrow types. */
export interface FlatType {
  readonly physical: number;
  /**
   * The bytes of one value, or 0 if each value has a length of its own. A boolean has neither a width nor an
   * order.
   */
  readonly width?: number;
  readonly order?: Order;
  readonly converted?: number;
  readonly logical?: ThriftValue;
}

const INT32 = { physical: PhysicalType.INT32, width: 4, order: Order.Int32 };
const INT64 = { physical: PhysicalType.INT64, width: 8, order: Order.Int64 };
const BYTES = { physical: PhysicalType.BYTE_ARRAY, width: 0, order: Order.Bytes };

/** Builds a Thrift union, which is a struct with one field. */
const choice = (id: number, fields = {}) =>
  thrift.struct(ThriftStruct.of({ [id]: thrift.struct(ThriftStruct.of(fields)) }));

const known = new WeakMap<DataType, FlatType | undefined>();

/** Returns how a field is stored, or undefined for the types that are left to parquet-wasm. */
export function flatTypeOf({ type }: Field<DataType>): FlatType | undefined {
  if (!known.has(type)) known.set(type, storageOf(type));
  return known.get(type);
}

function storageOf(type: DataType): FlatType | undefined {
  if (DataType.isBool(type)) return { physical: PhysicalType.BOOLEAN };
  if (DataType.isInt(type) && type.isSigned && type.bitWidth >= 32)
    return type.bitWidth === 32 ? INT32 : INT64;
  if (DataType.isFloat(type) && type.precision === Precision.DOUBLE)
    return { physical: PhysicalType.DOUBLE, width: 8, order: Order.Double };
  if (DataType.isBinary(type)) return BYTES;
  if (DataType.isUtf8(type) || DataType.isLargeUtf8(type))
    return { ...BYTES, converted: ConvertedType.UTF8, logical: choice(LogicalType.STRING) };
  if (DataType.isDate(type) && type.unit === DateUnit.DAY)
    return { ...INT32, converted: ConvertedType.DATE, logical: choice(LogicalType.DATE) };
  if (!DataType.isTimestamp(type) || type.unit === TimeUnit.SECOND) return undefined;
  // Parquet numbers its units from milliseconds on as Arrow does.
  const detail = {
    [TimeType.isAdjustedToUtc]: thrift.boolean(Boolean(type.timezone)),
    [TimeType.unit]: choice(type.unit),
  };
  const converted = [undefined, ConvertedType.TIMESTAMP_MILLIS, ConvertedType.TIMESTAMP_MICROS][type.unit];
  return { ...INT64, converted, logical: choice(LogicalType.TIMESTAMP, detail) };
}

/**
 * Returns the value of `ARROW:schema`, from which Arrow's readers take time zones and metadata. It is an IPC stream's
 * first message, with its length before it.
 */
export function arrowNoteOf(schema: Schema): string {
  const stream = Buffer.from(packSchema(schema));
  return stream.toString('base64', 0, 8 + stream.readInt32LE(4));
}

/** Returns a footer with no row groups for a schema, or undefined unless every column is flat. */
export function flatFooter(schema: Schema): ThriftStruct | undefined {
  const fields = fieldsOf(schema);
  const elements = [
    ThriftStruct.of({
      [SchemaElement.name]: thrift.binary('arrow_schema'),
      [SchemaElement.numChildren]: thrift.i32(fields.length),
    }),
  ];
  for (const field of fields) {
    const flat = flatTypeOf(field);
    if (!flat) return undefined;
    elements.push(
      ThriftStruct.of({
        [SchemaElement.type]: thrift.i32(flat.physical),
        [SchemaElement.repetitionType]: thrift.i32(
          field.nullable ? Repetition.OPTIONAL : Repetition.REQUIRED,
        ),
        [SchemaElement.name]: thrift.binary(field.name),
        [SchemaElement.convertedType]: flat.converted === undefined ? undefined : thrift.i32(flat.converted),
        [SchemaElement.logicalType]: flat.logical,
      }),
    );
  }
  const byType = ThriftStruct.of({ 1: thrift.struct(new ThriftStruct()) });
  return ThriftStruct.of({
    [FileMetaData.version]: thrift.i32(1),
    [FileMetaData.schema]: thrift.structs(elements),
    [FileMetaData.keyValueMetadata]: thrift.structs([
      ThriftStruct.of({
        [KeyValue.key]: thrift.binary(ARROW_SCHEMA),
        [KeyValue.value]: thrift.binary(arrowNoteOf(schema)),
      }),
    ]),
    [FileMetaData.createdBy]: thrift.binary(`rowmill version ${own.version}`),
    [FileMetaData.columnOrders]: thrift.structs(fields.map(() => byType)),
  });
}
