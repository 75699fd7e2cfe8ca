import { DataType, Timestamp } from 'apache-arrow';
import type { Database } from 'better-sqlite3';

/**
 * Gives the type to read a spooled column as. That is a timestamp for a TIME column whose values all have a date, as
 * Rails writes them, and otherwise the declared type.
 */
export function withDates(
  database: Database,
  spool: string,
  index: number,
  declared?: DataType,
): DataType | undefined {
  if (!DataType.isTime(declared)) return declared;
  const areAllDated = database
    .prepare(`select min(c${index} glob '????-??-??[ T]??:??*') from ${spool}`)
    .pluck()
    .get();
  return areAllDated ? new Timestamp(declared.unit) : declared;
}
