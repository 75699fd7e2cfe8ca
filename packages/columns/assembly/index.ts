// The loops over single values, in AssemblyScript. Their callers in ../src/text lay out all the memory, and
// leave room after each buffer for a load or store of 16 bytes that starts inside it.

export { copyColumn, decodeColumn, gatherEvidence, setRuns } from './column';
export { setSpelling } from './decode';
export { formatColumn } from './format';
export { setNullValues, setRows, setText } from './grid';
export { setAmounts } from './typed-numbers';

export const heapBase = __heap_base;
