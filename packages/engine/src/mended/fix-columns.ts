import { DataType, type Field, Utf8 } from 'apache-arrow';
import { fieldsOf, nameOfType, textColumnOf, textsOf, toText } from '@rowmill/columns';
import {
  declaredIn,
  amountsOf,
  columnKey,
  type ColumnNote,
  hasTag,
  inSpellingOf,
  isNumeric,
  isText,
  isTypeName,
  type Spelling,
  spellingOf,
  spellingText,
  withAmounts,
  withSpelling,
} from '@rowmill/columns/internal';
import { convertColumn } from '@rowmill/columns/text';
import { isJsonText, type Reading, type Rules } from '@rowmill/core/advanced';

/** A column of a file of rows to fix. */
export interface FixColumn {
  /** The header that the first file to have the column gave it. */
  readonly header: string;
  /** The name that messages call it by. */
  readonly name: string;
  readonly key: string;
  readonly types: Set<string | undefined>;
  spelling: Spelling;
  currency?: string;
}

/** A column as one reading has it. */
export interface ReadColumn {
  readonly field: Field<DataType>;
  readonly column: FixColumn;
  readonly isPercent: boolean;
}

/** Merges the columns of the files that some dead letters came from, and the ways in which they were read. */
export class FixColumns {
  readonly #byName = new Map<string, FixColumn>();
  readonly #byReading = new WeakMap<Reading, ReadColumn[]>();

  /** @param rules The table's rules as they are now. Without them, each reading says which columns were declared. */
  constructor(private readonly rules?: Rules) {}

  get all(): FixColumn[] {
    return [...this.#byName.values()];
  }

  /** Returns a reading's columns, and adds those that are new. */
  of(reading: Reading): ReadColumn[] {
    const known = this.#byReading.get(reading);
    if (known) return known;
    const declared = (this.rules ? declaredIn(reading.schema, this.rules) : reading.hints?.declared) ?? [];
    const matches = new Map(declared.map(([header, name, isPercent]) => [header, { name, isPercent }]));
    const columns = fieldsOf(reading.schema)
      .filter((field) => !hasTag(field, 'absent'))
      .map((field) => {
        const match = matches.get(field.name);
        const column = this.#merged(field, match?.name ?? field.name);
        if (!hasTag(field, 'untyped')) column.types.add(match ? undefined : typeOf(field));
        return { field, column, isPercent: match?.isPercent === true };
      });
    this.#byReading.set(reading, columns);
    return columns;
  }

  #merged(field: Field<DataType>, name: string): FixColumn {
    const own = spellingOf(field);
    const column = this.#byName.get(name) ?? {
      header: field.name,
      name,
      key: columnKey(field.name),
      types: new Set(),
      spelling: own,
    };
    const { spelling } = column;
    const hasMark = spelling.isSure || spelling.decimalMark === ',';
    column.spelling = { ...(hasMark ? spelling : own), dateOrder: spelling.dateOrder ?? own.dateOrder };
    column.currency ??= amountsOf(field)?.currency;
    this.#byName.set(name, column);
    return column;
  }
}

function typeOf(field: Field<DataType>): string | undefined {
  if (hasTag(field, 'json') || fieldsOf(field.type).length > 0) return 'json';
  const name = nameOfType(field.type);
  return isTypeName(name) ? name : undefined;
}

/** Gives what every row's note says of a column. */
export function noteOn({ types, spelling, currency }: FixColumn): ColumnNote {
  return { type: types.size === 1 ? [...types][0] : undefined, spelling: spellingText(spelling), currency };
}

/**
 * Gives a value's text in the file to fix. Text stays as it was, unless its own file spelled the column in another way
 * than the first file did. A number that was stored as one is spelled as the column's text is.
 */
export function textFor(
  value: unknown,
  { field, column, isPercent }: ReadColumn,
  { hints }: Reading,
): string | null {
  if (value === null || value === undefined) return null;
  if (hints?.isJson && typeOf(field) === 'json' && typeof value === 'string') return JSON.stringify(value);
  const text = plainText(value);
  if (isText(field.type)) return text;
  const target = withAmounts(withSpelling(field.clone({ metadata: new Map() }), column.spelling), {
    isPercent,
  });
  const spelled = (plain: string) => (isNumeric(field.type) ? inSpellingOf(target, plain) : plain);
  const isFraction = isPercent && !hints?.isText && !amountsOf(field);
  if (typeof value !== 'string' || isFraction) return spelled(text);

  const [own, wanted] = [spellingOf(field), column.spelling];
  const isAlike =
    own.decimalMark === wanted.decimalMark && (own.dateOrder ?? wanted.dateOrder) === wanted.dateOrder;
  if (isAlike || typeOf(field) === undefined || typeOf(field) === 'json') return text;
  const { data, failures } = convertColumn(
    field.clone<DataType>({ type: new Utf8() }),
    textColumnOf([text]),
    field.type,
    {},
  );
  const [plain] = textsOf(toText(field, data));
  return plain === null || failures.length > 0 ? text : spelled(plain);
}

/** Writes the fraction 1.234 as `1.2340`, for a file whose decimal commas in other columns would put its point in doubt. */
export function clearOfThousands(text: string, { field, column: { spelling } }: ReadColumn): string {
  const isFraction = isNumeric(field.type) && !DataType.isInt(field.type);
  const isOpen = spelling.decimalMark === '.' && !spelling.isSure;
  return isFraction && isOpen && /^-?[1-9]\d{0,2}\.\d{3}$/.test(text) ? `${text}0` : text;
}

function plainText(value: unknown): string {
  if (isJsonText(value)) return value.jsonText;
  if (value instanceof Uint8Array) return Buffer.from(value).toString('base64');
  if (typeof value === 'string') return value;
  if (Object.is(value, -0)) return '-0';
  return typeof value === 'number' || typeof value === 'bigint' ? String(value) : JSON.stringify(value);
}
