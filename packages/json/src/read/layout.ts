import type { Schema } from 'apache-arrow';
import { type ColumnEvidence, nameColumns, noEvidence, type TableEvidence } from '@rowmill/columns/internal';
import { type Problem, quoted, type ReadContext } from '@rowmill/core';
import { counted, type Profile } from '@rowmill/core/advanced';
import type { RowsAt } from '../document/find-rows.js';
import type { ReaderSettings } from '../options.js';
import { mostObjectsIn } from './batch-size.js';
import { doubtAboutKeys } from './keyed-records.js';
import type { FileProfile } from './file-profile.js';

/** A layout holds everything that decoding needs beside the types. Checkpoints store it. */
export interface Layout {
  readonly rowsAt: RowsAt;
  /** For each column, the keys that lead from a record to its value. */
  readonly keys: string[][];
  readonly rows: number;
  readonly mostRowsInChunk: number;
  /** For each column, how many objects an average row has in it. Older checkpoints lack this. */
  readonly objectsInRow?: number[];
}

/** Names the columns and builds the profile that the engine gets. It reports what was skipped. */
export function profileOf(
  { keys, rows, values, blankLines, mostRowsInChunk }: FileProfile,
  file: string,
  { leftOut, isOneObject = false, ...rowsAt }: RowsAt,
  { records, flatten, decimalMark, dateOrder }: ReaderSettings,
  context: ReadContext,
): Profile<TableEvidence, Layout> {
  const tell = (message: string) =>
    context.report({ severity: 'info', code: 'LINES_SKIPPED', file, message });
  const guessed = records === undefined ? rowsAt.keys.at(0) : undefined;
  if (guessed !== undefined && leftOut !== undefined)
    tell(
      `the rows are those in ${quoted(guessed)}, so these keys are left out: ${leftOut}. To keep any, set records and parent_fields. To read the object as one row, set records to ".".`,
    );
  // A single row is no surprise if `records` is ".", if the row is in an array that was found, or if it is a
  // line of JSON Lines.
  const doubt =
    rows === 1 &&
    records !== '.' &&
    guessed === undefined &&
    !rowsAt.isLines &&
    doubtAboutKeys(keys, isOneObject);
  if (doubt) context.report({ ...doubt, file });
  if (blankLines > 0) tell(`skipped ${counted(blankLines, 'blank line')}`);

  // A file with no records gets the declared columns, since nothing else says what its columns are.
  const found =
    keys.size > 0 ? [...keys] : (context.declared?.names ?? []).map((name) => [name, noEvidence()] as const);
  const columns = found.flatMap(([key, evidence]) =>
    flatten ? flattened([key], evidence) : [{ keys: [key], evidence }],
  );
  const paths = columns.map((column) => column.keys);
  const names = namesOf(paths, (problem) => context.report({ severity: 'warning', file, ...problem }));
  const objectsInRow = columns.map(({ evidence }) => Math.ceil(mostObjectsIn(evidence) / Math.max(rows, 1)));
  return {
    guesses: { records: guessed?.includes('.') ? undefined : guessed },
    evidence: {
      file,
      columns: columns.map(({ evidence }, index) => ({ name: names[index], evidence })),
      decimalMark,
      dateOrder,
      isJson: true,
      records: { rows, values },
    },
    layout: { rowsAt, keys: paths, rows, mostRowsInChunk, objectsInRow },
  };
}

/** Returns the index in a layout of each of a plan's columns. The plan of a sparse table may leave some out. */
export function indicesIn({ keys }: Layout, { names }: Schema): number[] {
  if (names.length === keys.length) return [...keys.keys()];
  const indices = new Map(namesOf(keys, () => undefined).map((name, index) => [name, index]));
  return names.map((name) => indices.get(name as string) as number);
}

function namesOf(paths: readonly string[][], warn: (problem: Problem) => void): string[] {
  return nameColumns(
    paths.map((keys) => keys.join('.')),
    paths.length,
    warn,
  );
}

function flattened(keys: string[], evidence: ColumnEvidence): { keys: string[]; evidence: ColumnEvidence }[] {
  const { kinds, strings, members } = evidence;
  if (!members || strings || Object.keys(kinds).length > 1) return [{ keys, evidence }];
  return [...members].flatMap(([key, member]) => flattened([...keys, key], member));
}
