import type { IssuedRow } from './row-issues.js';

/** Merges two series of pieces of one batch's rows, each in the rows' order, into one. */
export async function* inRowOrder(
  earlier: AsyncIterable<readonly IssuedRow[]> | Iterable<readonly IssuedRow[]>,
  later: Iterator<readonly IssuedRow[]> & Iterable<readonly IssuedRow[]>,
): AsyncGenerator<readonly IssuedRow[]> {
  let held: readonly IssuedRow[] = [];
  for await (let piece of earlier) {
    while (piece.length > 0) {
      if (held.length === 0) {
        const next = later.next();
        if (next.done) break;
        held = next.value;
        continue;
      }
      const last = Math.min(piece[piece.length - 1][0], held[held.length - 1][0]);
      yield [...piece, ...held].filter(([row]) => row <= last).sort(([a], [b]) => a - b);
      [piece, held] = [piece, held].map((rows) => rows.filter(([row]) => row > last));
    }
    yield piece;
  }
  yield held;
  yield* later;
}
