export { Cast } from './cast.js';
export { Dedupe } from './dedupe.js';
export { DropColumns } from './drop-columns.js';
export { DropNulls } from './drop-nulls.js';
export { FilterRows } from './filter-rows.js';
export { MapRows, type RowFunction } from './map-rows.js';
export { default } from './plugin.js';
export { RenameColumns } from './rename-columns.js';
export { SelectColumns } from './select-columns.js';
