import { type Data, DataType, type Field, Precision, Schema, Type, Utf8 } from 'apache-arrow';
import { fieldsOf, tableOf } from '@rowmill/columns';
import {
  amountsOf,
  firstCurrencyIn,
  hasTag,
  inSpellingOf,
  isNumeric,
  isText,
  PROBLEMS_COLUMN,
  problemWithStandIn,
  withAmounts,
  withTag,
} from '@rowmill/columns/internal';
import { type CellFailure, type CellRules, decodeGrid, failuresIn, gridOf } from '@rowmill/columns/text';
import { type Problem, quoted, type ReadContext, type Source } from '@rowmill/core';
import type { Reading } from '@rowmill/core/advanced';
import { cellsOf, type EntryLine } from './entries.js';

/** Each column's value, as JSON. */
type Cells = ReadonlyMap<string, string>;

/** A reading, with the columns that its entries are decoded to. */
export interface ReplayReading extends Required<Reading> {
  /** The columns that had a type of their own in the source, and were not read from its text. */
  readonly typed: ReadonlySet<string>;
}

/** What a typed source could not convert, such as `N/A` or `1,000` for an integer, must not pass for a file's spelling. */
const AS_TYPED: CellRules = { nullValues: [], isPlain: true };

const DECODED = [
  Type.Int,
  Type.Decimal,
  Type.Bool,
  Type.Date,
  Type.Time,
  Type.Timestamp,
  Type.Utf8,
  Type.Binary,
];

export function replayReading(reading: Required<Reading>, context: ReadContext): ReplayReading {
  const { schema, hints } = reading;
  const fields = hints.isTyped && !hints.isText ? fieldsOf(schema) : [];
  const typed = new Set(fields.filter(({ type }) => !isText(type)).map(({ name }) => name));
  return { schema: replaySchema(reading, context), hints, typed };
}

/**
 * Gives the columns that entries with this reading are decoded to. They are as they were read, but in the types that
 * are declared now.
 */
function replaySchema({ schema, hints }: Reading, { declared }: ReadContext): Schema {
  const matches = declared?.match(schema.fields.map(({ name }) => name)) ?? [];
  return new Schema(
    fieldsOf(schema).map((field, index) => {
      const [match, earlier] = [matches[index], amountsOf(field)];
      // Where the source had numbers rather than text, they were fractions already.
      const wasText = hints?.isText === true || earlier?.isPercent === true || !isNumeric(field.type);
      const amounts =
        match && isNumeric(match.type)
          ? { currency: earlier?.currency, isPercent: match.isPercent && wasText, round: match.round }
          : undefined;
      return decodable(
        withAmounts(field.clone<DataType>({ type: match?.type ?? field.type, nullable: true }), amounts),
      );
    }),
  );
}

/**
 * Gives a field a type that text can be decoded to. Nested values are replayed as their JSON, and other such types as
 * their text.
 */
function decodable(field: Field<DataType>): Field<DataType> {
  const { type } = field;
  if (DataType.isDictionary(type))
    return decodable(field.clone<DataType>({ type: type.dictionary as DataType }));
  if (DataType.isFloat(type) ? type.precision !== Precision.HALF : DECODED.includes(type.typeId))
    return field;
  const text = field.clone<DataType>({ type: new Utf8(), metadata: new Map() });
  return fieldsOf(type).length > 0 ? withTag(text, 'json') : text;
}

/** Decodes entries of one reading to a table. A row that can't be read has nulls, and is among the failures.
 *
 * @param currencies The currency of each column that had none in its source, once an entry has shown it.
 */
export function decodeEntries(
  entries: readonly EntryLine[],
  { schema, hints, typed }: ReplayReading,
  source: Source,
  currencies: Map<string, string | undefined>,
  { declared }: ReadContext,
) {
  const failures: CellFailure[] = [];
  const names = new Set(schema.fields.map(({ name }) => name));
  const isDropped = (name: string) =>
    hints.leavesOut === true && declared?.extraColumns === 'drop' && !declared.match([name])[0];
  const isKnown = (name: string) => names.has(name) || name === PROBLEMS_COLUMN || isDropped(name);
  const rows = entries.map((entry, index) => {
    const cells = rowOf(entry, hints, source);
    const problem = cells instanceof Map ? problemWith(cells as Cells, entry, isKnown) : (cells as Problem);
    if (problem) failures.push({ index, problem });
    return problem ? undefined : (cells as Cells);
  });
  const texts = new Map<string, Data>();
  const columns = fieldsOf(schema).map((field) => {
    const isJson = hints.isJson === true && hasTag(field, 'json');
    const rules = typed.has(field.name) ? AS_TYPED : ((hints.cells ?? {}) as CellRules);
    const grid = gridOf(
      rows.map((cells, index) => {
        const text = textOf(cells?.get(field.name), field, isJson);
        const problem = problemWithStandIn(text, field.name);
        if (problem) failures.push({ index, problem });
        return problem ? null : text;
      }),
    );
    const amounts = amountsOf(field);
    if (amounts)
      currencies.set(field.name, amounts.currency ?? currencies.get(field.name) ?? firstCurrencyIn(grid));
    const own = withAmounts(field, amounts && { ...amounts, currency: currencies.get(field.name) });
    const {
      columns: [data],
      failed,
    } = decodeGrid(grid, [own], rules);
    for (const failure of failuresIn(grid, [own], failed, rules)) failures.push(failure);
    texts.set(field.name, decodeGrid(grid, [field.clone<DataType>({ type: new Utf8() })], rules).columns[0]);
    return data;
  });
  return { table: tableOf(schema, [{ length: entries.length, columns }]), failures, texts };
}

function rowOf(each: EntryLine, hints: Required<Reading>['hints'], source: Source): Cells | Problem {
  const [{ raw }, record] = [each.entry, cellsOf(each)];
  const cells = record === null ? typeof raw === 'string' && source.splitRow?.(raw, hints) : record;
  const message =
    record === null
      ? 'raw is still not one row of the table. Mend it, or give a record in its place.'
      : 'record must be an object that has each column once';
  return cells || { code: 'MALFORMED_FILE', message };
}

function problemWith(
  cells: Cells,
  { entry }: EntryLine,
  isKnown: (name: string) => boolean,
): Problem | undefined {
  const omitted = entry.omitted?.find((column) => !cells.has(column));
  if (omitted !== undefined)
    return {
      code: 'MALFORMED_FILE',
      message: `omit left out ${quoted(omitted)}. Put its value in the record.`,
    };
  // In version 1, a SQLite row with a cell that could not be read was stored as nulls.
  const isBlank = cells.size > 1 && [...cells.values()].every((json) => json === 'null');
  if (entry.version === 1 && entry.stage === 'read' && isBlank)
    return {
      code: 'MALFORMED_FILE',
      message: "this entry has none of its row's values. Put them in the record, or take the entry out.",
    };
  const column = [...cells.keys()].find((name) => !isKnown(name));
  return column === undefined
    ? undefined
    : { code: 'MALFORMED_FILE', column, message: `the source had no column ${quoted(column)}` };
}

function textOf(json: string | undefined, field: Field<DataType>, isJson: boolean): string | null {
  if (json === undefined || json === 'null') return null;
  if (json.startsWith('"') && !isJson) return JSON.parse(json) as string;
  // A JSON number always has a decimal point, so it is respelled with the decimal mark that the file had.
  return DataType.isUtf8(field.type) ? json : inSpellingOf(field, json);
}
