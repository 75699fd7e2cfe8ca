import type { Notes } from './contracts/state.js';
import { RowmillError } from './errors.js';

export function jsonNote(value: unknown): Uint8Array {
  return Buffer.from(JSON.stringify(value));
}

/** The value of the last note that `jsonNote` made. */
export function lastNote<Value>(notes: Pick<Notes, 'saved'> | undefined): Value | undefined {
  const note = notes?.saved.at(-1);
  return note && (JSON.parse(new TextDecoder().decode(note)) as Value);
}

/** What was saved no longer fits the source or the pipeline, or can't be trusted. */
export function cannotGoOn(
  code: 'SOURCE_CHANGED' | 'STATE_INVALID',
  why: string,
  file?: string,
): RowmillError {
  const advice = 'To start from the beginning, run with --restart. Rows that are already loaded stay.';
  return new RowmillError(code, `${why}. ${advice}`, { file });
}
