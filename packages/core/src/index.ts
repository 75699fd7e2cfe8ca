export { Batch } from './batch.js';
export type { Context, Logger, LogLevel, SinkMode } from './contracts/context.js';
export type { DeadLetter, DeadLetterStore, DeadLetterWriter } from './contracts/dead-letters.js';
export type { ByteSource, FileSystem, FolderEntry, OpenFile, StagedFile } from './contracts/file-system.js';
export type { Encoder, KeyValueReader, TabularReader, TabularWriter } from './contracts/format.js';
export type { Operator, Processor } from './contracts/processor.js';
export type { ReadContext } from './contracts/read-context.js';
export type { SinkWriter } from './contracts/sink-writer.js';
export type { Sink, SinkContext } from './contracts/sink.js';
export type { Source } from './contracts/source.js';
export { codeOf, isFailure, ReaderError, RowmillError, WriterError } from './errors.js';
export type { Limits } from './limits.js';
export { Origin, type Place } from './origin.js';
export {
  type BuildContext,
  type Component,
  defineComponent,
  definePlugin,
  type Format,
  type PluginManifest,
} from './plugin.js';
export { quoted } from './printable.js';
export { Registry } from './registry.js';
export {
  type Finding,
  type Problem,
  type Rejection,
  ValidationMessage,
  ValidationSeverity,
} from './validation-message.js';
export { ValidationResult } from './validation-result.js';
