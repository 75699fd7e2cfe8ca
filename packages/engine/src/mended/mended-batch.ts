import { type Data, type DataType, type Field, Schema } from 'apache-arrow';
import {
  convertTable,
  fieldsOf,
  piecesOf,
  projectTable,
  tableOf,
  textColumnOf,
  textsOf,
  toText,
  typeNamed,
} from '@rowmill/columns';
import {
  columnKey,
  hasTag,
  isText,
  noteIn,
  PROBLEMS_COLUMN,
  problemWithStandIn,
  type RowNote,
  spellingIn,
  withSpelling,
  withTag,
} from '@rowmill/columns/internal';
import { type Batch, type Context, quoted } from '@rowmill/core';
import { isMangled } from './digits.js';

const STILL_RAW = {
  code: 'RAGGED_ROW',
  message: "this row's text is still all in its first column. Put each value in its own.",
};

/** Returns a batch without its column of problems, and each row's note. */
export function withoutProblems(batch: Batch): { batch: Batch; notes: (RowNote | undefined)[] } {
  const fields = fieldsOf(batch.schema);
  const index = fields.findIndex(({ name }) => name === PROBLEMS_COLUMN);
  const notes = hasTag(fields[index], 'absent') ? [] : textsIn(batch, index).map(noteIn);
  return { batch: batch.withTable(projectTable(batch.table, [...fields.keys()].toSpliced(index, 1))), notes };
}

/** Rejects the rows that still lack a value which `omit` cut or the source could not read, or are still not split into columns. */
export function rejectUnmended(
  batch: Batch,
  notes: readonly (RowNote | undefined)[],
  isOmitted: (column: string) => boolean,
  context: Context,
): void {
  const columns = fieldsOf(batch.schema).flatMap((field, index) =>
    hasTag(field, 'absent')
      ? []
      : [
          {
            name: field.name,
            key: columnKey(field.name),
            isOmitted: isOmitted(field.name),
            texts: textsIn(batch, index),
          },
        ],
  );
  const keys = new Set(columns.map(({ key }) => key));
  for (const [row, note] of notes.entries()) {
    if (note?.isRaw && columns.length > 1 && columns.slice(1).every(({ texts }) => !texts[row]))
      context.reject(batch, row, STILL_RAW);
    for (const { name, texts } of columns) {
      const problem = problemWithStandIn(texts[row], name);
      if (problem) context.reject(batch, row, problem);
    }
    const lacking = columns.find(({ key, isOmitted: isCut, texts }) => {
      const said = note?.columns.get(key)?.omit;
      return !texts[row] && (said ? said === 'cut' : isCut);
    });
    const isGone = [...(note?.columns ?? [])].some(([key, { omit }]) => omit === 'cut' && !keys.has(key));
    if (!lacking && !isGone) continue;
    const what = lacking ? quoted(lacking.name) : 'a column that is gone from this file';
    context.reject(batch, row, {
      code: 'MALFORMED_FILE',
      message: `omit left out ${what}. Put its value back in the row.`,
      problem: `The value of ${what} is missing`,
    });
  }
}

/**
 * Puts back the digits that a spreadsheet has dropped from text. It also gives text the spelling and the type that the
 * notes have for it, where the file's format has not done so.
 */
export function asOriginal(
  batch: Batch,
  notes: readonly (RowNote | undefined)[],
  isAlone: boolean,
  context: Context,
): Batch {
  const fields = fieldsOf(batch.schema);
  const keys = fields.map(({ name }) => columnKey(name));
  const restore = (data: Data, index: number, first: number) => {
    const digitsAt = (row: number) => notes[first + row]?.columns.get(keys[index])?.digits;
    const restored = textsOf(data).map((value, row) => {
      const digits = digitsAt(row);
      if (value === null || digits === undefined || !isMangled(value, digits)) return value;
      const message = `${quoted(value)} is read as ${quoted(digits)}, as it was before a spreadsheet took it for a number`;
      context.reject(batch, first + row, {
        severity: 'warning',
        code: 'DIGITS_RESTORED',
        column: fields[index].name,
        message,
        value,
      });
      return digits;
    });
    return textColumnOf(restored);
  };
  const isAtRisk = fields.map(
    ({ type }, index) => isText(type) && notes.some((note) => note?.columns.get(keys[index])?.digits),
  );
  const chunks = Array.from(piecesOf(batch.table), ({ first, length, columns }) => ({
    length,
    columns: columns.map((data, index) => (isAtRisk[index] ? restore(data, index, first) : data)),
  }));

  const noted = notes.find(Boolean)?.columns;
  const types = new Map<number, DataType>();
  const spelled = fields.map((field, index): Field<DataType> => {
    if (!isText(field.type) || hasTag(field, 'absent')) return field;
    const { type = '', spelling } = noted?.get(keys[index]) ?? {};
    const original = typeNamed(type);
    // Beside other files, the column's type is the one that all their values have together.
    if (original && isAlone && !isText(original)) types.set(index, original);
    // The dates that a workbook stored as such went out in ISO 8601, whatever format their column has.
    const own = withTag(spelling ? withSpelling(field, spellingIn(spelling)) : field, 'ownDates');
    return type === 'json' && isAlone ? withTag(own, 'json') : own;
  });
  const table = tableOf(new Schema(spelled), chunks);
  return batch.withTable(convertTable(table, types, (row, problem) => context.reject(batch, row, problem)));
}

/** Returns the values of each row, as text. */
export function rowTexts(batch: Batch): (string | null)[][] {
  const columns = fieldsOf(batch.schema).map((_, index) => textsIn(batch, index));
  return Array.from({ length: batch.numRows }, (_, row) => columns.map((texts) => texts[row]));
}

function textsIn({ table, schema }: Batch, index: number): (string | null)[] {
  const field = fieldsOf(schema)[index];
  return [...piecesOf(table, [index])].flatMap(({ columns }) => textsOf(toText(field, columns[0])));
}
