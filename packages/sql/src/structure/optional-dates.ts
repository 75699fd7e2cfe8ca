import { quoted } from '@rowmill/core';
import type { TableInfo } from '../contract/catalog.js';
import type { TableStructure } from './contract.js';

const DATE_KINDS = ['date', 'timestamp', 'timestamptz'];

/** Takes NOT NULL off the date columns outside the primary key, for a source that reads zero dates as null. */
export function withOptionalDates(
  structure: TableStructure,
  { columns, primaryKey }: TableInfo,
): TableStructure {
  const dates = columns
    .filter(({ name, capacity }) => DATE_KINDS.includes(capacity.kind) && !primaryKey.includes(name))
    .map(({ name }) => name);
  const loosened = structure.columns.filter(({ name, isRequired }) => isRequired && dates.includes(name));
  const omissions = loosened.map(({ name }) => ({
    what: `NOT NULL of the column ${quoted(name)}`,
    why: 'zero dates are read as null',
    column: name,
  }));
  return {
    ...structure,
    columns: structure.columns.map((column) =>
      loosened.includes(column) ? { ...column, isRequired: false } : column,
    ),
    omitted: [...structure.omitted, ...omissions],
  };
}
