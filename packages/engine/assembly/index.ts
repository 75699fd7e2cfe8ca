// The loops that compare two tables. Their callers in ../src/diff lay out all the memory, and leave room after
// each buffer for a load or store of 16 bytes that starts inside it.

export { encodeRows, scatter } from './records';
export { countRecords, startCounts, takeRecords } from './row-counts';

export const heapBase = __heap_base;
