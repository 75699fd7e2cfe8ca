// The loops that encode and decode flat columns, in AssemblyScript. Their caller in ../src/flat lays out all the memory,
// and leaves room after each buffer for a load or store of 16 bytes that starts inside it. parquet-wasm is
// their reference implementation.
export { dictionaryEnd, indexValues } from './dictionary';
export { packIndices } from './indices';
export { appendBits, appendFixed, appendText } from './plain';
export { copyBits, onesSkipped, readBits, readIndices } from './runs';
export { compress } from './snappy';
export { findRange, greatest, least } from './statistics';
export { decompress } from './unsnappy';
export {
  readText,
  sizeOfTaken,
  spreadBits,
  spreadFixed,
  spreadOffsets,
  startsCharacters,
  takeFixed,
  takeText,
  widen,
} from './values';

export const heapBase = __heap_base;
