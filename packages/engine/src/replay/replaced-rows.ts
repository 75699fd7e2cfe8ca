// A run that replaces rows may give one that an earlier run rejected, and that row's dead letter is then stale. So each
// such run leaves marks of what it replaced.
import type { DataType, Field } from 'apache-arrow';
import { fieldsOf, piecesOf, textsOf, toText } from '@rowmill/columns';
import { isNumeric, KeyIndex, keysOf, matchName, takeData } from '@rowmill/columns/internal';
import type { Batch } from '@rowmill/core';
import { hashOf } from '../plan/hash.js';
import type { TablePlan } from '../plan/plan.js';
import { replacesFiles } from '../plan/removals.js';

export const markOf = (...facts: unknown[]) => hashOf(facts).slice(0, 16);
/** Stands for all of a table's rows. */
export const EVERYTHING = 'all';

/** Gathers what one run replaces of one table. */
export class ReplacedRows {
  readonly marks = new Set<string>();
  readonly #partitions = new KeyIndex();
  readonly #partitionBy?: readonly string[];

  constructor(private readonly table: TablePlan) {
    // With a checkpoint, the marks are saved before the last row has come.
    const isTraced = !replacesFiles(table.source, table.output?.sink) && !table.state?.isCheckpointed;
    this.#partitionBy = isTraced ? table.output?.sink.partitionBy : undefined;
    if (!this.#partitionBy) this.addUnseen();
  }

  addFiles(files: readonly string[]): void {
    for (const file of files) this.marks.add(markOf(file));
  }

  addRows(batch: Batch): void {
    const isNew = (keys: ReturnType<typeof keysOf>, row: number) => this.#partitions.add(keys, row);
    for (const mark of this.#partitionBy ? partitionMarks(batch, this.#partitionBy, isNew) : [])
      this.marks.add(mark);
  }

  /** Notes rows that this process has not seen, which may be of any partition. */
  addUnseen(): void {
    if (!replacesFiles(this.table.source, this.table.output?.sink)) this.marks.add(EVERYTHING);
  }
}

/** Gives the mark of the partition of each row of a batch, or of each that passes a test. */
export function partitionMarks(
  { table, schema }: Batch,
  names: readonly string[],
  isWanted: (keys: ReturnType<typeof keysOf>, row: number) => boolean = () => true,
): string[] {
  const all = fieldsOf(schema);
  const fields = names.flatMap((name) => matchName(name, all) ?? []);
  const indices = fields.map((field) => all.indexOf(field));
  return [...piecesOf(table, indices)].flatMap(({ length, columns }) => {
    const keys = keysOf(fields, columns);
    const rows: number[] = [];
    for (let row = 0; row < length; row++) if (isWanted(keys, row)) rows.push(row);
    const texts = fields.map((field, at) =>
      textsOf(toText(field, takeData(columns[at], Uint32Array.from(rows)))),
    );
    return rows.map((_, row) =>
      markOf('partition', ...fields.map((field, at) => plain(field, texts[at][row]))),
    );
  });
}

/** Another file may give a column another scale. */
function plain({ type }: Field<DataType>, text: string | null): string | null {
  return text && isNumeric(type) ? text.replace(/\.0*$|(?<=\.\d*[1-9])0+$/, '') : text;
}
