// The loops over single bytes, in AssemblyScript. Their callers in ../src lay out all the memory, and leave
// room after each buffer for a load or store of 16 bytes that starts inside it.

export { group } from './group';
export { joinObjects } from './join';
export { nodeCount, setNodes } from './nodes';
export { fault, lineCount, scan } from './scanner';
export { extraEnd } from './strings';

export const heapBase = __heap_base;
