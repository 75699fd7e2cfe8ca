import type { Schema } from 'apache-arrow';
import { type Context, type Operator, type Processor, quoted } from '@rowmill/core';
import { checkOptions, type Lineage, type OptionsOf } from '@rowmill/core/advanced';
import type { ComputedColumn } from './operators.js';
import { computeOptions, type Parameters } from './options.js';

/** Each column that `Compute` makes, with its SQL expression, or `{ sql, type }` to convert the result exactly. */
export type ComputedColumns = OptionsOf<typeof computeOptions>['columns'];

/**
 * A processor that adds or replaces columns, each from an SQL expression about one row. They are computed in order, so
 * a later one can use an earlier. A row for which an expression fails is rejected. An object lists a name such as `2024`
 * first, so give a `Map` if a column has one.
 *
 * @example
 * new Compute({ total: 'qty * price', gross: 'total * :rate' }, { parameters: { rate: 1.25 } });
 */
export class Compute implements Processor {
  readonly isPure = true;
  readonly #columns: ReadonlyMap<string, ComputedColumns[string]>;
  readonly #parameters: Parameters;
  #parsed?: Promise<ComputedColumn[]>;

  constructor(
    columns: ComputedColumns | Map<string, ComputedColumns[string]>,
    options: { parameters?: Parameters } = {},
  ) {
    const given = columns instanceof Map ? Object.fromEntries(columns) : columns;
    const checked = checkOptions(computeOptions, { ...options, columns: given });
    this.#columns = new Map(columns instanceof Map ? columns : Object.entries(checked.columns));
    this.#parameters = checked.parameters ?? {};
  }

  /** Rejects with `CONFIG_INVALID` if an expression is wrong whatever the columns are. A run does so at its first batch. */
  async verify(): Promise<this> {
    await (this.#parsed ??= this.#parse());
    return this;
  }

  lineage(column: string): Lineage | undefined {
    return this.#columns.has(column) ? undefined : { column };
  }

  async open(_: Schema, context: Context): Promise<Operator> {
    const { openCompute } = await import('./operators.js');
    return openCompute(await (this.#parsed ??= this.#parse()), this.#parameters, context);
  }

  async #parse(): Promise<ComputedColumn[]> {
    const { matchParameters, parseExpression } = await import('./sql/parse.js');
    const columns: ComputedColumn[] = [];
    for (const [name, given] of this.#columns) {
      const { sql, type } = typeof given === 'object' ? given : { sql: given, type: undefined };
      const statement = await parseExpression(
        String(sql),
        `the expression for ${quoted(name)}`,
        this.#parameters,
      );
      columns.push({ name, statement, type });
    }
    matchParameters(
      columns.map(({ statement }) => statement),
      this.#parameters,
    );
    return columns;
  }
}
