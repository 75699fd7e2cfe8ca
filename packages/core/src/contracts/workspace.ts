import type { StateKey, StateStore } from './state.js';

/** Bytes that wait on disk. Nothing is left of them once it is closed, or once the process ends in any way. */
export interface Spool {
  /** Gives the function that reads them back, into a buffer that its caller owns. Calls come one at a time. */
  put(bytes: Uint8Array): Promise<() => Promise<Uint8Array>>;
  close(): Promise<void>;
}

/** Where a run keeps what is neither its input nor its output. */
export interface Workspace {
  spool(): Promise<Spool>;

  /** Opens nothing until it is used. */
  state(key: StateKey): StateStore;

  /** Gives the function that frees it, or undefined if it is held. It ends with its process. */
  lock(name: string): Promise<(() => Promise<void>) | undefined>;
}
