export { Batch } from './batch.js';
export type { Context, Logger, LogLevel, ReadContext, ReadProgress } from './contracts/context.js';
export type { ByteSource, FileSystem, OpenFile, StagedFile } from './contracts/file-system.js';
export type {
  Encoder,
  KeyPath,
  KeyValueReader,
  TabularReader,
  TabularWriter,
  TextPosition,
} from './contracts/format.js';
export type { Processor } from './contracts/processor.js';
export type { Sink, SinkWriter } from './contracts/sink.js';
export type { Source } from './contracts/source.js';
export type { Task, WorkerPool } from './contracts/worker-pool.js';
export { codeOf, isFailure, ReaderError, RowmillError, WriterError } from './errors.js';
export { byteSize, DEFAULT_LIMITS, type Limits } from './limits.js';
export { camelCased, type CheckedOptionsOf, checkOptions, type OptionsOf } from './options.js';
export { Origin, type Place, type SourceRows } from './origin.js';
export {
  type BuildContext,
  type Component,
  type ComponentKinds,
  defineComponent,
  definePlugin,
  type Format,
  PLUGIN_API_VERSION,
  type PluginManifest,
} from './plugin.js';
export { counted, printable, quoted, withCommas } from './printable.js';
export { type RegisteredPlugin, Registry } from './registry.js';
export { tasksOf, thisThread } from './tasks.js';
export {
  type Finding,
  type Problem,
  type Subject,
  ValidationMessage,
  ValidationSeverity,
} from './validation-message.js';
export { ValidationResult } from './validation-result.js';
