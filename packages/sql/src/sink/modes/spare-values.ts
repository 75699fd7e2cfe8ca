// A row that a sync will delete may have to stay until other tables no longer refer to it. It then gives up its unique
// values, so that new rows can take them. Nobody else sees what it has in their place, since it is gone by the commit.
import { codeOf } from '@rowmill/core';
import type { TableColumn } from '../../contract/catalog.js';
import { DatabaseError, isAboutARow } from '../../failures.js';
import { refusalOf } from '../savepoint.js';
import type { EditedTable } from './edited-table.js';

/**
 * Changes one column of each unique index in the rows that meet a condition, where the table's constraints allow any.
 * @param columns Those that may be changed.
 */
export async function giveUpUniqueValues(
  table: EditedTable,
  condition: string,
  columns: readonly TableColumn[],
  key: readonly TableColumn[],
): Promise<void> {
  const referred = await referredColumns(table);
  const free = columns.filter(({ name }) => !referred.includes(name.toLowerCase()));
  const changed = new Set<TableColumn>();
  for (const names of (await table.editor.uniqueColumns?.()) ?? []) {
    const parts = free.filter(({ name }) => names.includes(name));
    if (key.every(({ name }) => names.includes(name))) continue;
    // The last column is the likeliest to tell rows apart, as in (tenant, email).
    const assignments = parts.toReversed().flatMap((column) => sparesFor(table, column));
    for (const assignment of assignments) {
      const update = async () => void (await table.editor.update([assignment], condition));
      if (!changed.has(assignment[0]) && (await inVain(table, update))) continue;
      changed.add(assignment[0]);
      break;
    }
  }
}

/** Tries some work that a constraint may forbid, and resolves to true if it was taken back. */
export async function inVain({ session }: EditedTable, work: () => Promise<void>): Promise<boolean> {
  // The sink's own refusal, as of a delete that took too many rows with it, has no reason.
  const isExpected = (error: unknown) =>
    error instanceof DatabaseError ? isAboutARow(error) : codeOf(error) === 'SINK_REJECTED';
  // A load's own savepoint may be open, and MySQL would drop it for another of the same name.
  return (await refusalOf(session, work, isExpected, 'rowmill_room')) !== undefined;
}

/** Values that are as unique as the column's own, and that a source is unlikely to have. */
function sparesFor(table: EditedTable, column: TableColumn): [TableColumn, string][] {
  const [value, { capacity }] = [table.at('t', column), column];
  const spares = column.refusesNull ? [] : ['null'];
  if (capacity.kind === 'integer')
    spares.push(
      `case when ${value} between 0 and ${capacity.most / 2n} then ${capacity.most} - ${value} else ${value} end`,
    );
  if (capacity.kind === 'text' || capacity.kind === 'any' || /citext/.test(column.type))
    spares.push(`concat('gone.', ${value})`, `concat('~', ${value})`, `concat('~', substr(${value}, 2))`);
  return spares.map((spare) => [column, spare]);
}

/** A change to one of these columns could cascade to rows that are to stay as they are. */
async function referredColumns({ session, name }: EditedTable): Promise<string[]> {
  const structure = await session.dialect.structure?.();
  if (!structure) return [];
  const [own] = await structure.locate(session, [name]);
  const keys = (await structure.foreignKeys(session, own.schema)).filter(
    ({ parent }) => parent.name === own.name,
  );
  const { primaryKey = [] } = (await session.dialect.describe(session, name)) ?? {};
  return [...primaryKey, ...keys.flatMap(({ references }) => references)].map((each) => each.toLowerCase());
}
