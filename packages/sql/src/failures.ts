import { quoted, RowmillError } from '@rowmill/core';
import type { DriverError } from './dialect.js';

// A driver's own message can hold a password, a statement or another row's values, so every failure is
// worded here, from its code.

const CONNECTION = {
  unreachable: "the database server can't be reached. Check the host and port, and that it is running.",
  unknownHost: "the database server's host name is not known. Check the URL.",
  tls: "the secure connection failed. Check the server's certificate and the URL's SSL settings.",
  authentication: 'authentication failed. Check the user and the password.',
  noDatabase: 'there is no such database, or this user may not open it. Check the URL.',
  notADatabase: 'the file is not a SQLite database, or is damaged.',
  busy: 'the database server is starting, stopping or out of connections. Try again later.',
  lost: 'the connection to the database was lost.',
};

const ROW = {
  unique: 'a row with the same key is already there',
  notNull: 'the column needs a value',
  check: 'the row fails a check',
  foreignKey: 'the row breaks a foreign key',
  tooLong: 'the value is too long',
  outOfRange: 'the value is out of range',
  badValue: "the value doesn't suit the column's type",
  trigger: 'a trigger refused the row',
};

const STATEMENT = {
  noTable: 'there is no such table. Check its name and schema.',
  noColumn: 'there is no such column.',
  noFunction: 'there is no such function or operator for these types.',
  syntax: 'the query is not one valid SELECT statement.',
  permission: 'this user lacks the permission, or the database is read-only.',
  locked: 'another session holds a lock, or the two deadlocked. Try again later.',
  timeout: 'the server cancelled the statement, as for a time limit.',
  full: 'the database is out of space or memory.',
  badName: "the database doesn't allow one of the names.",
  tooWide: 'the table has too many or too large columns for the database.',
  generated: 'a column is computed by the database, and takes no values. Leave it out.',
  unknown: 'the database refused a statement.',
};

export type Reason = keyof typeof CONNECTION | keyof typeof ROW | keyof typeof STATEMENT;

export interface Cause {
  readonly reason: Reason;
  /** The database's own code, to look up. */
  readonly code?: string;
  readonly column?: string;
  readonly constraint?: string;
}

export class DatabaseError extends RowmillError {
  override readonly name = 'DatabaseError';
  readonly reason: Reason;

  constructor({ reason, code, column, constraint }: Cause, isReading = false) {
    const about = [constraint && `constraint ${quoted(constraint)}`, code && `database code ${code}`]
      .filter(Boolean)
      .join(', ');
    const message = { ...CONNECTION, ...ROW, ...STATEMENT }[reason].replace(/[.]( |$)|$/, (end) =>
      about ? ` (${about})${end}` : end,
    );
    super(codeFor(reason, isReading), message, { column });
    this.reason = reason;
  }

  /** A checkpointed run then tries again. */
  get isLostConnection(): boolean {
    return this.reason === 'lost';
  }
}

function codeFor(reason: Reason, isReading: boolean): string {
  if (reason in CONNECTION) return 'CONNECTION_FAILED';
  if (reason === 'noTable') return 'TABLE_NOT_FOUND';
  if (reason === 'noColumn') return 'COLUMN_NOT_FOUND';
  return isReading ? 'QUERY_FAILED' : 'SINK_REJECTED';
}

/** Whether some row is to blame, so that the others may go in without it. */
export function isAboutARow(error: unknown): error is DatabaseError {
  return ((error as DatabaseError | undefined)?.reason ?? '') in ROW;
}

/** Undefined unless it is a failure of the network or of TLS, which all drivers pass on as Node gave it. */
export function networkReason({ code = '', message = '' }: DriverError): Reason | undefined {
  if (['ECONNREFUSED', 'ETIMEDOUT', 'EHOSTUNREACH', 'ENETUNREACH', 'ENOENT', 'EAI_AGAIN'].includes(code))
    return 'unreachable';
  if (code === 'ENOTFOUND') return 'unknownHost';
  if (['ECONNRESET', 'EPIPE'].includes(code)) return 'lost';
  return /CERT|TLS|SSL|SIGNATURE/.test(code) || (!code && /\bSSL\b/.test(message)) ? 'tls' : undefined;
}

/** Inverts a table of each reason's codes. */
export function reasonsByCode<Code>(codes: Partial<Record<Reason, Code[]>>): Map<Code, Reason> {
  return new Map(
    Object.entries(codes).flatMap(([reason, each]) => each.map((code) => [code, reason as Reason] as const)),
  );
}

export function refuseName(name: string, why: string): never {
  throw new RowmillError('SINK_REJECTED', `the name ${quoted(name)} ${why}. Rename it.`);
}
