import type { Schema } from 'apache-arrow';
import type { Context, Operator, Processor, Rejection } from '@rowmill/core';
import { checkOptions, type Lineage, type OptionsOf } from '@rowmill/core/advanced';
import { assertOptions, type Parameters, whereOptions } from './options.js';
import type { Statement } from './sql/parse.js';

/** What the processors with an SQL condition share. */
abstract class Condition implements Processor {
  readonly isPure = true;
  #parsed?: Promise<Statement>;

  constructor(
    private readonly condition: string,
    protected readonly parameters: Parameters = {},
  ) {}

  /** Rejects with `CONFIG_INVALID` if the condition is wrong whatever the columns are. A run does so at its first batch. */
  async verify(): Promise<this> {
    await this.parsed();
    return this;
  }

  lineage(column: string): Lineage {
    return { column };
  }

  abstract open(schema: Schema, context: Context): Promise<Operator>;

  protected parsed(): Promise<Statement> {
    return (this.#parsed ??= import('./sql/parse.js').then(async ({ matchParameters, parseExpression }) => {
      const statement = await parseExpression(this.condition, 'the condition', this.parameters);
      matchParameters([statement], this.parameters);
      return statement;
    }));
  }
}

/**
 * A processor that keeps the rows for which an SQL condition is true. Those where it is false or null count as
 * filtered, and a row for which it fails is rejected.
 *
 * @example
 * new Where('total > :least', { parameters: { least: 100 } });
 */
export class Where extends Condition {
  constructor(condition: string, options: { parameters?: Parameters } = {}) {
    super(condition, checkOptions(whereOptions, { ...options, condition }).parameters);
  }

  async open(_: Schema, context: Context): Promise<Operator> {
    const { openWhere } = await import('./operators.js');
    return openWhere(await this.parsed(), this.parameters, context);
  }
}

/** What `new Assert` takes beside its condition. */
export type AssertOptions = Omit<OptionsOf<typeof assertOptions>, 'condition'>;

/**
 * A processor that rejects each row for which an SQL condition is false, with `ASSERTION_FAILED`. A null passes.
 *
 * @example
 * new Assert('shipped_on >= ordered_on', { message: 'shipped before it was ordered' });
 */
export class Assert extends Condition {
  readonly #problem: Rejection;

  constructor(condition: string, options: AssertOptions = {}) {
    const { message, severity, parameters } = checkOptions(assertOptions, { ...options, condition });
    super(condition, parameters);
    const said = message ?? `this is false: ${condition.trim().replace(/\s+/g, ' ')}`;
    this.#problem = { code: 'ASSERTION_FAILED', severity, message: said };
  }

  async open(_: Schema, context: Context): Promise<Operator> {
    const { openAssert } = await import('./operators.js');
    return openAssert(await this.parsed(), this.parameters, context, this.#problem);
  }
}
