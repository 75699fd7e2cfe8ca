export { ArrowReader } from './arrow-reader.js';
export { ArrowWriter } from './arrow-writer.js';
export type { ArrowWriterOptions } from './options.js';
export { default } from './plugin.js';
