import { Schema } from 'apache-arrow';
import type { Knex } from 'knex';
import { chunksOf, fieldsOf, tableOf, withKeyPart } from '@rowmill/columns';
import { Batch, quoted, type ReadContext, RowmillError, type Source } from '@rowmill/core';
import { type BoundQuery, type Dialect, type Parameter, quoteTable, type TableName } from '../dialect.js';
import { dialectOf } from '../dialects.js';
import { identifyTable } from '../identity.js';
import { Session } from '../session.js';
import { bindQuery } from './placeholders.js';

export interface SqlSourceOptions {
  /** The values of the query's `:name` placeholders. */
  readonly parameters?: Readonly<Record<string, Parameter>>;
}

/** A query's result or a whole table, as it was at one moment. It borrows the knex instance. */
export class SqlSource implements Source {
  readonly #dialect: Dialect;
  readonly #query: BoundQuery;
  readonly #table?: TableName;

  constructor(
    private readonly knex: Knex,
    query: string | { tableName: string; schema?: string },
    { parameters = {} }: SqlSourceOptions = {},
  ) {
    this.#dialect = dialectOf(knex);
    if (typeof query === 'string') this.#query = bindQuery(query, parameters, this.#dialect);
    else {
      this.#table = { name: query.tableName, schema: query.schema };
      this.#query = { sql: `select * from ${quoteTable(this.#dialect, this.#table)}`, values: [] };
    }
  }

  get name(): string {
    return this.#table?.name ?? 'query';
  }

  identify(): Promise<string | undefined> {
    return Promise.resolve(this.#table && identifyTable(this.knex, this.#table));
  }

  async *read(context: ReadContext): AsyncGenerator<Batch> {
    context.logger.log('info', `reading ${this.#table ? `the table ${quoted(this.name)}` : 'a query'}`);
    const session = await Session.open(this.knex, this.#dialect, 'reading', context.signal);
    try {
      const key = await this.#primaryKey(session);
      let schema: Schema | undefined;
      for await (const { table, failures } of this.#dialect.read(session, this.#query, context)) {
        schema ??= new Schema(fieldsOf(table.schema).map((field) => withKeyPart(field, key)));
        const batch = new Batch(tableOf(schema, chunksOf(table)));
        for (const { index, problem } of failures) context.reject(batch, index, problem);
        context.progress({ phase: 'reading' });
        yield batch;
      }
    } finally {
      await session.close();
    }
  }

  async #primaryKey(session: Session): Promise<readonly string[]> {
    if (!this.#table) return [];
    const info = await this.#dialect.describe(session, this.#table);
    if (info) return info.primaryKey;
    throw new RowmillError(
      'TABLE_NOT_FOUND',
      `there is no such table as ${quoted(this.name)}. Check its name and schema.`,
    );
  }
}
