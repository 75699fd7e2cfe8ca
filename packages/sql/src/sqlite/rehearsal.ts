import type { Database } from 'better-sqlite3';
import type { RefusedRow } from '../contract/loading.js';
import { type DriverError, isAboutARow } from '../failures.js';
import { explain } from './errors.js';

/**
 * Finds the rows that SQLite refuses, by writing each alone and then taking it all back.
 *
 * @param write Writes the row of an index below `count`.
 */
export function rehearse(database: Database, count: number, write: (index: number) => void): RefusedRow[] {
  const [begin, undo, end] = ['savepoint', 'rollback to', 'release'].map((verb) =>
    database.prepare(`${verb} rowmill_row`),
  );
  const changes = database.prepare('select total_changes()').pluck();
  const refusalOf = (index: number): DriverError | undefined => {
    const before = changes.get();
    let refusal: DriverError | undefined;
    begin.run();
    try {
      write(index);
    } catch (error) {
      const { code, message } = error as DriverError;
      refusal = { code, message };
      // After a trigger's RAISE(ROLLBACK), each further row would be committed.
      if (!database.inTransaction || !isAboutARow(explain(refusal))) throw error;
      // A statement undoes itself, except after RAISE(FAIL). A rollback may have SQLite read the whole schema again.
      if (changes.get() !== before) undo.run();
    }
    end.run();
    return refusal;
  };

  database.exec('savepoint rowmill_rehearsal');
  try {
    const refused: RefusedRow[] = [];
    for (let index = 0; index < count; index++) {
      const error = refusalOf(index);
      if (error) refused.push({ index, error });
    }
    // A row may refer to a later one, which is allowed when one statement writes both.
    return refused
      .reverse()
      .filter(({ index, error }) => explain(error).reason !== 'foreignKey' || refusalOf(index))
      .reverse();
  } finally {
    if (database.inTransaction) database.exec('rollback to rowmill_rehearsal; release rowmill_rehearsal');
  }
}
