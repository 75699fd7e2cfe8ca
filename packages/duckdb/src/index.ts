export { Compute, type ComputedColumns } from './compute.js';
export { Assert, type AssertOptions, Where } from './conditions.js';
export { DuckDbSource, type DuckDbSourceOptions } from './duckdb-source.js';
export type { Parameters } from './options.js';
export { default } from './plugin.js';
