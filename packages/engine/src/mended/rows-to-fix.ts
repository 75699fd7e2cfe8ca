import { randomBytes } from 'node:crypto';
import { Field, Schema, Utf8 } from 'apache-arrow';
import { fieldsOf, projectTable, tableOf, textColumnOf } from '@rowmill/columns';
import {
  type ColumnNote,
  isText,
  looseName,
  noteText,
  PROBLEMS_COLUMN,
  withTag,
} from '@rowmill/columns/internal';
import {
  Batch,
  type DeadLetter,
  Origin,
  type Processor,
  type Source,
  ValidationMessage,
} from '@rowmill/core';
import { isAtLeast, type Mending, type Rules } from '@rowmill/core/advanced';
import { isFragile } from './digits.js';
import { type FixColumn, FixColumns, clearOfThousands, noteOn, textFor } from './fix-columns.js';

const ROWS_PER_BATCH = 4096;
/** A cell in Excel holds 32,767 characters, and the note needs room too. */
const LONGEST_PROBLEMS = 4000;
/** How many characters of a run's id tell it from the latest run. */
const RUN_MARK_LENGTH = 6;

interface Row {
  readonly cells: (string | null)[];
  readonly bad: number[];
}

/** What the rows to fix are made with, beside their dead letters. */
export interface FixSettings {
  readonly rules?: Rules;
  /** Whether the table's sink is known never to overwrite rows, so that the notes needn't name their runs. */
  readonly onlyAdds?: boolean;
}

/**
 * Gives the source and the processor of a run that writes dead letters as a file of rows to fix. The column of problems
 * gets its name last, or the run would take its own source for a mended file.
 */
export function rowsToFix(
  name: string,
  letters: Mending['letters'],
  settings: FixSettings,
): { source: Source; processors: Processor[] } {
  async function* read(): AsyncGenerator<Batch> {
    const columns = new FixColumns(settings.rules);
    let hasRows = false;
    for await (const { reading } of letters()) hasRows = Boolean(columns.of(reading));
    if (!hasRows) return;
    const { all } = columns;
    let rows: Row[] = [];
    for await (const letter of letters()) {
      if (rows.length === ROWS_PER_BATCH) {
        yield batchOf(rows, all);
        rows = [];
      }
      rows.push(rowOf(letter, columns, all, settings));
    }
    yield batchOf(rows, all);
  }
  const process = (batch: Batch) => {
    const fields = fieldsOf(batch.schema);
    const named = fields.with(-1, fields[fields.length - 1].clone({ name: PROBLEMS_COLUMN }));
    return batch.withTable(projectTable(batch.table, [...fields.keys()], named));
  };
  return { source: { name, read }, processors: [{ process }] };
}

function batchOf(rows: readonly Row[], all: readonly FixColumn[]): Batch {
  const text = (name: string) => new Field(name, new Utf8(), true);
  const fields = [
    ...all.map((column) =>
      noteOn(column).type === 'json' ? withTag(text(column.header), 'json') : text(column.header),
    ),
    text(''),
  ];
  const columns = fields.map((_, index) => textColumnOf(rows.map(({ cells }) => cells[index])));
  const origin = new Origin({ place: () => ({}), hints: { badCells: rows.map(({ bad }) => bad) } });
  return new Batch(tableOf(new Schema(fields), [{ length: rows.length, columns }]), { origin });
}

function rowOf(
  letter: DeadLetter,
  columns: FixColumns,
  all: readonly FixColumn[],
  { onlyAdds }: FixSettings,
): Row {
  const own = new Map(columns.of(letter.reading).map((each) => [each.column, each]));
  const errors = letter.messages.filter(({ severity }) => isAtLeast(severity, 'error'));
  const columnsNamed = (names = '') => {
    const wanted = [names, ...names.split(', ')].map(looseName);
    return all.filter(
      ({ name, header }) => wanted.includes(looseName(name)) || wanted.includes(looseName(header)),
    );
  };
  const columnsOf = (some: typeof errors) =>
    new Set(some.flatMap(({ column }) => (column === undefined ? [] : columnsNamed(column))));
  const bad = columnsOf(errors);
  // Dropping a zero may mend a wrong value, but it would only turn a repeated or unknown key into another key.
  const wrong = columnsOf(errors.filter(({ code }) => !/DUPLICATE|STALE_REPLAY|FK_VIOLATION/.test(code)));
  const hasCommas = all.some(({ spelling }) => spelling.decimalMark === ',');
  const isRaw = 'raw' in letter || errors.some(({ code }) => code === 'RAGGED_ROW');
  const notes = new Map<string, ColumnNote>();
  const cut: string[] = [];

  const cells = all.map((column, index) => {
    const [read, note] = [own.get(column), noteOn(column)];
    notes.set(column.key, note);
    if (isRaw && index === 0) bad.add(column);
    if (!('record' in letter))
      return index === 0 && letter.raw
        ? note.type === 'json'
          ? JSON.stringify(letter.raw)
          : letter.raw
        : null;
    if (!read) return null;
    const { name } = read.field;
    if (letter.omitted?.includes(name)) {
      note.omit = letter.omittedEmpty?.includes(name) ? 'empty' : 'cut';
      if (note.omit === 'cut') cut.push(`${column.header}: This value was left out. Enter it again.`);
      if (note.omit === 'cut') bad.add(column);
      return null;
    }
    const text = textFor(
      Object.hasOwn(letter.record, name) ? letter.record[name] : null,
      read,
      letter.reading,
    );
    if (text !== null && isText(read.field.type) && !wrong.has(column) && isFragile(text)) note.digits = text;
    return text !== null && hasCommas ? clearOfThousands(text, read) : text;
  });

  const problems = errors.map((finding) => {
    const { column, problem, hint } = new ValidationMessage(finding);
    const headers =
      column === undefined
        ? ''
        : columnsNamed(column)
            .map(({ header }) => header)
            .join(', ') || column;
    return [headers && `${headers}:`, ...[problem, hint].map((words) => words?.replace(/[^.?!]$/, '$&.'))]
      .filter(Boolean)
      .join(' ');
  });
  if ('raw' in letter)
    problems.push(
      letter.raw
        ? "The row's text is in the first column. Put each value in its own."
        : 'Enter the whole row again.',
    );
  const place = letter.line === undefined ? letter.row && `Row ${letter.row}.` : `Line ${letter.line}.`;
  // A row that repeated a key must not overwrite the good row that had it first.
  const mayOverwrite = !onlyAdds && !errors.some(({ code }) => /DUPLICATE|STALE_REPLAY/.test(code));
  const note = noteText({
    ref: letter.ref ?? randomBytes(7).toString('hex'),
    run: mayOverwrite ? letter.run.slice(-RUN_MARK_LENGTH) : undefined,
    isRaw,
    columns: notes,
  });
  const text = [...problems, ...cut, place].filter(Boolean).join(' ').slice(0, LONGEST_PROBLEMS);
  return {
    cells: [...cells, `${text} ${note}`],
    bad: all.flatMap((column, index) => (bad.has(column) ? [index] : [])),
  };
}
