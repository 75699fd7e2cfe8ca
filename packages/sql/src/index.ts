export type { Database } from './database.js';
export type {
  Capacity,
  Change,
  OtherCapacity,
  SchemaObject,
  TableColumn,
  TableInfo,
} from './contract/catalog.js';
export type {
  Assignments,
  Editor,
  Loader,
  LoadPlan,
  RefusedRow,
  RowSet,
  Shortlist,
  Temporary,
  TemporaryPlan,
  Values,
} from './contract/loading.js';
export type { BoundQuery, Parameter, Queries, TableName } from './contract/queries.js';
export type {
  IsAhead,
  KeyColumn,
  KeyTexts,
  Lookback,
  ReadTransaction,
  ResultPart,
} from './contract/reading.js';
export type { CommitInquiry, Dialect, DialectSession, Surroundings } from './dialect.js';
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
export type { Cell } from './source/result-text.js';
export { RowBuffer } from './source/row-buffer.js';
export { SqlSource, type SqlSourceOptions } from './source/sql-source.js';
