import type { Knex } from 'knex';
import {
  type Batch,
  type Context,
  quoted,
  type ReadContext,
  RowmillError,
  type Sink,
  type Source,
} from '@rowmill/core';
import { checkOptions, type Splitter, type TableListing } from '@rowmill/core/advanced';
import type { Database } from '../database.js';
import type { BoundQuery, Parameter, TableName } from '../contract/queries.js';
import type { Dialect } from '../dialect.js';
import { dialectOf } from '../dialects.js';
import { identifyTable } from '../identity.js';
import { sourceSettings } from '../options.js';
import { targetOf } from '../sink/replacements.js';
import { sourceTraits } from '../traits.js';
import { continueFromState } from './continuation.js';
import type { Incremental } from './cursor.js';
import { KeyRanges, type ReadSettings } from './key-ranges.js';
import { Keyset } from './keyset.js';
import { bindQuery } from './placeholders.js';
import { readBatches } from './read-batches.js';
import { SourceQueries } from './source-queries.js';

/** The options of a `SqlSource`. */
export interface SqlSourceOptions {
  /** The values of the query's `:name` placeholders. */
  readonly parameters?: Readonly<Record<string, Parameter>>;
  /** The columns that a checkpoint resumes by. By default, the table's primary key. */
  readonly orderBy?: string | readonly string[];
  /** The rows in each split of a run on workers. By default, 500,000. */
  readonly splitRows?: number;
  /** Promises that nothing writes to the source during a run, so that workers may read it without a shared snapshot. */
  readonly unchanging?: boolean;
  /** Reads only the rows that have changed since the last run. The sink must upsert or append. */
  readonly incremental?: Incremental;
  /** Reads MySQL's zero date, `0000-00-00`, as null. By default, its row is a bad row. */
  readonly zeroDatesAsNull?: boolean;
  /** How to talk to the database. By default, the built-in dialect for knex's driver. */
  readonly dialect?: Dialect;
  /** How long the database may stay silent, in seconds or as a time such as `5m`. */
  readonly timeout?: string | number;
}

/**
 * Reads a database table, or the result of a query. All of a run's sources on one knex instance see one snapshot. The
 * instance, which may be a transaction, stays the caller's to close.
 *
 * @example
 * new SqlSource(knex, { tableName: 'orders' }, { incremental: { cursor: 'updated_at' } });
 * new SqlSource(knex, 'select * from orders where id > :last', { parameters: { last: 700 } });
 */
export class SqlSource implements Source {
  declare readonly name: string;
  declare readonly resumes: Source['resumes'];
  declare readonly increments: Source['increments'];
  declare readonly versions: Source['versions'];
  declare readonly listsUnread: boolean;

  /** Lets the run's SQL sinks see which table this reads, if it is no query. */
  readonly readTable?: {
    readonly database: Database;
    readonly table: TableName;
    readonly zeroDatesAsNull?: boolean;
  };

  readonly #database: Database;
  readonly #source: BoundQuery | TableName;
  readonly #settings: ReadSettings;

  /** @param query A query or a table. A source without either can only list the tables of its schema. */
  constructor(
    knex: Knex,
    query: string | { tableName?: string; schema?: string },
    { parameters = {}, dialect = dialectOf(knex), ...settings }: SqlSourceOptions = {},
  ) {
    const { timeout, ...checked } = checkOptions(sourceSettings, settings as object);
    this.#database = { knex, dialect, timeout };
    this.#settings = checked;
    this.#source =
      typeof query === 'string'
        ? bindQuery(query, parameters, dialect)
        : { name: query.tableName ?? '', schema: query.schema };
    if (!('sql' in this.#source))
      this.readTable = {
        database: this.#database,
        table: this.#source,
        zeroDatesAsNull: checked.zeroDatesAsNull,
      };
    Object.assign(this, sourceTraits(typeof query === 'string' ? undefined : query.tableName, settings));
  }

  async tables(context: Context): Promise<TableListing> {
    if ('sql' in this.#source) throw new RowmillError('CONFIG_INVALID', 'a query has no tables to list');
    return (await import('./list-tables.js')).listTables(this.#database, this.#source.schema, context);
  }

  identify(): Promise<string | undefined> {
    return Promise.resolve(
      'sql' in this.#source ? undefined : identifyTable(this.#database.knex, this.#source),
    );
  }

  seesWritesOf(sink: object): boolean {
    const { knex, dialect } = this.#database;
    const isOneConnection = dialect.sharesConnection === true || knex.isTransaction === true;
    // A sink that opens early commits its new columns at once, where even an older snapshot meets them.
    const altersTable = (sink as Sink).wants?.earlyOpen === true;
    return (isOneConnection || altersTable) && targetOf(sink as Sink, knex) !== undefined;
  }

  splitter(): Promise<Splitter> {
    return Promise.resolve(new KeyRanges(this.#database, this.#source, this.#settings));
  }

  async *read(context: ReadContext): AsyncGenerator<Batch> {
    const [source, { orderBy, incremental, zeroDatesAsNull }, { checkpoint }] = [
      this.#source,
      this.#settings,
      context,
    ];
    context.logger.log('info', `reading ${'sql' in source ? 'a query' : `the table ${quoted(this.name)}`}`);
    const queries = await SourceQueries.open(this.#database, source, context);
    try {
      const continuation = await continueFromState(queries, incremental, context);
      const selection = continuation.selection();
      const isSure = !orderBy && !queries.dialect.allowsNullKeys;
      const overlap = await continuation.overlap?.(
        incremental?.key ?? (queries.primaryKey.length > 0 ? queries.primaryKey : orderBy) ?? [],
      );
      const keyset =
        checkpoint &&
        (await Keyset.open(selection, queries, orderBy ?? queries.primaryKey, isSure, checkpoint, overlap));
      const query = keyset?.query ?? queries.everything(overlap?.flag(selection) ?? selection);
      yield* readBatches(queries, query, context, { keyset, overlap, zeroDatesAsNull });
      continuation.remember();
    } finally {
      await queries.close();
    }
  }
}
