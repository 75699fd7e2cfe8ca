import type { DataType, Field } from 'apache-arrow';
import type { BoundQuery, Parameter } from '../contract/queries.js';
import type { KeyColumn } from '../contract/reading.js';
import type { Dialect } from '../dialect.js';

/** Builds the queries that read part of a table or a query, which has the alias `q` in all of them. */
export class Selection {
  readonly #values: Parameter[];
  readonly #conditions: string[] = [];
  #computed = '';

  /**
   * @param from A quoted table, or a query in brackets.
   * @param columns What to select for all its columns.
   */
  constructor(
    readonly dialect: Dialect,
    private readonly from: BoundQuery,
    private readonly columns = 'q.*',
  ) {
    this.#values = [...from.values];
  }

  column(field: Field<DataType>): KeyColumn {
    return { sql: `q.${this.dialect.quote(field.name)}`, type: field.type };
  }

  where(condition: (bind: (value: Parameter) => string) => string): this {
    this.#conditions.push(`(${condition((value) => this.dialect.placeholder(this.#values.push(value)))})`);
    return this;
  }

  /** What to select for all its columns, and then the computed one. */
  get everything(): string {
    return this.columns + this.#computed;
  }

  /** Adds a column to `everything`. Call it after the last `select` of anything else. */
  compute(expression: (bind: (value: Parameter) => string) => string): this {
    const { dialect } = this;
    // Placeholders with no numbers take their values in the order of the text, where this column comes first.
    const isPositional = dialect.placeholder(1) === dialect.placeholder(2);
    let count = 0;
    this.#computed = `, ${expression((value) => {
      this.#values.splice(isPositional ? count++ : this.#values.length, 0, value);
      return dialect.placeholder(this.#values.length);
    })}`;
    return this;
  }

  get isNarrowed(): boolean {
    return this.#conditions.length > 0;
  }

  /** Whether it gives the rows and the columns of its table or query as they are. */
  get isPlain(): boolean {
    return !this.isNarrowed && !this.#computed;
  }

  select(what: string, rest = ''): BoundQuery {
    const where = this.isNarrowed ? ` where ${this.#conditions.join(' and ')}` : '';
    return { sql: `select ${what} from ${this.from.sql} q${where} ${rest}`, values: [...this.#values] };
  }
}
