import { hasTag, looseName, nearestName } from '@rowmill/columns/internal';
import { type Batch, type Context, quoted, RowmillError } from '@rowmill/core';
import type { Column } from '../column.js';
import { TableValidator } from './table-validator.js';

/**
 * Checks that a table has some columns. Each missing one is a critical `MISSING_REQUIRED_COLUMN`, since no row can be
 * good without it.
 *
 * @example
 * const result = new RequiredColumnsValidator(['id', 'email']).validate(customers);
 */
export class RequiredColumnsValidator extends TableValidator {
  /** @param declared The table's declared columns, whose aliases help to find the header that was meant. */
  constructor(
    private readonly columns: readonly string[],
    private readonly declared: readonly Column[] = [],
  ) {
    super();
  }

  override process(batch: Batch, context: Context): Batch {
    const names = batch.schema.fields.filter((field) => !hasTag(field, 'absent')).map(({ name }) => name);
    const file = batch.numRows > 0 ? batch.origin?.place(0).file : undefined;
    const problems = this.columns
      .filter((column) => !names.includes(column))
      .map((column) => {
        const nearest = this.#nearest(column, names);
        const hint = nearest === undefined ? '' : ` It has ${quoted(nearest)}.`;
        return {
          code: 'MISSING_REQUIRED_COLUMN',
          column,
          file,
          message: `the source has no column ${quoted(column)}.${hint} Add it, or declare it optional.`,
        };
      });
    const last = problems.pop();
    if (!last) return batch;
    for (const problem of problems) context.report({ ...problem, severity: 'critical' });
    throw new RowmillError(last.code, last.message, last);
  }

  /** Finds the header that most likely stands for a missing column: a misspelling of it, or one with more or fewer words. */
  #nearest(column: string, names: readonly string[]): string | undefined {
    const free = names.filter((name) => !this.declared.some((each) => each.name === name));
    const wanted = this.declared.find(({ name }) => name === column)?.headers ?? [column];
    const holds = (whole: string, part: string) =>
      looseName(part).length > 2 && looseName(whole).includes(looseName(part));
    return (
      wanted.map((header) => nearestName(header, free)).find(Boolean) ??
      free.find((name) => wanted.some((header) => holds(name, header) || holds(header, name)))
    );
  }
}
