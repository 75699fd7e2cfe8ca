import type { Table } from 'apache-arrow';
import type { Versions } from '@rowmill/core/advanced';
import type { Cursor } from './cursor.js';
import type { Increment } from './increments.js';
import type { Selection } from './selection.js';

/**
 * Tells the engine which rows the next run will read again, so that a sink which appends gets each version once. The
 * server decides that, in a last column of the result, since only it knows how the cursor's values compare. A row's
 * horizon is the cursor of the last run to read it.
 */
export class OverlapMarks {
  private constructor(
    private readonly versions: Versions,
    private readonly cursor: Cursor,
    private readonly increment: Increment,
    private readonly key: readonly string[],
  ) {}

  static async open(versions: Versions, cursor: Cursor, increment: Increment, key: readonly string[]) {
    const passed = new Set<string>();
    for (const horizon of versions.horizons)
      if (await cursor.hasPassed(JSON.parse(horizon) as string | null, increment.cursor)) passed.add(horizon);
    versions.forget((horizon) => passed.has(horizon));
    return new OverlapMarks(versions, cursor, increment, key);
  }

  /** Adds the column that `mark` reads. */
  flag(selection: Selection): Selection {
    const { cursor } = this.increment;
    return selection.compute((bind) => {
      const condition = cursor === null ? '1 = 1' : this.cursor.window(cursor, bind);
      return `case when ${condition} then 'y' else 'n' end as rowmill_again`;
    });
  }

  /** Called with each part of the result, just before its rows are yielded. */
  mark(table: Table): void {
    const [flags, horizon] = [table.getChildAt(table.numCols - 1), JSON.stringify(this.increment.cursor)];
    this.versions.mark({
      key: this.key,
      cursor: this.cursor.name,
      horizonOf: (row) => (flags?.get(row) === 'n' ? undefined : horizon),
    });
  }
}
