import { matchName } from '@rowmill/columns/internal';
import type { DialectSession } from '../dialect.js';
import { integerCapacity } from '../sink/column-kinds.js';
import type { IntegerRange, StructureDialect } from './contract.js';
import type { CopiedTable } from './copied-table.js';

const INT64 = integerCapacity(64);

/** The range of a source's column, if it holds integers. */
export function ownRange({ original }: CopiedTable, column: string): IntegerRange | undefined {
  const capacity = matchName(column, original?.info.columns ?? [])?.capacity;
  if (capacity?.kind !== 'integer') return undefined;
  return matchName(column, original?.structure.columns ?? [])?.range ?? capacity;
}

/**
 * Chooses the integer types of keys. MySQL needs a foreign key to have its parent's very type. Other databases have no
 * unsigned 64-bit integer, and a decimal can't count up, so such an identity and the keys that refer to it are signed.
 */
export async function matchKeyTypes(
  session: DialectSession,
  dialect: StructureDialect<DialectSession>,
  tables: readonly CopiedTable[],
): Promise<void> {
  const rangeOf = async (
    table: CopiedTable,
    column: string,
    depth: number,
  ): Promise<IntegerRange | undefined> => {
    if (table.location.exists) {
      const { columns = [] } = (await session.dialect.describe(session, table.location)) ?? {};
      const name = table.placer(columns.map((each) => each.name))(column);
      const capacity = columns.find((each) => each.name === name)?.capacity;
      return capacity?.kind === 'integer' ? capacity : undefined;
    }
    const own = ownRange(table, column);
    if (!table.target.constraints) return own && own.most > INT64.most ? undefined : INT64;
    const isUnsigned64 = own !== undefined && own.most > INT64.most;
    const key = table.keys.find(({ parent, columns }) => parent && columns.includes(column));
    // Columns that refer to each other in a circle keep their own types.
    if (key?.parent && depth < tables.length && (dialect.hasStrictKeys || isUnsigned64))
      return (await rangeOf(key.parent, key.references[key.columns.indexOf(column)], depth + 1)) ?? own;
    const next = matchName(column, table.original?.structure.columns ?? [])?.identity?.next;
    const isSigned = isUnsigned64 && table.original?.dialect !== dialect.name && next !== undefined;
    return isSigned && next <= INT64.most ? INT64 : own;
  };

  for (const table of tables.filter(({ location, target }) => target.constraints && !location.exists)) {
    const identities = table.original?.structure.columns.filter(({ identity }) => identity) ?? [];
    for (const column of [
      ...identities.map(({ name }) => name),
      ...table.keys.flatMap((key) => key.columns),
    ]) {
      const range = await rangeOf(table, column, 0);
      if (range) table.ranges.set(column, range);
    }
  }
}
