import * as z from 'zod';
import { columnIndices, filter } from '@rowmill/columns';
import { compare, type Literal, type Operator, OPERATORS } from '@rowmill/columns/internal';
import { type Batch, codeOf, type Processor } from '@rowmill/core';
import { checkOptions, type Lineage } from '@rowmill/core/advanced';

export const filterRowsOptions = z.strictObject({
  column: z.string().describe('The column to compare'),
  operator: z.enum(OPERATORS),
  value: z
    .union([z.string(), z.number(), z.bigint(), z.boolean()])
    .describe(
      "What to compare with. A string is read as the column's type if that is a date, time or decimal",
    ),
});

/**
 * A processor that keeps the rows where a column compares with a value as the operator says. The comparison is exact,
 * and a null never passes. The other rows count as filtered.
 *
 * @example
 * new FilterRows('quantity', '>', 0);
 */
export class FilterRows implements Processor {
  readonly isPure = true;

  /**
   * @param value What to compare with. A string is read as the column's type if that is a date, a time or a decimal.
   * @param otherValue Used instead of `value` if the column's type can't be compared with `value`. A pipeline file
   * needs it for a param such as `42`, which may be meant as text or as a number.
   */
  constructor(
    private readonly column: string,
    private readonly operator: Operator,
    private readonly value: Literal,
    private readonly otherValue?: Literal,
  ) {
    checkOptions(filterRowsOptions, { column, operator, value });
  }

  lineage(column: string): Lineage {
    return { column };
  }

  process(batch: Batch): Batch {
    const [index] = columnIndices(batch.schema, [this.column]);
    const filterBy = (value: Literal) => filter(batch, compare(batch.table, index, this.operator, value));
    try {
      return filterBy(this.value);
    } catch (error) {
      if (this.otherValue === undefined || codeOf(error) !== 'DTYPE_MISMATCH') throw error;
      return filterBy(this.otherValue);
    }
  }
}
