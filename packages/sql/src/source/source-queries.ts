import { DataType, type Field, Precision, type Schema } from 'apache-arrow';
import { columnIndices, fieldsOf } from '@rowmill/columns';
import { quoted, type ReadContext, RowmillError } from '@rowmill/core';
import type { Database } from '../database.js';
import type { TableInfo } from '../contract/catalog.js';
import type { BoundQuery, TableName } from '../contract/queries.js';
import type { ResultPart } from '../contract/reading.js';
import { type Dialect, quoteTable } from '../dialect.js';
import { DatabaseError } from '../failures.js';
import { releasable } from './open-reads.js';
import { placeIn } from './placeholders.js';
import { Selection } from './selection.js';
import { type Joining, Snapshot } from './snapshot.js';

/** Asks about one source's table or query, inside the run's snapshot of the database. It must be closed. */
export class SourceQueries {
  readonly #from: BoundQuery;
  #info?: TableInfo;
  #columns?: Schema;
  #isClosed = false;

  private constructor(
    readonly dialect: Dialect,
    private readonly source: BoundQuery | TableName,
    private readonly context: ReadContext,
    private readonly snapshot: Snapshot,
  ) {
    this.#from =
      'sql' in source
        ? { ...source, sql: `(${source.sql})` }
        : { sql: quoteTable(dialect, source), values: [] };
  }

  /** Joins the snapshot, and looks a table up in the catalog. */
  static async open(
    database: Database,
    source: BoundQuery | TableName,
    context: ReadContext,
    joining?: Joining,
  ): Promise<SourceQueries> {
    const snapshot = await Snapshot.join(database, context, joining);
    try {
      const queries = new SourceQueries(database.dialect, source, context, snapshot);
      if ('sql' in source) return queries;
      queries.#info = await database.dialect.describe(snapshot.session, source);
      if (queries.#info) return queries;
      const orNew = snapshot.isOlder
        ? ' If it was made or replaced during this run, start the run again.'
        : '';
      throw new RowmillError(
        'TABLE_NOT_FOUND',
        `there is no such table as ${quoted(source.name)}. Check its name and schema.${orNew}`,
      );
    } catch (error) {
      await snapshot.leave();
      throw error;
    }
  }

  /** It is empty for a query, and for a table that has none. */
  get primaryKey(): readonly string[] {
    return this.#info?.primaryKey ?? [];
  }

  /** The seconds since the snapshot was taken. */
  get snapshotAge(): number {
    return this.snapshot.age;
  }

  /** What other processes import the snapshot by, if it has been exported. */
  get snapshotToken(): string | undefined {
    return this.snapshot.token;
  }

  /** The table or the query, with its parameters. */
  get identity(): string[] {
    return [this.#from.sql, ...this.#from.values.map(String)];
  }

  selection(): Selection {
    const { dialect } = this;
    const columns = this.#info?.columns ?? [];
    const listed = columns.some(({ isInvisible }) => isInvisible)
      ? columns.map(({ name }) => `q.${dialect.quote(name)}`).join(', ')
      : undefined;
    return new Selection(dialect, this.#from, listed);
  }

  /** The query for all of a selection's columns. A user's own query is sent as it is, if it can be, which keeps its order. */
  everything(selection: Selection): BoundQuery {
    return 'sql' in this.source && selection.isPlain ? this.source : selection.select(selection.everything);
  }

  identifyDatabase(): Promise<readonly (string | null)[]> {
    return this.dialect.identify(this.snapshot.session, 'sql' in this.source ? undefined : this.source);
  }

  /**
   * Reads the source's rows, and then closes this object.
   * @param earlier The columns as they were first read, when a checkpoint is resumed.
   */
  readRows(query: BoundQuery, earlier?: Schema): AsyncGenerator<ResultPart> {
    return releasable(this.context.run, this.#readRows(query, earlier));
  }

  /** A result that is not the source's rows, part by part, whatever the run's limit. */
  stream(query: BoundQuery): AsyncGenerator<ResultPart> {
    return this.#read(query, { ...this.context, maxRecords: undefined });
  }

  /** The whole result of a question about the source, whatever the run's limit. */
  async ask(query: BoundQuery): Promise<ResultPart[]> {
    const parts: ResultPart[] = [];
    for await (const part of this.stream(query)) parts.push(part);
    return parts;
  }

  /** The values of a result's first row. It is empty if there is no row. */
  async firstRow(query: BoundQuery): Promise<unknown[]> {
    const table = (await this.ask(query)).find((part) => part.table.numRows > 0)?.table;
    return table?.schema.fields.map((_, index) => table.getChildAt(index)?.get(0) as unknown) ?? [];
  }

  /** The source's columns, as a result with no rows has them. */
  async columns(): Promise<Schema> {
    const selection = this.selection();
    return (this.#columns ??= (
      await this.ask(selection.select(selection.everything, 'limit 0'))
    )[0].table.schema);
  }

  /** Looks a column up for use as a key or a cursor. It fails unless its values sort as they compare, and have an exact text. */
  async keyField(column: string): Promise<Field<DataType>> {
    const schema = await this.columns();
    const field = fieldsOf(schema)[columnIndices(schema, [column])[0]];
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

  /** Lets the next table use the snapshot. It may be called twice. */
  async close(): Promise<void> {
    if (this.#isClosed) return;
    this.#isClosed = true;
    await this.snapshot.leave();
  }

  async *#readRows(query: BoundQuery, earlier?: Schema): AsyncGenerator<ResultPart> {
    const { snapshot, context } = this;
    const parts = this.#read(query, context, earlier);
    let rows = 0;
    try {
      for (let next; !(next = await parts.next()).done;) {
        snapshot.noteLastQuery();
        rows += next.value.table.numRows;
        yield next.value;
      }
      await snapshot.verify();
    } finally {
      // Cutting a result off ends its connection, and the snapshot with it. One that has reached the limit is nearly over.
      const mustFinish = snapshot.isKept && rows >= (context.maxRecords ?? Infinity);
      await (mustFinish ? discard(parts) : parts.return(undefined)).finally(() => this.close());
    }
  }

  async *#read(query: BoundQuery, context: ReadContext, earlier?: Schema): AsyncGenerator<ResultPart> {
    const { source } = this;
    try {
      yield* this.dialect.read(this.snapshot.session, query, context, earlier);
    } catch (error) {
      if (!(error instanceof DatabaseError) || !('sql' in source)) throw error;
      throw error.with(({ offset = -1 }) => ({
        place: placeIn(source, offset - query.sql.indexOf(source.sql)),
      }));
    }
  }
}

/** Reads a result to its end. A fault there is beyond the rows that were asked for, and so fails nothing. */
async function discard(parts: AsyncGenerator<ResultPart>): Promise<void> {
  while (!(await parts.next().catch(() => ({ done: true }))).done);
}
