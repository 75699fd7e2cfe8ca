import type { TableColumn } from '../../contract/catalog.js';
import type { Editor } from '../../contract/loading.js';
import type { TableName } from '../../contract/queries.js';
import { quoteAll, quoteTable } from '../../dialect.js';
import type { Session } from '../../session.js';

/** A table that a mode changes, with the parts of statements that the modes share. In those it is `t`, and the new rows are `s`. */
export class EditedTable {
  /** The quoted name. */
  readonly sql: string;

  constructor(
    readonly session: Session,
    readonly name: TableName,
    readonly editor: Editor,
  ) {
    this.sql = quoteTable(session.dialect, name);
  }

  /** One column of the table or of the new rows. */
  at(alias: 't' | 's', { name }: TableColumn): string {
    return `${alias}.${this.session.dialect.quote(name)}`;
  }

  list(columns: readonly TableColumn[]): string {
    return quoteAll(this.session.dialect, columns);
  }

  /** The condition that `t` and `s` have one key, as the database compares keys. */
  matches(key: readonly TableColumn[]): string {
    return key.map((column) => `${this.at('t', column)} = ${this.at('s', column)}`).join(' and ');
  }

  /** The condition that `t` and `s` differ in any way in one of these columns. */
  differs(columns: readonly TableColumn[]): string {
    const { editor } = this;
    const exact = (alias: 't' | 's', column: TableColumn) => editor.exact(this.at(alias, column), column);
    const each = columns.map((column) => editor.distinct(exact('t', column), exact('s', column)));
    return anyOf(each);
  }

  /** Counts the table's rows that meet a condition, as they are now and not as a snapshot has them. */
  count(condition: string): Promise<number> {
    return this.countIn(`${this.sql} t where ${condition}${this.editor.latest ?? ''}`);
  }

  async has(condition: string): Promise<boolean> {
    const sql = `select 1 as found from ${this.sql} t where ${condition} limit 1${this.editor.latest ?? ''}`;
    return (await this.session.rows(sql.replaceAll('?', '\\?'))).length > 0;
  }

  async countIn(rows: string): Promise<number> {
    const sql = `select count(*) as found from ${rows.replaceAll('?', '\\?')}`;
    return Number((await this.session.rows<{ found: unknown }>(sql))[0].found);
  }
}

/** Joins conditions as a balanced tree, since SQLite limits the depth of an expression to less than a wide table's columns. */
function anyOf(conditions: readonly string[]): string {
  if (conditions.length <= 1) return conditions.at(0) ?? '1 = 0';
  const half = conditions.length >> 1;
  return `(${anyOf(conditions.slice(0, half))} or ${anyOf(conditions.slice(half))})`;
}
