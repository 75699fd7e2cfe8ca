import type { DriverError } from '../dialect.js';
import { type Cause, reasonsByCode } from '../failures.js';

/** By SQLSTATE, or by its first two characters. */
const REASONS = reasonsByCode({
  authentication: ['28'],
  noDatabase: ['3D'],
  busy: ['57P03', '53300'],
  lost: ['08', '57P01', '57P02', '57P05', '25P03'],
  unique: ['23505', '23P01'],
  notNull: ['23502'],
  foreignKey: ['23503', '23001'],
  check: ['23', '44'],
  tooLong: ['22001', '54000'],
  outOfRange: ['22003', '22008', '22015'],
  badValue: ['22'],
  trigger: ['P0'],
  noTable: ['42P01', '3F'],
  noColumn: ['42703'],
  noFunction: ['42883', '42725', '42804', '42P18'],
  syntax: ['42601', '42803', '42702'],
  permission: ['42501', '25006'],
  locked: ['40', '55P03'],
  timeout: ['57014'],
  full: ['53'],
  badName: ['42701', '42622', '42939'],
  tooWide: ['54011'],
  generated: ['428C9', '42P10'],
});

export function explain({ code, column, constraint, where = '', message = '' }: DriverError): Cause {
  // What pg itself throws has no code.
  if (!code) return { reason: /password/i.test(message) ? 'authentication' : 'lost' };
  const inCopy = /^COPY .*?, line \d+, column (.*?): ("|null input)/ms.exec(where)?.[1];
  const inQuery = code === '42703' ? /^column "(.*?)"/.exec(message)?.[1] : undefined;
  const reason = REASONS.get(code) ?? REASONS.get(code.slice(0, 2)) ?? 'unknown';
  return { reason, code, column: column ?? inCopy ?? inQuery, constraint };
}
