export { JsonReader } from './json-reader.js';
export { JsonWriter } from './json-writer.js';
export type { JsonReaderOptions, JsonWriterOptions } from './options.js';
export { default } from './plugin.js';
