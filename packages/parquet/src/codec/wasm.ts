import type * as ParquetWasm from 'parquet-wasm/node';
import { newInstance } from '#instance';

// Only parquet-wasm's synchronous calls are used. Its streams report success after errors, corrupt files
// past 4 GiB, and turn a damaged page into an exception that nobody can catch.

export type Wasm = typeof ParquetWasm;

/**
 * An instance's memory never shrinks, so one that has grown past this size is not kept for the next row
 * group.
 */
const LARGEST_KEPT_MEMORY = 256 * 2 ** 20;
/** An instance can address 4 GiB, so past this size an allocation that doubles a buffer fails. */
const FULL_MEMORY = 2 * 2 ** 30;

let instance: Wasm | undefined;

/** Turns what the codec threw into an error for users. A panic gives no reason of its own. */
export type Explain = (failure: { cause: unknown; isOutOfMemory: boolean }) => Error;

/**
 * Calls `use` with this thread's instance of parquet-wasm. A failure leaks the instance's stack and memory,
 * so the next use gets a new one.
 */
export function withWasm<Result>(use: (wasm: Wasm) => Result, explain: Explain): Result {
  const wasm = instance ?? newInstance();
  const memoryBytes = () => (wasm.wasmMemory() as { buffer: ArrayBuffer }).buffer.byteLength;
  instance = undefined;
  try {
    const result = use(wasm);
    if (memoryBytes() <= LARGEST_KEPT_MEMORY) instance = wasm;
    return result;
  } catch (cause) {
    throw explain({ cause, isOutOfMemory: memoryBytes() > FULL_MEMORY });
  }
}
