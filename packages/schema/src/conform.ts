import { type Table, Utf8 } from 'apache-arrow';
import {
  convertTable,
  fieldsOf,
  hasMark,
  looseName,
  nameOfType,
  projectTable,
  withKeyPart,
  withMark,
} from '@rowmill/columns';
import {
  type Batch,
  type Context,
  type DeclaredColumn,
  type Processor,
  quoted,
  type Rejection,
  RowmillError,
} from '@rowmill/core';
import type { Column } from './column.js';
import { readFormats } from './read-formats.js';
import { OptionalColumnGuard } from './validators/optional-column-guard.js';
import { RequiredColumnsValidator } from './validators/required-columns-validator.js';

export type ExtraColumns = 'keep' | 'drop' | 'fail';

/** Gives a batch the declared names, types and columns. */
export class Conform implements Processor {
  readonly #warned = new WeakSet<Context>();
  readonly #required: RequiredColumnsValidator;
  readonly #optional: OptionalColumnGuard;

  constructor(
    private readonly columns: readonly Column[],
    private readonly extraColumns: ExtraColumns,
  ) {
    this.#required = new RequiredColumnsValidator(
      columns.filter(({ options }) => !options.optional).map(({ name }) => name),
    );
    this.#optional = new OptionalColumnGuard(columns.filter(({ options }) => options.optional));
  }

  /** A name matches its own spelling, or else one that differs only in letter case, spaces, `-` and `_`. */
  #columnsFor(names: readonly string[]): (Column | undefined)[] {
    const found = names.map((name) => this.columns.find((column) => column.name === name));
    const loose = new Map(
      this.columns
        .filter((column) => !found.includes(column))
        .map((column) => [looseName(column.name), column]),
    );
    const matched = found.map((column, index) => column ?? loose.get(looseName(names[index])));
    const again = matched.findIndex((column, index) => column && matched.indexOf(column) < index);
    if (again < 0) return matched;
    const [first, second] = [matched.indexOf(matched[again]), again].map((index) => quoted(names[index]));
    const message = `both ${first} and ${second} could be this column. Declare it by the very spelling that is meant.`;
    throw new RowmillError('SCHEMA_MISMATCH', message, { column: matched[again]?.name });
  }

  match(names: readonly string[]): (DeclaredColumn | undefined)[] {
    return this.#columnsFor(names).map(
      (column) => column && { name: column.name, type: column.options.format ? new Utf8() : column.type },
    );
  }

  process(batch: Batch, context: Context): Batch {
    const given = fieldsOf(batch.schema);
    const columns = this.#columnsFor(given.map(({ name }) => name));
    const extra = given.find((_, index) => !columns[index])?.name;
    const named = batch.withTable(
      projectTable(
        batch.table,
        [...given.keys()],
        given.map((field, index) => field.clone({ name: columns[index]?.name })),
      ),
    );
    this.#required.process(named, context);
    if (extra !== undefined && this.extraColumns === 'fail') {
      throw new RowmillError(
        'UNEXPECTED_COLUMN',
        `${quoted(extra)} is not declared. Declare it, or set extra_columns to keep or drop.`,
        { column: extra },
      );
    }

    const fail = (row: number, problem: Rejection) => void context.reject(batch, row, problem);
    const table = readFormats(named.table, columns, fail);
    if (!this.#warned.has(context)) this.#warnOfTypes(table, columns, context);
    const types = new Map(
      columns.flatMap((column, index) => (column ? [[index, column.type] as const] : [])),
    );
    const converted = batch.withTable(convertTable(table, types, fail));
    const absent = fieldsOf(named.schema).flatMap((field) => (hasMark(field, 'absent') ? [field.name] : []));
    return this.#arranged(this.#optional.fill(converted, absent));
  }

  #warnOfTypes(table: Table, columns: (Column | undefined)[], context: Context): void {
    this.#warned.add(context);
    for (const [index, field] of fieldsOf(table.schema).entries()) {
      const column = columns[index];
      if (!column || hasMark(field, 'untyped') || nameOfType(field.type) === nameOfType(column.type))
        continue;
      const message = `the source has ${nameOfType(field.type)}, which is converted to ${column.options.type}`;
      context.report({ severity: 'warning', code: 'DTYPE_MISMATCH', column: column.name, message });
    }
  }

  /** In the order asked for, and with the key marked for a sink to use. */
  #arranged(batch: Batch): Batch {
    const key = this.columns.filter(({ options }) => options.primaryKey).map(({ name }) => name);
    const unique = new Set(this.columns.filter(({ options }) => options.unique).map(({ name }) => name));
    const fields = fieldsOf(batch.schema).map((field) => {
      const own = unique.has(field.name) ? withMark(field, 'unique') : field;
      const marked = key.length > 0 ? withKeyPart(own, key) : own;
      return key.includes(field.name) ? withMark(marked, 'declaredKey') : marked;
    });
    const names = fields.map(({ name }) => name);
    const order =
      this.extraColumns === 'keep' ? [...fields.keys()] : this.columns.map(({ name }) => names.indexOf(name));
    return batch.withTable(
      projectTable(
        batch.table,
        order,
        order.map((index) => fields[index]),
      ),
    );
  }
}
