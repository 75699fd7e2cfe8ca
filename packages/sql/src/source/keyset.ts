import type { Table } from 'apache-arrow';
import { quoted, RowmillError } from '@rowmill/core';
import type { Offset, Checkpoint } from '@rowmill/core/advanced';
import type { BoundQuery } from '../contract/queries.js';
import type { KeyColumn } from '../contract/reading.js';
import type { OverlapMarks } from './overlap.js';
import type { Selection } from './selection.js';
import type { SourceQueries } from './source-queries.js';

/** Reads in the order of a key, so that a resumed run asks only for the rows after the last one. */
export class Keyset {
  #last: Offset;

  private constructor(
    /** The query selects the key again after the columns, as the server's own text, which is exact for any type. */
    readonly query: BoundQuery,
    /** How many columns the key has. */
    readonly width: number,
    private readonly checkpoint: Checkpoint,
  ) {
    this.#last = { start: checkpoint.from, skip: 0 };
  }

  /** @param isSure Whether the database itself keeps the key unique and free of nulls. */
  static async open(
    selection: Selection,
    queries: SourceQueries,
    names: readonly string[],
    isSure: boolean,
    checkpoint: Checkpoint,
    overlap?: OverlapMarks,
  ): Promise<Keyset> {
    const refusal = (message: string) =>
      new RowmillError('CONFIG_INVALID', `${message} Set order_by to columns that identify a row.`);
    if (names.length === 0) throw refusal("the table has no primary key, so a checkpoint can't resume it.");
    const { dialect } = selection;
    const { keys } = dialect;
    const columns: KeyColumn[] = [];
    for (const name of names) columns.push(selection.column(await queries.keyField(name)));
    const list = columns.map(({ sql }) => sql).join(', ');

    const from = checkpoint.from as string[] | undefined;
    const faults = ['count(*) > 1', ...columns.map(({ sql }) => `count(${sql}) = 0`)].join(' or ');
    if (
      !isSure &&
      (await queries.firstRow(selection.select('1 as found', `group by ${list} having ${faults} limit 1`)))
        .length > 0
    )
      throw refusal(
        `${names.map((name) => quoted(name)).join(', ')} has a null or a repeated value, so a checkpoint could miss rows.`,
      );
    if (from)
      selection.where(
        (bind) =>
          `(${list}) > (${columns.map((column, part) => keys.value(from[part], column, bind)).join(', ')})`,
      );
    const texts = columns.map(
      (column, part) => `${keys.text(column)} as ${dialect.quote(`rowmill_key_${part}`)}`,
    );
    overlap?.flag(selection);
    return new Keyset(
      selection.select(`${selection.everything}, ${texts.join(', ')}`, `order by ${list}`),
      names.length,
      checkpoint,
    );
  }

  /** Called with each part of the result, just before its rows are yielded. */
  mark(table: Table): void {
    const before = this.#last;
    const columns = Array.from({ length: this.width }, (_, part) =>
      table.getChildAt(table.numCols - this.width + part),
    );
    const after = (rows: number): Offset => {
      // A row that could not be read has no key either.
      for (let row = rows - 1; row >= 0; row--) {
        const start = columns.map((column) => column?.get(row) as string | null);
        if (!start.includes(null)) return { start, skip: rows - 1 - row };
      }
      return { start: before.start, skip: before.skip + rows };
    };
    this.checkpoint.mark(after);
    this.#last = after(table.numRows);
  }
}
