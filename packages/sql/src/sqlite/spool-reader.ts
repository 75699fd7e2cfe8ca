import { DataType, type Schema } from 'apache-arrow';
import type { Database } from 'better-sqlite3';
import { fieldsOf } from '@rowmill/columns';
import { CellFailures, standInFor } from '@rowmill/columns/internal';
import type { ResultPart } from '../contract/reading.js';
import type { Cell } from '../source/result-text.js';
import { RowBuffer } from '../source/row-buffer.js';
import { NOT_UTF8 } from '../source/valid-text.js';
import { scanner } from './scan.js';

const BLOB_IN_TEXT = {
  code: 'CONVERSION_FAILED',
  message: 'this value is a blob, unlike its column. Select hex() of it in a query.',
};

/** Reads a spool part by part. Its columns are `c0`, `c1` and so on, and its rowids count from 1. */
export class SpoolReader {
  readonly #buffer = new RowBuffer();
  readonly #takesBytes: boolean[];
  readonly #scan: ReturnType<typeof scanner>;
  #done = 0;

  constructor(
    private readonly database: Database,
    private readonly spool: string,
    private readonly schema: Schema,
  ) {
    this.#takesBytes = fieldsOf(schema).map(({ type }) => DataType.isBinary(type));
    this.#scan = scanner(
      database,
      spool,
      schema.fields.map((_, index) => `c${index}`),
    );
  }

  next(): ResultPart & { isLast: boolean } {
    const [buffer, first] = [this.#buffer, this.#done];
    const failures = new CellFailures();
    let isLast = false;
    while (!isLast && !buffer.isFull) {
      let doubtful: Cell[] | undefined;
      const stop = this.#scan(this.#done, (row) => {
        this.#done++;
        for (let column = 0; column < row.length; column++)
          if (this.#isDoubtful(row[column], column)) doubtful = row;
        if (!doubtful) buffer.add(row);
        return !doubtful && !buffer.isFull;
      });
      isLast = stop === undefined;
      if (!doubtful) continue;
      const problems = doubtful.map((cell, column) => this.#problemWith(cell, column));
      for (const problem of problems) if (problem) failures.add({ index: this.#done - 1 - first, problem });
      buffer.add(doubtful.map((cell, column) => (problems[column] ? null : cell)));
    }
    const { table, failures: undecoded } = buffer.take(this.schema);
    for (const failure of undecoded) failures.add(failure);
    return { table, failures, isLast };
  }

  /** The driver puts U+FFFD in place of bytes that aren't UTF-8. */
  #isDoubtful(cell: Cell, column: number): boolean {
    if (typeof cell === 'string') return cell.includes('\uFFFD');
    return typeof cell === 'object' && cell !== null && !this.#takesBytes[column];
  }

  /** Judges a cell of the row that was read last. Only a text that really has U+FFFD equals itself. */
  #problemWith(cell: Cell, index: number) {
    if (!this.#isDoubtful(cell, index)) return undefined;
    const { name: column } = this.schema.fields[index];
    if (Buffer.isBuffer(cell)) return { column, value: standInFor(cell), ...BLOB_IN_TEXT };
    const bytes = this.database
      .prepare<[number, Cell], Uint8Array>(
        `select cast(c${index} as blob) from ${this.spool} where rowid = ? and c${index} <> ?`,
      )
      .pluck()
      .get(this.#done, cell);
    return bytes && { column, value: standInFor(bytes), ...NOT_UTF8 };
  }
}
