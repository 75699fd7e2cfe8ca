import type { RowRecord } from '@rowmill/columns';
import { repeatedName } from '@rowmill/columns/internal';
import { quoted, RowmillError } from '@rowmill/core';
import { checkOptions, type DeclaredColumn, type Rules, type Stage } from '@rowmill/core/advanced';
import { Column } from './column.js';
import { Conform, type ExtraColumns } from './conform.js';
import { ConvertedRows } from './converted-rows.js';
import { wordsOf } from './match-names.js';
import { named, type NamedCheck, RecordChecks } from './records/record-checks.js';
import type { RecordCheck } from './records/record-validator.js';
import {
  type ForeignKey,
  type ForeignKeyOptions,
  foreignKeyOptions,
  type KeyDeclarations,
} from './relations/foreign-key.js';
import { ForeignKeys } from './relations/foreign-keys.js';
import type { Declarations, RowOf } from './row-types.js';
import { MissingValueValidator } from './validators/missing-value-validator.js';
import { keyNeedsValues, NEEDS_VALUE, type UniqueKey, UniqueKeys } from './validators/unique-keys.js';
import { ValueRulesValidator } from './validators/value-rules-validator.js';
import { wordsFor } from './words.js';

/** The rules of a table that don't belong to a single column. `defineTable` and `TableRules` take them. */
export interface TableRulesOptions<Row = RowRecord> {
  /** What happens to a source's columns that are not declared. By default they are kept. */
  readonly extraColumns?: ExtraColumns;
  /** Foreign keys in addition to those that columns declare with `foreignKey`. These may have several columns. */
  readonly foreignKeys?: readonly ForeignKeyOptions[];
  /** Record validators. Messages call each by the name of its class, unless it is given as `{ name, check }`. */
  readonly validators?: readonly (RecordCheck<Row> | NamedCheck)[];
}

/**
 * A table's declared columns, keys and validators, which a `Pipeline` takes as its `rules`. Prefer `defineTable`, which
 * also infers `Row`, the type of the table's records. Use this constructor when the columns are only known at run time.
 *
 * @example
 * const rules = new TableRules(names.map((name) => new Column(name, 'string')), { extraColumns: 'drop' });
 */
export class TableRules<Row = RowRecord> implements Rules, KeyDeclarations {
  /** Carries the type of the table's records for `RecordOf`. It has no value at run time. */
  declare readonly record: Row;
  readonly stages: readonly Stage[];
  readonly foreignKeys: readonly ForeignKey[];
  readonly relate?: NonNullable<Rules['relate']>;
  readonly extraColumns: ExtraColumns;
  readonly #conform: Conform;

  constructor(
    readonly columns: readonly Column[],
    { extraColumns = 'keep', foreignKeys = [], validators = [] }: TableRulesOptions<Row> = {},
  ) {
    const twice = repeatedName(columns.flatMap(({ headers }) => [...new Set(headers.map(wordsOf))]));
    if (twice !== undefined)
      throw new RowmillError('CONFIG_INVALID', `two columns would both match ${quoted(twice)}`);
    if (columns.length === 0 && extraColumns !== 'keep')
      throw new RowmillError('CONFIG_INVALID', 'extra_columns needs columns');
    this.extraColumns = extraColumns;
    this.#conform = new Conform(columns, extraColumns);
    this.foreignKeys = [...columns.flatMap(foreignKeyOf), ...foreignKeys].map((key) =>
      checkOptions(foreignKeyOptions, key),
    );
    if (this.foreignKeys.length > 0) this.relate = (tables, cascade) => new ForeignKeys(tables, cascade);

    const key = this.primaryKey;
    const needsValue = (column: Column) => wordsFor(column, NEEDS_VALUE.problem, NEEDS_VALUE.hint);
    const keyRules = columns
      .filter(({ options }) => options.primaryKey)
      .map((column) => keyNeedsValues([column.name], needsValue(column)));
    const columnRules = columns.flatMap((column) => {
      const { nullable, primaryKey, severity } = column.options;
      return [
        ...(nullable || primaryKey
          ? []
          : [new MissingValueValidator([column.name], { severity, ...needsValue(column) })]),
        new ValueRulesValidator(column),
      ];
    });
    const keys: UniqueKey[] = columns
      .filter(({ options }) => options.unique)
      .map(({ name }) => ({ columns: [name], code: 'DUPLICATE_VALUE' }));
    if (key.length > 0) keys.unshift({ columns: key, code: 'PK_DUPLICATE' });
    const checks = validators.map(named);

    const converted = new ConvertedRows();
    this.stages = [
      {
        name: 'columns',
        isPure: true,
        steps:
          columns.length > 0
            ? [
                this.#conform,
                ...keyRules,
                ...columnRules,
                ...(keys.length + checks.length > 0 ? [converted] : []),
              ]
            : [],
      },
      {
        name: 'validators',
        dropsBadRows: true,
        steps: checks.length > 0 ? [new RecordChecks(checks, key, converted)] : [],
      },
      { name: 'keys', isPure: true, steps: keys.length > 0 ? [new UniqueKeys(keys, converted)] : [] },
    ];
  }

  get primaryKey(): string[] {
    return this.columns.filter(({ options }) => options.primaryKey).map(({ name }) => name);
  }

  get constraints(): NonNullable<Rules['constraints']> {
    const having = (holds: (options: Column['options']) => boolean) =>
      this.columns.filter(({ options }) => holds(options)).map(({ name }) => name);
    return {
      // With a lesser severity, a row that lacks the value goes through.
      required: having(({ nullable, severity }) => !nullable && ['error', 'critical'].includes(severity)),
      unique: having(({ unique }) => unique),
      foreignKeys: this.foreignKeys,
    };
  }

  get names(): string[] {
    return this.columns.map(({ name }) => name);
  }

  get aliases(): string[] {
    return this.columns.flatMap(({ options }) => options.aliases ?? []);
  }

  match(names: readonly string[]): (DeclaredColumn | undefined)[] {
    return this.#conform.match(names);
  }
}

function foreignKeyOf({ name, options }: Column): ForeignKeyOptions[] {
  const { foreignKey = '', parentRequiresChild, trackPartialLoss } = options;
  const [table, ...column] = foreignKey.split('.');
  return table
    ? [{ columns: [name], table, references: [column.join('.')], parentRequiresChild, trackPartialLoss }]
    : [];
}

/**
 * The type of the records of a table that was declared with `defineTable`. Use it to type a validator or a row
 * function.
 *
 * @example
 * const orders = defineTable({ id: { type: 'integer', primaryKey: true }, note: 'string' });
 * type Order = RecordOf<typeof orders>; // { id: number | bigint; note: string | null }
 */
export type RecordOf<Table extends { record: unknown }> = Table['record'];

/**
 * Declares a table's columns and rules, and returns them for a `Pipeline` to take as its `rules`. TypeScript infers the
 * type of the table's records from the declarations. An invalid declaration throws `CONFIG_INVALID`.
 *
 * @example
 * const rules = defineTable({
 *   id: { type: 'integer', primaryKey: true },
 *   price: { type: 'decimal(12,2)', min: 0 },
 *   note: 'string',
 * });
 * await new Pipeline({ source, rules, sink }).run();
 */
export function defineTable<const Columns extends Declarations>(
  columns: Columns,
  options?: TableRulesOptions<RowOf<Columns>>,
): TableRules<RowOf<Columns>> {
  return new TableRules(
    Object.entries(columns).map(([name, declared]) => new Column(name, declared)),
    options,
  );
}
