import { matchName } from '@rowmill/columns/internal';
import { type Batch, quoted, type ReadContext, RowmillError, type Source } from '@rowmill/core';
import { checkOptions, type OptionsOf } from '@rowmill/core/advanced';
import { type Parameters, queryOptions } from './options.js';
import type { Statement } from './sql/parse.js';
import { tablesIn } from './sql/syntax-tree.js';

/** What `new DuckDbSource` takes beside its query. */
export type DuckDbSourceOptions = Omit<OptionsOf<typeof queryOptions>, 'query'>;

/**
 * A source of the rows of an SQL query over other tables of the run. It sees the rows that they wrote, or kept if they
 * have no sink, and spills to the temporary folder if it needs more memory than it may use.
 *
 * @example
 * new DuckDbSource('select region, sum(total) as total from orders group by all order by all');
 */
export class DuckDbSource implements Source {
  readonly resumes = 'a query needs all the rows of its tables in one run';
  readonly splitter = this.resumes;

  readonly #parameters: Parameters;
  readonly #memoryLimit: string;
  #parsed?: Promise<Statement>;
  /** The tables that the query reads, as the run spells their names. */
  #tables: string[] = [];

  constructor(
    private readonly query: string,
    options: DuckDbSourceOptions = {},
  ) {
    const { parameters = {}, memoryLimit } = checkOptions(queryOptions, { ...options, query });
    [this.#parameters, this.#memoryLimit] = [parameters, memoryLimit];
  }

  /** Rejects with `CONFIG_INVALID` if the query is wrong whatever the tables are. */
  async verify(): Promise<this> {
    await this.#parse();
    return this;
  }

  async needs(tables: readonly string[]): Promise<string[]> {
    const candidates = tables.map((name) => ({ name }));
    const named = tablesIn((await this.#parse()).tree).map(
      (name) => matchName(name, candidates)?.name ?? name,
    );
    const needed = [...new Set(named)];
    const alike = needed.find((name) =>
      needed.some((other) => other !== name && other.toLowerCase() === name.toLowerCase()),
    );
    if (alike !== undefined)
      throw new RowmillError(
        'CONFIG_INVALID',
        `DuckDB ignores case, so it can't tell ${quoted(alike)} from another table. Rename one.`,
      );
    return (this.#tables = needed);
  }

  canReadAgain(): Promise<boolean> {
    return Promise.resolve(true);
  }

  async *read(context: ReadContext): AsyncGenerator<Batch> {
    const { runQuery } = await import('./run-query.js');
    const statement = await this.#parse();
    yield* runQuery(
      { statement, parameters: this.#parameters, tables: this.#tables, memoryLimit: this.#memoryLimit },
      context,
    );
  }

  #parse(): Promise<Statement> {
    return (this.#parsed ??= import('./sql/parse.js').then(async ({ matchParameters, parseQuery }) => {
      const statement = await parseQuery(this.query, this.#parameters);
      matchParameters([statement], this.#parameters);
      return statement;
    }));
  }
}
