import duckdb from '@duckdb/node-bindings';
import { type Data, type DataType, Field, Struct } from 'apache-arrow';
import type { Chunk } from '@rowmill/columns';
import type { Finding } from '@rowmill/core';
import type { Parameters } from './options.js';
import { DuckDbError, identifier, type Session } from './session.js';
import { checkImplicitCasts } from './sql/implicit-casts.js';
import { checkedExpression } from './sql/overflows.js';
import { bindToOneRow, type Statement } from './sql/parse.js';
import { planOf } from './sql/plan.js';
import { suspicionsOf } from './sql/suspects.js';
import { InputTable } from './values/input-table.js';
import { hasFloats } from './values/non-finite.js';
import { columnsOf } from './values/results.js';
import { fieldOf } from './values/types.js';

/**
 * How to run an expression. `strict` fails as a whole. `lenient` gives a null struct for a row that fails, where
 * try() can be used at all. `wary` gives the same, but sooner if some rows do fail.
 */
export type Manner = 'strict' | 'lenient' | 'wary';

let tables = 0;

/** One expression in DuckDB, with the table that it reads each batch from. */
export class BoundExpression {
  /** The result's field, which is the same for every batch. */
  field!: Field<DataType>;
  /** The SQL that is run, with any checks that `check` has added. */
  sql: string;

  readonly #table: InputTable;
  readonly #from: string;
  readonly #prepared = new Map<Manner, duckdb.PreparedStatement>();

  constructor(
    private readonly session: Session,
    private readonly statement: Statement,
    private readonly parameters: Parameters,
    private readonly inputs: readonly Field<DataType>[],
  ) {
    this.sql = statement.sql;
    const name = `rows ${++tables}`;
    this.#table = new InputTable(session, name, inputs);
    // The subquery hides the table's `rowid`, which would differ with the size of the batches.
    this.#from = `(select * from ${identifier(name)})`;
  }

  /** Fails if the expression doesn't suit the columns. All of a session's expressions are bound before any is run. */
  async bind(name: string): Promise<void> {
    const { session, statement, parameters } = this;
    await this.#table.create();
    await bindToOneRow(session, statement, this.#from, parameters);
    this.field = await session.select(`select ${statement.sql} from ${this.#from}`, parameters, (result) =>
      fieldOf(name, duckdb.column_logical_type(result, 0)),
    );
  }

  /** Does as `checkImplicitCasts` for the bound expression, and has it fail from now on where a float overflows. */
  async check(): Promise<Finding | undefined> {
    const { session, statement, parameters } = this;
    const plan = await planOf(session, `select ${statement.sql} from ${this.#from}`, parameters);
    const warning = checkImplicitCasts(plan, statement.title);
    const floats = this.inputs.filter(({ type }) => hasFloats(type)).map(({ name }) => identifier(name));
    const excuse = String.raw`regexp_matches(concat_ws(' ', ${["''", ...floats.map((each) => `${each}::varchar`)].join()}), '\b(inf|nan)\b')`;
    this.sql = await checkedExpression(statement, plan, excuse);
    return warning;
  }

  /** Gives a struct for each row, with the expression's value as its member. */
  async run(pieces: readonly Chunk[], manner: Manner): Promise<Data> {
    const { session, parameters } = this;
    const prepared = await this.#prepare(manner);
    await session.discardRows();
    try {
      for (const piece of pieces) this.#table.append(piece);
    } finally {
      this.#table.finish();
    }
    const outcome = new Field<DataType>('', new Struct([this.field]), true);
    return session.execute(prepared, parameters, (result) => columnsOf(result, [outcome]).columns[0]);
  }

  /** A manner that DuckDB refuses for this expression gives way to the next plainer one. */
  async #prepare(manner: Manner): Promise<duckdb.PreparedStatement> {
    const { session, parameters } = this;
    let prepared = this.#prepared.get(manner);
    if (prepared) return prepared;
    try {
      await session.discardRows();
      prepared = await session.prepare(`select ${await this.#sqlFor(manner)} from ${this.#from}`);
      // A statement with parameters is only bound once it has their values.
      await session.execute(prepared, parameters, () => undefined);
    } catch (error) {
      if (manner === 'strict' || !(error instanceof DuckDbError)) throw error;
      prepared = await this.#prepare(manner === 'wary' ? 'lenient' : 'strict');
    }
    this.#prepared.set(manner, prepared);
    return prepared;
  }

  async #sqlFor(manner: Manner): Promise<string> {
    const outcome = `${manner === 'strict' ? '' : 'try'}({'value': ${this.sql}})`;
    const suspicions = manner === 'wary' ? await suspicionsOf(this.statement) : [];
    const branches = suspicions.map((condition) => `when try(${condition}) then ${outcome}`);
    return branches.length > 0 ? `case ${branches.join(' ')} else ${outcome} end` : outcome;
  }
}
