// The user's own statements, `before` and `after`.

import { quoted, RowmillError } from '@rowmill/core';
import type { BoundQuery, TableName } from '../contract/queries.js';
import type { Dialect } from '../dialect.js';
import { DatabaseError } from '../failures.js';
import type { SinkSettings } from '../options.js';
import type { Session } from '../session.js';
import { bindQuery } from '../source/placeholders.js';

type Moment = 'before' | 'after';

const ENDS_TRANSACTION =
  /^(commit|rollback|abort|begin|end|start|prepare transaction|savepoint|release|xa)\b/i;
/** MySQL commits before most other statements, and a procedure may do anything. */
const KEEPS_MYSQL_TRANSACTION =
  /^(\(|(select|with|insert|update|delete|replace|do|(create|drop) temporary table)\b|set\b(?!.*\b(autocommit|password|statement|role|transaction)\b))/i;

/** Binds the statements of one moment. It fails with `CONFIG_INVALID` for one that would end the load's transaction. */
export function bindStatements(moment: Moment, settings: SinkSettings, dialect: Dialect): BoundQuery[] {
  return (settings[moment] ?? []).map((statement, at) => {
    const refusal = (why: string) =>
      new RowmillError('CONFIG_INVALID', `${moment}: statement ${at + 1} ${why}`);
    const words = wordsOf(statement, dialect);
    if (words === '') throw refusal('is empty');
    if (ENDS_TRANSACTION.test(words))
      throw refusal("controls the transaction, which is the load's own. Leave it out.");
    if (dialect.commitsDdl && !KEEPS_MYSQL_TRANSACTION.test(words))
      throw refusal(
        "could make MySQL commit the load's transaction half way. Use SELECT, INSERT, UPDATE, DELETE, REPLACE or SET here, and run any other apart from the load.",
      );
    try {
      return bindQuery(statement, settings.parameters ?? {}, dialect);
    } catch (error) {
      throw refusal((error as Error).message.replace(/^the query /, ''));
    }
  });
}

/** A statement without its strings and comments. MySQL runs what is in a comment that starts with `!`, so that stays. */
function wordsOf(statement: string, { opaque }: Dialect): string {
  return statement
    .replace(new RegExp(opaque.source, 'gs'), (text) => (/^(\/\*M?!|`)/.test(text) ? text : ' '))
    .replace(/\s+/g, ' ')
    .trim();
}

export async function runStatements(
  moment: Moment,
  session: Session,
  table: TableName,
  settings: SinkSettings,
): Promise<void> {
  const { dialect } = session;
  for (const [at, { sql, values }] of bindStatements(moment, settings, dialect).entries()) {
    const which = `statement ${at + 1} of ${moment}, for the table ${quoted(table.name)}`;
    await session
      .awaiting(which, async () => dialect.runStatement?.(session, sql, values))
      .catch((error: unknown) => {
        if (!(error instanceof DatabaseError) || error.code === 'CONNECTION_FAILED') throw error;
        const { message } =
          error.reason === 'syntax' ? error.with(() => ({ message: 'it is not valid SQL.' })) : error;
        throw new RowmillError('STATEMENT_FAILED', `${which}, failed: ${message}`, { cause: error });
      });
  }
}
