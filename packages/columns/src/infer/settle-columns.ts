import { DataType, type Field, Schema } from 'apache-arrow';
import { type ReadContext, ReaderError } from '@rowmill/core';
import { counted, type Profile, type ReadPlan } from '@rowmill/core/advanced';
import { withTag } from '../arrow/field-tags.js';
import { leavesOf } from '../arrow/leaves.js';
import { withNotes } from '../mended/read-notes.js';
import { withSpelling } from '../text/spelling.js';
import { proofIn } from './choose-spelling.js';
import { type MergedColumn, mergeColumns, type TableEvidence } from './merge-columns.js';
import { noteRespelled, type ReadAgain } from './respelled.js';
import { withoutSparseColumns } from './sparse-columns.js';
import { spellingChosen } from './spelling-chosen.js';
import { adviceOnAmounts } from './typed-numbers.js';

const TABLE_WIDTH = 'rowmill.table_width';

/**
 * Infers the types of a source's columns from the profiles of all its files, and returns a plan for each
 * file. Columns of one name get the same type everywhere, while each plan keeps its own file's columns, order
 * and spelling. It reports what kept a column from having a type.
 *
 * @param readAgain Is only called for a column that may hold one number in two spellings, and for a mended file.
 */
export async function settleColumns(
  given: readonly Profile[],
  context: ReadContext,
  readAgain: ReadAgain,
): Promise<ReadPlan[]> {
  const noted = await withNotes(given, context, readAgain);
  let columns = mergeColumns(tablesOf(noted), context.declared);
  const profiles = withoutSparseColumns(columns, noted, context) ?? noted;
  if (profiles !== noted) columns = mergeColumns(tablesOf(profiles), context.declared);
  if (await noteRespelled(columns, profiles, context, readAgain))
    columns = mergeColumns(tablesOf(profiles), context.declared);
  return plansFor(columns, profiles, context);
}

function tablesOf(profiles: readonly Profile[]): TableEvidence[] {
  return profiles.map(({ evidence }) => evidence as TableEvidence);
}

/** Makes each file's plan, and reports how the columns' types were chosen. */
export function plansFor(
  columns: readonly MergedColumn[],
  profiles: readonly Profile[],
  context: ReadContext,
): ReadPlan[] {
  const tables = tablesOf(profiles);
  const width = columns.reduce((sum, { field }) => sum + leavesOf(field).length, 0);
  refuseTooMany(width, tables[0].file, context);
  for (const column of columns) reportOn(column, tables, context);
  context.explain?.({
    options: { ...agreed(profiles.map(({ guesses }) => guesses)), ...guessedSpelling(columns) },
    reasons: new Map(columns.map(({ field, reason }) => [field.name, reason])),
  });

  const fields = tables.map((): Field[] => []);
  for (const { field, parts } of columns) {
    for (const { table, index, name, spelling } of parts) {
      const own = withSpelling(field.clone({ name }), spelling);
      fields[table][index] = tables[table].hasNullValues ? withTag(own, 'ownNulls') : own;
    }
  }
  const metadata = new Map(tables.length > 1 && tables[0].records ? [[TABLE_WIDTH, String(width)]] : []);
  return profiles.map(({ layout }, at) => ({ layout, schema: new Schema(fields[at], metadata) }));
}

/**
 * Returns how many columns the batches of a plan for a file of records will have once those of the source's other
 * files are added, or 0 if there are no others.
 */
export function tableWidthOf({ metadata }: Schema): number {
  return Number(metadata.get(TABLE_WIDTH) ?? 0);
}

function reportOn(
  { field, warning, parts, isDeclared }: MergedColumn,
  tables: readonly TableEvidence[],
  context: ReadContext,
): void {
  if (warning) context.report({ severity: 'warning', ...warning });
  const staysText = !isDeclared && DataType.isUtf8(field.type) && tables[0].infer !== false;
  const advice =
    staysText && parts.map(({ evidence }) => adviceOnAmounts(field.name, evidence)).find(Boolean);
  if (advice) context.report(advice);
  // When many files spell a column alike, only the first is reported.
  const told = new Set<string>();
  for (const part of parts) {
    if (part.noted?.spelling) continue;
    const chosen = spellingChosen(part, field.type, part.spelling, tables[part.table]);
    if (!chosen || told.has(chosen.how)) continue;
    told.add(chosen.how);
    context.report({ severity: 'info', ...chosen.problem, column: field.name, header: part.name });
  }
}

function refuseTooMany(width: number, file: string, { limits }: ReadContext): void {
  if (width <= limits.columns) return;
  const message = `the table has more than the limit of ${counted(limits.columns, 'column')}`;
  throw new ReaderError('LIMIT_EXCEEDED', message, { file });
}

/** Returns the options on which all the files that have them agree. */
function agreed(all: readonly Readonly<Record<string, unknown>>[]): Record<string, unknown> {
  const entries = all
    .flatMap((options) => Object.entries(options))
    .filter(([, value]) => value !== undefined);
  const values = new Map(entries);
  for (const [key, value] of entries) if (values.get(key) !== value) values.delete(key);
  return Object.fromEntries(values);
}

/** Returns the spelling options that would read every column as it is read now. */
function guessedSpelling(columns: readonly MergedColumn[]): Record<string, unknown> {
  const parts = columns.flatMap((column) => column.parts);
  if (parts.some(({ evidence }) => evidence.strings)) return {};
  const marks = [...proofIn(parts).marks.keys()];
  const orders = [...new Set(parts.flatMap(({ spelling }) => spelling.dateOrder ?? []))];
  const doubts = columns.map(({ evidence }) => evidence.kinds);
  return {
    ...(marks.length === 1 && !doubts.some((kinds) => kinds.eitherMark) && { decimal_mark: marks[0] }),
    ...(orders.length === 1 && !doubts.some((kinds) => kinds.eitherOrder) && { date_order: orders[0] }),
  };
}
