export type { ParquetWriterOptions } from './options.js';
export { ParquetReader } from './parquet-reader.js';
export { ParquetWriter } from './parquet-writer.js';
export { default } from './plugin.js';
