export { CsvReader } from './csv-reader.js';
export { CsvWriter } from './csv-writer.js';
export type { CsvReaderOptions, CsvWriterOptions } from './options.js';
export { default } from './plugin.js';
