export type { Case } from './cases.js';
export { formatCases, type FormatSubject } from './format-cases.js';
export { processorCases, type ProcessorSubject } from './processor-cases.js';
export type { Holds } from './samples.js';
export { sinkCases, type SinkSubject } from './sink-cases.js';
export { sourceCases, type SourceSubject } from './source-cases.js';
export { storageCases, type StorageSubject } from './storage-cases.js';
