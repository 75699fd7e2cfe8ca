import {
  Binary,
  Bool,
  type DataType,
  DateDay,
  Field,
  Float32,
  Float64,
  Int32,
  Int64,
  Schema,
  Timestamp,
  TimeUnit,
  Utf8,
} from 'apache-arrow';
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
import type { ThriftStruct } from '../format/thrift.js';
import { ARROW_SCHEMA, arrowNoteOf } from './flat-types.js';

/** For each physical type, the Arrow type that it has with no converted type, and with some. */
const TYPES: Record<number, Record<number | string, (() => DataType) | undefined> | undefined> = {
  [PhysicalType.BOOLEAN]: { none: () => new Bool() },
  [PhysicalType.INT32]: {
    none: () => new Int32(),
    [ConvertedType.INT_32]: () => new Int32(),
    [ConvertedType.DATE]: () => new DateDay(),
  },
  [PhysicalType.INT64]: { none: () => new Int64(), [ConvertedType.INT_64]: () => new Int64() },
  [PhysicalType.FLOAT]: { none: () => new Float32() },
  [PhysicalType.DOUBLE]: { none: () => new Float64() },
  [PhysicalType.BYTE_ARRAY]: { none: () => new Binary(), [ConvertedType.UTF8]: () => new Utf8() },
};
/** The logical types that say no more than a converted type does. */
const SAME_AS_CONVERTED = {
  [ConvertedType.UTF8]: LogicalType.STRING,
  [ConvertedType.DATE]: LogicalType.DATE,
} as Record<number, number | undefined>;

/**
 * Returns the schema that parquet-wasm would, if every column has one of the commonest types. Loading that library takes
 * longer than reading a small file does.
 */
export function readFlatSchema(footer: ThriftStruct): Schema | undefined {
  const [root, ...leaves] = footer.structs(FileMetaData.schema);
  const metadata = new Map<string, string>();
  for (const note of footer.structs(FileMetaData.keyValueMetadata)) {
    const [key, value] = [note.string(KeyValue.key), note.string(KeyValue.value)];
    if (key === undefined || value === undefined || (key + value).includes('\ufffd')) return undefined;
    metadata.set(key, value);
  }
  const noted = metadata.get(ARROW_SCHEMA);
  metadata.delete(ARROW_SCHEMA);
  const fields = leaves.map(fieldOf);
  if (
    root.integer(SchemaElement.numChildren) !== leaves.length ||
    !fields.every((field) => field !== undefined)
  )
    return undefined;
  // Arrow for JavaScript doesn't check a schema that it reads, so a writer's note is only compared, and may add nothing.
  return noted === undefined || noted === arrowNoteOf(new Schema(fields))
    ? new Schema(fields, metadata)
    : undefined;
}

function fieldOf(leaf: ThriftStruct): Field | undefined {
  const [name, type] = [leaf.string(SchemaElement.name), typeOf(leaf)];
  const repetition = leaf.integer(SchemaElement.repetitionType);
  const isNullable = repetition === Repetition.OPTIONAL;
  if (
    !(isNullable || repetition === Repetition.REQUIRED) ||
    leaf.has(SchemaElement.fieldId) ||
    leaf.has(SchemaElement.numChildren)
  )
    return undefined;
  // A name that isn't UTF-8 has been given replacement characters.
  return type && name?.includes('\ufffd') === false ? new Field(name, type, isNullable) : undefined;
}

function typeOf(leaf: ThriftStruct): DataType | undefined {
  const physical = leaf.integer(SchemaElement.type) ?? -1;
  const converted = leaf.integer(SchemaElement.convertedType);
  const logical = leaf.struct(SchemaElement.logicalType);
  const moment = logical?.struct(LogicalType.TIMESTAMP);
  if (moment && physical === PhysicalType.INT64) {
    // Parquet numbers its units from milliseconds on as Arrow does.
    const unit = [TimeUnit.MILLISECOND, TimeUnit.MICROSECOND, TimeUnit.NANOSECOND].find((each) =>
      moment.struct(TimeType.unit)?.has(each),
    );
    return unit === undefined
      ? undefined
      : new Timestamp(unit, moment.isTrue(TimeType.isAdjustedToUtc) ? 'UTC' : null);
  }
  if (logical && !logical.has(SAME_AS_CONVERTED[converted ?? -1] ?? -1)) return undefined;
  return TYPES[physical]?.[converted ?? 'none']?.();
}
