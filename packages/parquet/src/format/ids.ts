// Field ids and enum values, under their names in the format's parquet.thrift.

export const FileMetaData = {
  version: 1,
  schema: 2,
  numRows: 3,
  rowGroups: 4,
  keyValueMetadata: 5,
  createdBy: 6,
  columnOrders: 7,
} as const;
export const KeyValue = { key: 1, value: 2 } as const;

export const SchemaElement = {
  type: 1,
  typeLength: 2,
  repetitionType: 3,
  name: 4,
  numChildren: 5,
  convertedType: 6,
  fieldId: 9,
  logicalType: 10,
} as const;

export const RowGroup = { columns: 1, totalByteSize: 2, numRows: 3, totalCompressedSize: 6 } as const;

export const ColumnChunk = { filePath: 1, fileOffset: 2, metaData: 3, cryptoMetadata: 8 } as const;

export const ColumnMetaData = {
  type: 1,
  encodings: 2,
  pathInSchema: 3,
  codec: 4,
  numValues: 5,
  totalUncompressedSize: 6,
  totalCompressedSize: 7,
  dataPageOffset: 9,
  indexPageOffset: 10,
  dictionaryPageOffset: 11,
  statistics: 12,
  bloomFilterOffset: 14,
  bloomFilterLength: 15,
} as const;

export const Statistics = {
  signedMax: 1,
  signedMin: 2,
  nullCount: 3,
  maxValue: 5,
  minValue: 6,
  isMaxValueExact: 7,
  isMinValueExact: 8,
} as const;
export const PageHeader = {
  type: 1,
  uncompressedSize: 2,
  compressedSize: 3,
  crc: 4,
  dataPage: 5,
  dictionaryPage: 7,
  dataPageV2: 8,
} as const;
export const DataPageHeader = {
  numValues: 1,
  encoding: 2,
  definitionLevelEncoding: 3,
  repetitionLevelEncoding: 4,
} as const;
export const DataPageHeaderV2 = {
  numRows: 3,
  encoding: 4,
  definitionLevelsLength: 5,
  repetitionLevelsLength: 6,
  isCompressed: 7,
} as const;
export const DictionaryPageHeader = { numValues: 1, encoding: 2 } as const;
export const PageType = { DATA: 0, DICTIONARY: 2, DATA_V2: 3 } as const;
export const Encoding = {
  PLAIN: 0,
  PLAIN_DICTIONARY: 2,
  RLE: 3,
  BIT_PACKED: 4,
  DELTA_BINARY_PACKED: 5,
  DELTA_BYTE_ARRAY: 7,
  RLE_DICTIONARY: 8,
} as const;
export const Codec = { UNCOMPRESSED: 0, SNAPPY: 1 } as const;

export const PhysicalType = {
  BOOLEAN: 0,
  INT32: 1,
  INT64: 2,
  INT96: 3,
  FLOAT: 4,
  DOUBLE: 5,
  BYTE_ARRAY: 6,
  FIXED_LEN_BYTE_ARRAY: 7,
} as const;
export const Repetition = { REQUIRED: 0, OPTIONAL: 1, REPEATED: 2 } as const;
export const ConvertedType = {
  UTF8: 0,
  ENUM: 4,
  DATE: 6,
  TIMESTAMP_MILLIS: 9,
  TIMESTAMP_MICROS: 10,
  INT_32: 17,
  INT_64: 18,
  JSON: 19,
  INTERVAL: 21,
} as const;
export const LogicalType = {
  STRING: 1,
  ENUM: 4,
  DATE: 6,
  TIME: 7,
  TIMESTAMP: 8,
  JSON: 12,
  UUID: 14,
} as const;
export const TimeType = { isAdjustedToUtc: 1, unit: 2 } as const;
