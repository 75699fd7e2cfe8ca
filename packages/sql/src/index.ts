export type { Parameter } from './dialect.js';
export type { SqlSinkOptions } from './options.js';
export { default } from './plugin.js';
export { SqlSink } from './sink/sql-sink.js';
export { SqlSource, type SqlSourceOptions } from './source/sql-source.js';
