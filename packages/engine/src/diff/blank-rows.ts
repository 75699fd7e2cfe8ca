import { type DataType, Field, type Schema, Utf8 } from 'apache-arrow';
import { fieldsOf, piecesOf, tableOf, textColumnOf } from '@rowmill/columns';
import { nullCountOf, validityOf } from '@rowmill/columns/internal';
import { convertColumn } from '@rowmill/columns/text';
import { Batch } from '@rowmill/core';

const TEXT = new Field<DataType>('', new Utf8(), true);
const ROWS_AT_ONCE = 4096;

/**
 * Counts one side's rows of nulls, and the blank rows that its reader skipped. A blank row in CSV or Excel is either
 * spacing or a row of nulls, and only the other side can tell which.
 */
export class BlankRows {
  #nullRows = 0;
  readonly #skippedByFile = new Map<string, number>();

  /** Forgets the counts, since a run that starts over reads the side again. */
  reset(): void {
    this.#nullRows = 0;
    this.#skippedByFile.clear();
  }

  noteSkipped(file: string, count: number): void {
    this.#skippedByFile.set(file, count);
  }

  countNullRows({ table }: Batch): void {
    for (const { length, columns } of piecesOf(table)) {
      if (columns.some((data) => nullCountOf(data) === 0)) continue;
      const checks = columns.map(validityOf);
      for (let row = 0; row < length; row++) if (!checks.some((isValid) => isValid(row))) this.#nullRows++;
    }
  }

  /** Yields all the skipped rows as rows of nulls, if the other side has more such rows than this one. */
  *beside(other: BlankRows, schema: Schema): Generator<Batch> {
    if (other.#nullRows <= this.#nullRows) return;
    let left = [...this.#skippedByFile.values()].reduce((sum, count) => sum + count, 0);
    for (; left > 0; left -= ROWS_AT_ONCE) {
      const length = Math.min(left, ROWS_AT_ONCE);
      const nulls = textColumnOf(new Array<null>(length).fill(null));
      const columns = fieldsOf(schema).map(({ type }) => convertColumn(TEXT, nulls, type, {}).data);
      yield new Batch(tableOf(schema, [{ length, columns }]));
    }
  }
}
