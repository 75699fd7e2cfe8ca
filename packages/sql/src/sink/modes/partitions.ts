import { Field, Utf8 } from 'apache-arrow';
import { toText } from '@rowmill/columns';
import { KeyIndex, keysOf } from '@rowmill/columns/internal';
import type { TableColumn } from '../../contract/catalog.js';
import type { RowSet, Temporary } from '../../contract/loading.js';
import type { EditedTable } from './edited-table.js';

const TEXT = new Field('', new Utf8(), true);

/** Some partitions of a table, as their columns' values in a temporary table. Texts are compared exactly, and null is a value. */
export class Partitions {
  readonly temporary: Temporary;

  constructor(
    private readonly table: EditedTable,
    readonly columns: readonly TableColumn[],
  ) {
    this.temporary = table.editor.temporary({ columns });
  }

  /** Adds the partitions of some rows, whose values are those of the columns `given`. */
  async add(sets: readonly RowSet[], given = this.columns): Promise<void> {
    const seen = new KeyIndex();
    const distinct = sets.flatMap(({ columns: all, rows }) => {
      const columns = this.columns.map((column) => all[given.indexOf(column)]);
      const keys = keysOf(
        columns.map(() => TEXT),
        columns.map(({ field, data }) => toText(field, data)),
      );
      const firsts = rows.filter((row) => seen.add(keys, row));
      return firsts.length > 0 ? [{ columns, rows: firsts }] : [];
    });
    await this.temporary.create();
    if (distinct.length > 0) await this.temporary.load(distinct);
  }

  /** Adds the partitions of a table or of a query in brackets. */
  async addFrom(rows: string): Promise<void> {
    const { table, columns, temporary } = this;
    const values = columns.map((column) => table.at('s', column));
    const exact = this.#texts.map((column) => table.editor.exact(table.at('s', column), column));
    await temporary.create();
    await table.editor.run(
      `insert into ${temporary.name} (${table.list(columns)}) select ${values.join(', ')} from ${rows} s group by ${[...values, ...exact].join(', ')}`,
    );
  }

  /** The condition that the row `t` is in one of the partitions. */
  async contains(): Promise<string> {
    const { table, temporary } = this;
    await temporary.create();
    const conditions = [];
    for (const column of this.columns) {
      const [ours, theirs] = [table.at('t', column), table.at('s', column)];
      // Only a plain comparison can use an index or a hash.
      const hasNull = (await table.countIn(`${temporary.name} s where ${theirs} is null`)) > 0;
      conditions.push(hasNull ? `not (${table.editor.distinct(ours, theirs)})` : `${ours} = ${theirs}`);
    }
    return `exists (select 1 from ${temporary.name} s where ${conditions.join(' and ')} and not (${table.differs(this.#texts)}))`;
  }

  get #texts(): TableColumn[] {
    return this.columns.filter(({ capacity }) => capacity.kind === 'text');
  }
}
