import { type Finding, quoted } from '@rowmill/core';
import { counted } from '@rowmill/core/advanced';
import type { Sighting } from '@rowmill/columns/internal';

/** The facts about a column that may deserve a message, depending on whether the column is declared. */
export interface ColumnRemarks {
  /** The column's cells that hold an error, such as `#N/A`. */
  errors?: Sighting;
  /** How many of the column's text cells have spaces around them. */
  spaced: number;
  /** The currencies that the formats of the column's numbers show, each with its first cell. */
  readonly currencies: Map<string, Sighting['first']>;
}

/** Gathers the remarks on a sheet's columns over all its blocks. */
export class CellRemarks {
  readonly #columns = new Map<number, ColumnRemarks>();

  add(column: number, { errors, spaced, currencies }: ColumnRemarks): void {
    const all: ColumnRemarks = this.#columns.get(column) ?? { spaced: 0, currencies: new Map() };
    this.#columns.set(column, all);
    all.spaced += spaced;
    for (const [currency, first] of currencies)
      if (!all.currencies.has(currency)) all.currencies.set(currency, first);
    if (errors) all.errors = { ...(all.errors ?? errors), count: (all.errors?.count ?? 0) + errors.count };
  }

  firstCurrency(column: number): string | undefined {
    return this.#columns.get(column)?.currencies.keys().next().value;
  }

  /**
   * Yields the messages about the columns. An error cell in a declared column gets no warning, because its
   * row is rejected instead.
   */
  *findings(
    file: string,
    columns: readonly { column: number; name: string; isDeclared: boolean; isNumber: boolean }[],
  ): Generator<Finding> {
    let trimmed = 0;
    for (const { column, name, isDeclared, isNumber } of columns) {
      const { errors, spaced = 0, currencies = [] } = this.#columns.get(column) ?? {};
      const shown = [...currencies];
      // A declared number fails the run instead, at the cell.
      if (shown.length > 1 && !isNumber) {
        const [[first], [second, place]] = shown;
        const message = `this cell's format shows ${quoted(second)}, but an earlier one shows ${quoted(first)}. Only the numbers are read, so give the currency a column of its own.`;
        yield { severity: 'warning', code: 'AMBIGUOUS_VALUE', column: name, ...place, message };
      }
      if (isDeclared) trimmed += spaced;
      if (isDeclared || !errors) continue;
      const others = errors.count > 1 ? `, and the column has ${counted(errors.count - 1, 'other')}` : '';
      const message = `${quoted(errors.sample)} is an Excel error${others}. Errors are read as text. List them in null_values to read them as null, or declare the column to make their rows bad.`;
      yield { severity: 'warning', code: 'ERROR_CELL', column: name, ...errors.first, message };
    }
    if (trimmed === 0) return;
    const message = `removed spaces around ${counted(trimmed, 'value')}. Set trim: false to keep them.`;
    yield { severity: 'info', code: 'SPACES_TRIMMED', file, message };
  }
}
