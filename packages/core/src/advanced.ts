// What a plugin needs for optional capabilities, such as checkpoints, saved state and distributed runs.
export type { RunIdentity } from './contracts/context.js';
export type { Mending, Reading, Replay, ReplayedTable } from './contracts/dead-letters.js';
export type { KeyPath, Profile, ReadPlan, TextPosition } from './contracts/format.js';
export type { AddedFrom, Lineage } from './contracts/processor.js';
export type { Explanation, ReadProgress } from './contracts/read-context.js';
export type { DeclaredColumn, RelatedTable, Relations, Rules, Stage } from './contracts/rules.js';
export type {
  AdoptingWriter,
  Committable,
  Committer,
  RowChanges,
  Transaction,
} from './contracts/sink-writer.js';
export type { SinkWishes, Staging, StateContext, SurveyContext, SurveyedTable } from './contracts/sink.js';
export type { Listing, Splitter } from './contracts/splits.js';
export type {
  Checkpoint,
  LogAddition,
  Notes,
  Offset,
  Overlap,
  Phase,
  SourceState,
  StateKey,
  StateStore,
  StoredState,
  Versions,
} from './contracts/state.js';
export type { ListedTable, TableListing } from './contracts/tables.js';
export type { Task, WorkerPool } from './contracts/worker-pool.js';
export type { Spool, Workspace } from './contracts/workspace.js';
export { thrownBy } from './errors.js';
export { byteSize, DEFAULT_LIMITS } from './limits.js';
export { cannotGoOn, jsonNote, lastNote } from './notes.js';
export { camelCased, type CheckedOptionsOf, checkOptions, type OptionsOf, parseOptions } from './options.js';
export {
  isJsonText,
  JsonText,
  type Original,
  type PackedRows,
  type ReadingHints,
  type SourceRows,
} from './origin.js';
export type { LocatedPath, OpenHints, StageHints } from './contracts/file-system.js';
export { withoutPasswords } from './passwords.js';
export { isWebUrl, withoutQuery } from './web-urls.js';
export { type ComponentKinds, PLUGIN_API_VERSION, type UserExport } from './plugin.js';
export { counted, printable, withCommas } from './printable.js';
export { componentNames, incompatibility, type RegisteredPlugin } from './registry.js';
export { durationOption, secondsIn, timeoutOption } from './durations.js';
export type { ArchiveMember, ArchiveReader } from './contracts/archive.js';
export { startOfRun } from './run-start.js';
export { isStandardSchema, parseRecord, type StandardSchema } from './standard-schema.js';
export { tasksOf, thisThread } from './tasks.js';
export { isAtLeast, type Subject } from './validation-message.js';
export { KEPT_PER_CODE, type MessageGroup } from './validation-result.js';
