export { diff } from './diff/diff.js';
export type { DiffCounts, DiffResult, DiffResultJson, RowDifference, TableDiff } from './diff/diff-result.js';
export type { DiffOptions, DiffSides, VerifyOptions } from './diff/options.js';
export type { Dispatcher, Job, JobWorker, PipelineIdentity } from './distributed/jobs.js';
export { recordFailedStart } from './execute/account.js';
export { MemoryDeadLetters, type MemoryDeadLettersOptions } from './memory-dead-letters.js';
export { MemorySink } from './memory-sink.js';
export type {
  CheckOptions,
  DistributeOptions,
  Observer,
  PipelineOptions,
  Progress,
  RejectsOptions,
  ReplayOptions,
  RowsOptions,
  RunOptions,
  Settings,
  TableOptions,
} from './options.js';
export { Pipeline, type Purpose } from './pipeline.js';
export { type RecordHandler, RecordSink } from './record-sink.js';
export { RecordSource, type RecordSourceOptions } from './record-source.js';
export type { RunStream } from './row-stream.js';
export {
  type RowCounts,
  RunResult,
  type RunResultJson,
  type RunTiming,
  type TableRead,
} from './run-result.js';
export type { RunEntry } from './state/run-log.js';
export type { StateReport, TableStateReport } from './state/report.js';
export { type ChosenTables, chooseTables, type TableChoice } from './tables/choose-tables.js';
export { fileNamesOf } from './tables/file-names.js';
export { TablePattern } from './tables/table-pattern.js';
export type { Redactor } from './rows/redactor.js';
export { writeRowsToFix } from './write-rows-to-fix.js';
