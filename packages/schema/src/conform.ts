import { type Table, Utf8 } from 'apache-arrow';
import { convertTable, fieldsOf, nameOfType, projectTable } from '@rowmill/columns';
import {
  hasTag,
  isNumeric,
  isText,
  withAmounts,
  withKeyPart,
  withTag,
  withoutTag,
} from '@rowmill/columns/internal';
import {
  type Batch,
  type Context,
  type Operator,
  type Processor,
  quoted,
  type Rejection,
  RowmillError,
} from '@rowmill/core';
import type { DeclaredColumn } from '@rowmill/core/advanced';
import type { Column } from './column.js';
import { matchNames } from './match-names.js';
import { TypedValues } from './typed-values.js';
import { OptionalColumnGuard } from './validators/optional-column-guard.js';
import { RequiredColumnsValidator } from './validators/required-columns-validator.js';

/** What happens to a source's columns that are not declared: they are kept, dropped, or fail the run. */
export type ExtraColumns = 'keep' | 'drop' | 'fail';

/** Renames and converts a batch's columns to match their declarations, and adds the optional ones that it lacks. */
export class Conform implements Processor {
  readonly #required: RequiredColumnsValidator;
  readonly #optional: OptionalColumnGuard;

  constructor(
    private readonly columns: readonly Column[],
    private readonly extraColumns: ExtraColumns,
  ) {
    this.#required = new RequiredColumnsValidator(
      columns.filter(({ options }) => !options.optional).map(({ name }) => name),
      columns,
    );
    this.#optional = new OptionalColumnGuard(columns.filter(({ options }) => options.optional));
  }

  match(names: readonly string[]): (DeclaredColumn | undefined)[] {
    return matchNames(names, this.columns).map((column) => column && declarationOf(column));
  }

  open(): Operator {
    let batches = 0;
    let typed: TypedValues | undefined;
    return {
      process: (batch, context) =>
        this.#conform(batch, context, (typed ??= new TypedValues(context)), batches++ === 0),
    };
  }

  #conform(batch: Batch, context: Context, typed: TypedValues, isFirst: boolean): Batch {
    const given = fieldsOf(batch.schema);
    const columns = matchNames(
      given.map(({ name }) => name),
      this.columns,
    );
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
    if (isFirst) this.#warnOfTypes(named.table, columns, context);
    const table = typed.read(named.table, columns, fail);
    const types = new Map(
      columns.flatMap((column, index) => (column ? [[index, column.type] as const] : [])),
    );
    const converted = batch.withTable(convertTable(table, types, fail));
    const absent = fieldsOf(named.schema).flatMap((field) => (hasTag(field, 'absent') ? [field.name] : []));
    return this.#arranged(this.#optional.fill(converted, absent));
  }

  #warnOfTypes(table: Table, columns: (Column | undefined)[], context: Context): void {
    for (const [index, field] of fieldsOf(table.schema).entries()) {
      const column = columns[index];
      if (!column || hasTag(field, 'untyped') || nameOfType(field.type) === nameOfType(column.type)) continue;
      if (column.formats.length > 0 && isText(field.type)) continue;
      const message = `the source has ${nameOfType(field.type)}, which is converted to ${column.options.type}`;
      context.report({ severity: 'warning', code: 'DTYPE_MISMATCH', column: column.name, message });
    }
  }

  /** Puts the columns in their final order, and sets the field tags that tell a sink which are keys or unique. */
  #arranged(batch: Batch): Batch {
    const key = this.columns.filter(({ options }) => options.primaryKey).map(({ name }) => name);
    const unique = new Set(this.columns.filter(({ options }) => options.unique).map(({ name }) => name));
    const declared = new Set(this.columns.map(({ name }) => name));
    const fields = fieldsOf(batch.schema).map((given) => {
      // A column that is declared as a string must be written as text, even if its values look like numbers.
      // How its amounts were typed is of no concern to later steps.
      const field = declared.has(given.name) ? withAmounts(withoutTag(given, 'numeric'), undefined) : given;
      const own = unique.has(field.name) ? withTag(field, 'unique') : field;
      const tagged = key.length > 0 ? withKeyPart(own, key) : own;
      return key.includes(field.name) ? withTag(tagged, 'declaredKey') : tagged;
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

function declarationOf({ name, type, formats, options }: Column): DeclaredColumn {
  const { format, round, message, description } = options;
  return {
    name,
    type: formats.length > 0 ? new Utf8() : type,
    ...(isNumeric(type) && format && { isPercent: true }),
    ...(round && { round }),
    ...((message ?? description) && {
      words: { ...(message && { problem: message }), ...(description && { hint: description }) },
    }),
  };
}
