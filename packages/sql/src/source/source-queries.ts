import { DataType, type Field, Precision } from 'apache-arrow';
import type { Knex } from 'knex';
import { columnIndices, fieldsOf } from '@rowmill/columns';
import { quoted, type ReadContext, RowmillError } from '@rowmill/core';
import {
  type BoundQuery,
  type Dialect,
  quoteTable,
  type ResultPart,
  type TableInfo,
  type TableName,
} from '../dialect.js';
import { Session } from '../session.js';
import { Selection } from './selection.js';

/** Asks about one source's table or query. Each question has a session of its own, since a read leaves its transaction open. */
export class SourceQueries {
  readonly #from: BoundQuery;
  #info?: TableInfo;

  constructor(
    private readonly knex: Knex,
    private readonly dialect: Dialect,
    private readonly source: BoundQuery | TableName,
    private readonly context: ReadContext,
  ) {
    this.#from =
      'sql' in source
        ? { ...source, sql: `(${source.sql})` }
        : { sql: quoteTable(dialect, source), values: [] };
  }

  get identity(): string[] {
    return [this.#from.sql, ...this.#from.values.map(String)];
  }

  selection(): Selection {
    return new Selection(this.dialect, this.#from);
  }

  async primaryKey(): Promise<readonly string[]> {
    if ('sql' in this.source) return [];
    const session = await this.#open();
    this.#info = await this.dialect.describe(session, this.source).finally(() => session.close());
    if (this.#info) return this.#info.primaryKey;
    throw new RowmillError(
      'TABLE_NOT_FOUND',
      `there is no such table as ${quoted(this.source.name)}. Check its name and schema.`,
    );
  }

  async *read(query: BoundQuery, context = this.context): AsyncGenerator<ResultPart> {
    const session = await this.#open();
    try {
      yield* this.dialect.read(session, query, context);
    } finally {
      await session.close();
    }
  }

  /** Undefined if there is no row. */
  async firstValue(query: BoundQuery): Promise<unknown> {
    return (await this.#all(query))
      .find(({ table }) => table.numRows > 0)
      ?.table.getChildAt(0)
      ?.get(0) as unknown;
  }

  /** A column whose values sort as they compare, and have an exact text. */
  async keyField(column: string): Promise<Field<DataType>> {
    const [{ table }] = await this.#all(this.selection().select('*', 'limit 0'));
    const field = fieldsOf(table.schema)[columnIndices(table.schema, [column])[0]];
    const isSingle = DataType.isFloat(field.type) && field.type.precision !== Precision.DOUBLE;
    if (
      !isSingle &&
      !this.#info?.columns.some(({ name, type }) => name === column && /^(enum|set|bit)\b/.test(type))
    )
      return field;
    throw new RowmillError(
      'DTYPE_MISMATCH',
      "a column of this type can't be a cursor or order a checkpoint. Choose another.",
      { column },
    );
  }

  async #all(query: BoundQuery): Promise<ResultPart[]> {
    const parts: ResultPart[] = [];
    for await (const part of this.read(query, { ...this.context, maxRecords: undefined })) parts.push(part);
    return parts;
  }

  #open(): Promise<Session> {
    return Session.open(this.knex, this.dialect, 'reading', this.context.signal);
  }
}
