export { FilterRows } from './filter-rows.js';
export { default } from './plugin.js';
export { RenameColumns } from './rename-columns.js';
export { SelectColumns } from './select-columns.js';
