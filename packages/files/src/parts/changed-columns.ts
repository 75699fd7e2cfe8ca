import { type DataType, type Field, Schema } from 'apache-arrow';
import { fieldsOf } from '@rowmill/columns';
import { type Context, quoted } from '@rowmill/core';
import { columnsOf, layoutOf } from './layout.js';
import type { Layout } from './manifest.js';

/** Gives a folder's layout with the rows' new columns at its end. It is the same layout if they have none. */
export function withNewColumns(kept: Layout, rows: Schema, folder: string): Layout {
  const own = columnsOf(kept, folder);
  const added = lackedBy(own, fieldsOf(rows)).map((field) => field.clone({ nullable: true }));
  return added.length > 0
    ? layoutOf(new Schema([...own, ...added]), kept.extension, kept.partition_by)
    : kept;
}

/** Warns of the columns that the rows add to a folder, and of those that they lack. */
export function reportChanges(kept: Layout, rows: Schema, folder: string, context: Context): void {
  const [own, given] = [columnsOf(kept, folder), fieldsOf(rows)];
  const warn = (column: string, message: string) =>
    context.report({ severity: 'warning', code: 'SCHEMA_CHANGED', file: folder, column, message });
  for (const { name } of lackedBy(own, given))
    warn(
      name,
      `the column ${quoted(name)} was added to the folder. Its older parts lack it, so other programs must match columns by name.`,
    );
  for (const { name } of lackedBy(given, own))
    warn(name, `the rows have no column ${quoted(name)}, which the folder has. They get null there.`);
}

function lackedBy(some: readonly Field[], others: readonly Field<DataType>[]): Field<DataType>[] {
  const names = new Set(some.map(({ name }) => name));
  return others.filter(({ name }) => !names.has(name));
}
