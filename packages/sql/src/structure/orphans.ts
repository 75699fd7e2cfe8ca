import { quoted, RowmillError } from '@rowmill/core';
import { counted } from '@rowmill/core/advanced';
import type { DialectSession } from '../dialect.js';
import { calledKey } from './clauses.js';
import type { ForeignKey } from './contract.js';

const ADVICE = 'Its parent may be missing in the source, or may have been filtered out or rejected.';

/**
 * Fails with `FK_VIOLATION` if any row of a key's table refers to a row that is not there.
 * @param table The name that the run has for the key's table, if it writes it.
 */
export async function refuseOrphans(
  session: DialectSession,
  key: ForeignKey,
  { table, lock = '' }: { table?: string; lock?: string },
): Promise<void> {
  const own = key.columns.map((name) => `c.${session.nameOf({ name })}`);
  const theirs = key.references.map((name) => `p.${session.nameOf({ name })}`);
  // SQLite compares by the collation of the left side, and a foreign key by that of its parent.
  const matches = theirs.map((column, at) => `${column} = ${own[at]}`);
  const orphans = `from ${session.nameOf(key.table)} c left join ${session.nameOf(key.parent)} p on ${matches.join(' and ')}
    where ${own.map((column) => `${column} is not null`).join(' and ')} and ${theirs[0]} is null`;
  const [{ found }] = await session.rows<{ found: unknown }>(`select count(*) as found ${orphans} ${lock}`);
  if (Number(found) === 0) return;

  // Only a message about one column can be screened for omitted values.
  const [first] =
    own.length > 1
      ? []
      : await session.rows<{ value: unknown }>(`select ${own[0]} as value ${orphans} limit 1`);
  const isShown = ['string', 'number', 'bigint'].includes(typeof first?.value);
  const example = isShown ? `, such as the one with ${quoted(String(first.value))}` : '';
  const message = `${calledKey(key)} of the table ${quoted(key.table.name)} finds no row of ${quoted(key.parent.name)} for ${counted(Number(found), 'row')}${example}. ${ADVICE}`;
  throw new RowmillError('FK_VIOLATION', message, {
    table,
    column: own.length > 1 ? undefined : key.columns[0],
  });
}
