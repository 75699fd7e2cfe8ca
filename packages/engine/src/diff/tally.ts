import { textsOf, toText } from '@rowmill/columns';
import type { ColumnPair } from './column-pairs.js';
import type { RowDifference } from './diff-result.js';
import type { Pair } from './pair-by-key.js';
import { decodeRows, type Row } from './records.js';

const EXAMPLES_PER_KIND = 5;
const OMITTED = '(omitted)';

/** A row that differs, with the indices of the cells in which it does. */
export interface Difference extends Pair {
  readonly kind: RowDifference['kind'];
  readonly cells: readonly number[];
}

export function differenceOf({ a, b }: Pair): Difference {
  return { a, b, kind: a && b ? 'changed' : a ? 'missing' : 'extra', cells: a && b ? a.cellsUnlike(b) : [] };
}

/** Counts one table's differences, and keeps the earliest of each kind as examples. */
export class Tally {
  readonly rows = { changed: 0, missing: 0, extra: 0 };
  /** For each column, how many changed rows differ in it. */
  readonly cells: number[];
  readonly #earliest: Record<Difference['kind'], Difference[]> = { changed: [], missing: [], extra: [] };

  constructor(private readonly columns: readonly ColumnPair[]) {
    this.cells = columns.map(() => 0);
  }

  add(difference: Difference): void {
    const { kind, cells, a, b } = difference;
    this.rows[kind]++;
    for (const cell of cells) this.cells[cell]++;
    const earliest = this.#earliest[kind];
    if (
      earliest.length === EXAMPLES_PER_KIND &&
      positionOf(difference) >= positionOf(earliest[earliest.length - 1])
    )
      return;
    earliest.push({ kind, cells, a: a?.copy(), b: b?.copy() });
    earliest.sort((one, other) => positionOf(one) - positionOf(other)).splice(EXAMPLES_PER_KIND);
  }

  /** @param isOmitted Tells the columns whose values must stay out of sight. */
  examples(isOmitted: (column: string) => boolean): RowDifference[] {
    const fields = this.columns.map(({ field }) => field);
    const recordOf = (row: Row) =>
      Object.fromEntries(
        decodeRows([row], fields).map((data, at) => [
          fields[at].name,
          isOmitted(fields[at].name) ? OMITTED : textsOf(toText(fields[at], data))[0],
        ]),
      );
    return Object.values(this.#earliest)
      .flat()
      .map(({ kind, cells, a, b }) => ({
        kind,
        columns: cells.map((cell) => fields[cell].name),
        ...(a && { a: recordOf(a) }),
        ...(b && { b: recordOf(b) }),
      }));
  }
}

function positionOf({ a, b }: Pair): number {
  return ((a ?? b) as Row).position;
}
