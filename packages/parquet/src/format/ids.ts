// Field ids and enum values, under their names in the format's parquet.thrift.

export const FileMetaData = {
  schema: 2,
  numRows: 3,
  rowGroups: 4,
  keyValueMetadata: 5,
  columnOrders: 7,
} as const;

export const SchemaElement = {
  type: 1,
  typeLength: 2,
  repetitionType: 3,
  name: 4,
  numChildren: 5,
  convertedType: 6,
  logicalType: 10,
} as const;

export const RowGroup = { columns: 1, totalByteSize: 2, numRows: 3, totalCompressedSize: 6 } as const;

export const ColumnChunk = { filePath: 1, fileOffset: 2, metaData: 3, cryptoMetadata: 8 } as const;

export const ColumnMetaData = {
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

export const PageHeader = {
  uncompressedSize: 2,
  compressedSize: 3,
  crc: 4,
  dataPage: 5,
  dataPageV2: 8,
} as const;
export const DataPageHeader = { numValues: 1 } as const;

export const PhysicalType = { INT96: 3, FIXED_LEN_BYTE_ARRAY: 7 } as const;
export const Repetition = { REPEATED: 2 } as const;
export const ConvertedType = { UTF8: 0, ENUM: 4, JSON: 19, INTERVAL: 21 } as const;
export const LogicalType = { STRING: 1, ENUM: 4, TIME: 7, JSON: 12, UUID: 14 } as const;
export const TimeType = { isAdjustedToUtc: 1 } as const;
