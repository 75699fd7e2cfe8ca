// The loops over single bytes, in AssemblyScript. Their callers in ../src lay out all the memory, and leave
// room after each buffer for a load or store of 16 bytes that starts inside it.

export { entryCount, scan, scanStateBytes, textLength } from './scan-elements';
export { writeRows } from './write-rows';
export { findSerials } from './write-serials';

export const heapBase = __heap_base;
