import type { DialectSession } from '../dialect.js';
import { type DatabaseError, isAboutARow } from '../failures.js';

/** Runs some work under a savepoint. If it fails in the expected way, this goes back to the savepoint and gives the reason. */
export async function refusalOf(
  session: DialectSession,
  work: () => Promise<void>,
  isExpected: (error: DatabaseError) => boolean = isAboutARow,
  name = 'rowmill',
): Promise<DatabaseError | undefined> {
  await session.execute(`savepoint ${name}`);
  const refusal = await work().catch(async (error: DatabaseError) => {
    if (!isExpected(error)) throw error;
    await session.execute(`rollback to savepoint ${name}`);
    return error;
  });
  await session.execute(`release savepoint ${name}`);
  return refusal ?? undefined;
}
