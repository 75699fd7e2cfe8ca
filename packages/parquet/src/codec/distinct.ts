import type { Table } from 'apache-arrow';
import { cellHasher, chunksOf, validityOf } from '@rowmill/columns';

const SAMPLE_SIZE = 2048;
/** A sample has fewer repeats than this once a column has more than about 10,000 distinct values. */
const FEWEST_REPEATS = 0.1;

/** Whether the values of a flat column seldom repeat, going by an even sample of its rows. */
export function hasManyValues(table: Table, column: number): boolean {
  const step = Math.ceil(table.numRows / SAMPLE_SIZE);
  const hashes = new Set<number>();
  let sampled = 0;
  for (const { length, columns } of chunksOf(table)) {
    const hashAt = cellHasher(columns[column]);
    const isValid = validityOf(columns[column]);
    for (let index = 0; hashAt && index < length; index += step) {
      if (!isValid(index)) continue;
      hashes.add(hashAt(index));
      sampled++;
    }
  }
  return hashes.size > (1 - FEWEST_REPEATS) * sampled;
}
