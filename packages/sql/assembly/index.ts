export const heapBase = __heap_base;

export { areExactInBinary, writeBinaryRows } from './binary-rows';
export { joinRows, splitFields } from './bulk-text';
export { splitMysqlRows } from './mysql-rows';
