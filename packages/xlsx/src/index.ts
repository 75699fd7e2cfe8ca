export type { XlsxReaderOptions, XlsxWriterOptions } from './options.js';
export { default } from './plugin.js';
export { XlsxReader } from './xlsx-reader.js';
export { XlsxWriter } from './xlsx-writer.js';
