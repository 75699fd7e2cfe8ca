import { type DataType as ArrowType, Field, Schema } from 'apache-arrow';
import * as z from 'zod';
import { fromRecords, tableOf, type TypeName, typeNamed } from '@rowmill/columns';
import { compare, isNumeric, isTypeName, type Literal, TYPE_ADVICE } from '@rowmill/columns/internal';
import { type CheckedOptionsOf, checkOptions, type OptionsOf } from '@rowmill/core/advanced';
import { hasTwoDigitYear, momentFormat } from './moment-format.js';
import { cascadeOptions } from './relations/foreign-key.js';

/**
 * The names of the types that a column can be declared as. Each is a plain string, so `'integer'` works as well as
 * `DataType.INTEGER`.
 *
 * @example
 * defineTable({ id: DataType.INTEGER, price: DataType.decimal(12, 2) });
 */
export const DataType = {
  STRING: 'string',
  INTEGER: 'integer',
  FLOAT: 'float',
  BOOLEAN: 'boolean',
  DATE: 'date',
  TIME: 'time',
  TIMESTAMP: 'timestamp',
  TIMESTAMPTZ: 'timestamptz',
  BINARY: 'binary',
  decimal: (precision: number, scale: number) => `decimal(${precision},${scale})` as const,
} as const;
/** The name of a column's type, such as `'integer'` or `'decimal(12,2)'`. */
export type DataType = TypeName;

const literal = z.union([z.string(), z.number(), z.bigint(), z.boolean()]);

/**
 * The zod schema of one column's declaration, with its keys in snake_case as a pipeline file has them. Use it to check
 * a declaration or to describe one in JSON Schema. In code, write `ColumnOptions` instead.
 */
export const columnOptions = z
  .strictObject({
    type: z.string().refine(isTypeName, TYPE_ADVICE),
    aliases: z.array(z.string().min(1)).optional().describe('Other headers that the column may have'),
    optional: z.boolean().default(false).describe('Whether the source may lack the column'),
    default: literal.optional().describe('What fills an optional column that the source lacks'),
    nullable: z.boolean().default(true),
    primary_key: z.boolean().default(false).describe('Several make a composite key'),
    unique: z.boolean().default(false),
    min: literal.optional(),
    max: literal.optional(),
    pattern: z
      .string()
      .optional()
      .meta({ references: 'literal', description: 'A regular expression that the whole value must match' }),
    one_of: z.array(literal).min(1).optional(),
    ignore_case: z
      .boolean()
      .optional()
      .describe('Whether a value in any letter case gets its spelling in one_of'),
    format: z
      .union([z.string(), z.array(z.string()).min(1)])
      .optional()
      .describe(
        'How a date or time is spelled, such as dd/MM/yyyy, or a list of ways. For a number, percent',
      ),
    two_digit_years_from: z
      .int()
      .min(1)
      .max(9900)
      .optional()
      .describe('The first of the hundred years that yy stands for, such as 1950'),
    round: z
      .enum(['half_up', 'half_even'])
      .optional()
      .describe('How a number with too many decimal places is rounded'),
    message: z.string().min(1).optional().describe('What a screen says of a value that breaks a rule'),
    foreign_key: z
      .string()
      .regex(/^[^.]+\..+$/s, 'must be written as table.column')
      .optional()
      .describe('The column that it refers to'),
    ...cascadeOptions,
    description: z.string().optional(),
    severity: z
      .enum(['info', 'warning', 'error', 'critical'])
      .default('error')
      .describe('Of the rules other than the type and the keys'),
  })
  .superRefine((options, context) => {
    const type = typeNamed(options.type);
    if (!type) return;
    const schema = new Schema([new Field('', type, true)]);
    const demand = (key: keyof typeof options, message: string, check: () => unknown) => {
      try {
        if (options[key] === undefined || check() !== false) return;
      } catch {
        // The error is dropped because its message may quote a value from the pipeline file.
      }
      context.addIssue({ code: 'custom', path: [key], message });
    };
    const compared = (value: Literal | undefined) => compare(tableOf(schema, []), 0, '==', value as Literal);
    const suits = `must suit the type ${options.type}. Text, dates and times go in quotes, and numbers don't.`;
    for (const key of ['min', 'max'] as const) demand(key, suits, () => compared(options[key]));
    demand('one_of', suits, () => options.one_of?.map(compared));
    demand(
      'default',
      `must be exactly of the type ${options.type}`,
      () => fromRecords([{ '': options.default }], schema).failures.length === 0,
    );
    demand(
      'default',
      'only fills a column that the source lacks, so it needs optional: true',
      () => options.optional,
    );
    for (const key of ['parent_requires_child', 'track_partial_loss'] as const)
      demand(key, 'needs foreign_key', () => !options[key] || options.foreign_key !== undefined);
    demand('pattern', 'is not a valid regular expression', () => wholeMatch(options.pattern ?? ''));
    const formats = [options.format ?? []].flat();
    if (isNumeric(type))
      demand(
        'format',
        'can only be percent for a number, whose type must then be float or decimal',
        () => formats.join() === 'percent' && options.type !== 'integer',
      );
    else
      demand(
        'format',
        'must spell a whole date or time of this type, as dd/MM/yyyy or yyyy-MM-dd HH:mm:ssXXX do',
        () => formats.map((format) => momentFormat(format, options.type)),
      );
    const hasShortYears = formats.some(hasTwoDigitYear);
    demand(
      'format',
      'has yy, so it needs two_digit_years_from, such as 1950',
      () => !hasShortYears || options.two_digit_years_from !== undefined,
    );
    demand('two_digit_years_from', 'needs a format with yy', () => hasShortYears);
    demand(
      'round',
      'is for the types integer and decimal',
      () => isNumeric(type) && options.type !== 'float',
    );
    const spellings = new Set(options.one_of?.map(String));
    demand(
      'ignore_case',
      'needs the type string and one_of',
      () => !options.ignore_case || (options.type === 'string' && spellings.size > 0),
    );
    demand(
      'ignore_case',
      "can't tell apart two values of one_of that differ only in letter case",
      () => !options.ignore_case || new Set([...spellings].map(foldCase)).size === spellings.size,
    );
  });

/**
 * A column's declaration in code: its type, and rules such as `nullable`, `primaryKey`, `min` and `pattern`. The keys
 * are those of a pipeline file, in camelCase.
 */
export type ColumnOptions = Omit<ReadonlyLists<OptionsOf<typeof columnOptions>>, 'type'> & { type: TypeName };

type ReadonlyLists<Options> = { [Key in keyof Options]: Readonly<Options[Key]> };

/** Returns the same text for values that differ only in letter case, as `Straße` and `STRASSE` do. */
export function foldCase(text: string): string {
  return text.normalize().toUpperCase().toLowerCase();
}

/** Compiles a column's `pattern` to a regular expression that must match the whole value. */
export function wholeMatch(pattern: string): RegExp {
  // Unicode mode refuses harmless escapes such as \-, so it is only for patterns that need it.
  const flags = /\\[pP]\{|[\u{10000}-\u{10ffff}]/u.test(pattern) ? 'u' : '';
  return new RegExp(`^(?:${new RegExp(pattern, flags).source})$`, flags);
}

/**
 * A declared column: its name, its Arrow type and its rules. `defineTable` makes these for you. Construct one yourself
 * when the columns are only known at run time. An invalid declaration throws `CONFIG_INVALID`.
 *
 * @example
 * const rules = new TableRules([new Column('id', { type: 'integer', primaryKey: true }), new Column('name', 'string')]);
 */
export class Column {
  readonly type: ArrowType;
  readonly options: CheckedOptionsOf<typeof columnOptions>;

  constructor(
    readonly name: string,
    options: TypeName | ColumnOptions,
  ) {
    this.options = checkOptions(
      columnOptions,
      typeof options === 'string' ? { type: options } : (options as OptionsOf<typeof columnOptions>),
    );
    this.type = typeNamed(this.options.type) as ArrowType;
  }

  /** The formats of a date or a time. */
  get formats(): string[] {
    return isNumeric(this.type) ? [] : [this.options.format ?? []].flat();
  }

  /** The column's name and its aliases. */
  get headers(): string[] {
    return [this.name, ...(this.options.aliases ?? [])];
  }
}
