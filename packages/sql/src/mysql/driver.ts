import type { Connection, QueryOptions } from 'mysql2';
import { refuseName } from '../failures.js';
import type { DialectSession } from '../dialect.js';

const LONGEST_NAME = 64;

/** An application may have its connection shape rows otherwise. Only a function overrides its `typeCast` function. */
export const PLAIN_ROWS = {
  nestTables: false,
  rowsAsArray: false,
  typeCast: (_: unknown, next: () => unknown) => next(),
};

export function quote(name: string): string {
  if (name.length > LONGEST_NAME)
    refuseName(name, `is longer than the ${LONGEST_NAME} characters that MySQL allows`);
  if (/^$| $|[^\0-\uffff]/u.test(name))
    refuseName(name, "is empty, ends in a space or has a character that MySQL's names can't");
  if (name.includes('\0')) refuseName(name, 'has a NUL');
  return `\`${name.replaceAll('`', '``')}\``;
}

/** With no values, mysql2 sends the statement as it is. */
export function query<Result>(
  connection: Connection,
  sql: string,
  options: Partial<QueryOptions> = {},
): Promise<Result> {
  return new Promise((resolve, reject) => {
    connection.query({ sql, namedPlaceholders: false, ...PLAIN_ROWS, ...options }, (error, result) =>
      error ? reject(error) : resolve(result as Result),
    );
  });
}

let pins = 0;

/** Sets session variables until the session closes. */
export async function pin(
  session: DialectSession<Connection>,
  settings: Record<string, string>,
): Promise<void> {
  // Each table on the connection pins them again, and must not overwrite what the first one found.
  const saved = `@rowmill_${++pins}`;
  const each = (assign: (name: string) => string) => `set ${Object.keys(settings).map(assign).join(', ')}`;
  await session.execute(each((name) => `${saved}_${name} = @@session.${name}`));
  session.atClose(each((name) => `@@session.${name} = ${saved}_${name}`));
  await session.execute(each((name) => `@@session.${name} = ${settings[name]}`));
}
