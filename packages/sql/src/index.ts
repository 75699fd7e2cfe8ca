export type { Database } from './database.js';
export type {
  Assignments,
  BoundQuery,
  Capacity,
  Change,
  CommitInquiry,
  Dialect,
  DialectSession,
  Editor,
  IsAhead,
  KeyColumn,
  KeyTexts,
  Loader,
  LoadPlan,
  Lookback,
  OtherCapacity,
  Parameter,
  ReadTransaction,
  RefusedRow,
  ResultPart,
  RowSet,
  SchemaObject,
  Surroundings,
  TableColumn,
  TableInfo,
  TableName,
  Temporary,
  TemporaryPlan,
  Values,
} from './dialect.js';
export { dialectOf } from './dialects.js';
export type { Cause, DriverError, Reason } from './failures.js';
export type { SqlSinkOptions } from './options.js';
export { default } from './plugin.js';
export { SqlSink } from './sink/sql-sink.js';
export type {
  Check,
  ColumnDefault,
  ForeignKey,
  Identity,
  Index,
  IntegerRange,
  KeyAction,
  Location,
  NamedKind,
  NewColumn,
  NewTable,
  Omission,
  QualifiedName,
  SourceColumn,
  StructureDialect,
  TableStructure,
} from './structure/contract.js';
export type { Incremental } from './source/cursor.js';
export { type Cell, RowBuffer } from './source/result-text.js';
export { SqlSource, type SqlSourceOptions } from './source/sql-source.js';
