import { type Logger, quoted, RowmillError } from '@rowmill/core';
import { printable } from '@rowmill/core/advanced';

// A driver's own message can hold a password, a statement or another row's values, so every failure is
// described here, from its code. The server's words go only to the debug log.

const LONGEST_WORDS = 2000;

const CONNECTION = {
  unreachable: "the database server can't be reached. Check the host and port, and that it is running.",
  unknownHost: "the database server's host name is not known. Check the URL.",
  tls: "the secure connection failed. Check the server's certificate and the URL's SSL settings.",
  noTls: 'the URL asks for a secure connection, but the server offers none.',
  needsTls: "the server takes only secure connections. Check the URL's SSL settings.",
  publicKey:
    "this account's login needs TLS or the server's public key. Turn on TLS, or add server-public-key-path=FILE or get-server-public-key=true to the URL.",
  unbound: "the server's login has no channel binding, which the URL requires.",
  wrongServer: "the server is not of the kind that the URL's target_session_attrs asks for.",
  noKeyFile: "a certificate or key file that the URL names can't be read.",
  refused: "the connection could not be made. Check the URL's options, and how the account logs in.",
  stalled: 'the timeout ran out.',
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
  policy: 'a row-level security policy refused the row',
};

const STATEMENT = {
  noTable: 'there is no such table. Check its name and schema.',
  noColumn: 'there is no such column.',
  noFunction: 'there is no such function or operator for these types.',
  syntax: 'the query is not one valid SELECT statement.',
  ambiguous: 'several tables in the query have this column. Say which one is meant.',
  permission: 'this user lacks the permission, or the database is read-only.',
  locked: 'another session holds a lock, or the two deadlocked. Try again later.',
  timeout: 'the server cancelled the statement, as for a time limit.',
  full: 'the database is out of space or memory.',
  badName: "the database doesn't allow one of the names.",
  tooWide: 'the table has too many or too large columns for the database.',
  generated: 'a column is computed by the database, and takes no values. Leave it out.',
  needsKey: 'the server requires each table to have a primary key. Set key.',
  snapshotLost: "a table was truncated or rebuilt after the run's snapshot was taken. Start the run again.",
  unknown: 'the database refused a statement.',
};

const SENTENCES = { ...CONNECTION, ...ROW, ...STATEMENT };

/** The kinds of failure that a dialect sorts its driver's errors into. Each has a sentence of its own for users. */
export type Reason = keyof typeof CONNECTION | keyof typeof ROW | keyof typeof STATEMENT;

/** What a dialect makes of a driver's error. Rowmill writes the user's message from it. */
export interface Cause {
  readonly reason: Reason;
  /** The database's own code, to look up. */
  readonly code?: string;
  readonly column?: string;
  readonly constraint?: string;
  /** How many characters of the statement come before the fault. */
  readonly offset?: number;
  /** Where the fault is in the user's query, in words. */
  readonly place?: string;
  /** The server's or the driver's own message. */
  readonly words?: string;
  /** What to say instead of the reason's usual sentence. */
  readonly message?: string;
}

/** The properties that database drivers put on their errors. They may hold passwords or rows, so they are never printed. */
export interface DriverError {
  readonly code?: string;
  readonly message?: string;
  readonly errno?: number;
  readonly sqlState?: string;
  readonly sqlMessage?: string;
  readonly column?: string;
  readonly constraint?: string;
  readonly where?: string;
  readonly detail?: string;
  readonly hint?: string;
  readonly position?: string;
  readonly routine?: string;
  readonly sql?: string;
}

export class DatabaseError extends RowmillError {
  override readonly name = 'DatabaseError';
  readonly reason: Reason;
  /** The cause is private, so that printing the error doesn't show the server's words. */
  readonly #cause: Cause;

  constructor(
    cause: Cause,
    private readonly isReading = false,
  ) {
    super(codeFor(cause.reason, isReading), messageFor(cause), {
      column: cause.column,
      retryable: cause.reason === 'lost',
    });
    this.reason = cause.reason;
    this.#cause = cause;
  }

  get constraint(): string | undefined {
    return this.#cause.constraint;
  }

  /** The same failure with more known about it. */
  with(details: (cause: Cause) => Partial<Cause>): DatabaseError {
    return new DatabaseError({ ...this.#cause, ...details(this.#cause) }, this.isReading);
  }
}

/** The connection broke during COMMIT, and the server can't say what became of the transaction. */
export class CommitUnknownError extends RowmillError {
  constructor() {
    // A checkpointed run tries again, and learns from its saved state whether the commit happened.
    super('COMMIT_UNKNOWN', 'the answer to COMMIT never came, so the rows may or may not be in the table.', {
      retryable: true,
    });
  }
}

/** The failure of a read that can't see the run's snapshot any more. `why` is one or more sentences. */
export function snapshotLost(why: string, { retryable = false } = {}): RowmillError {
  const message = `the run's snapshot of the database is gone: ${why} Start the run again.`;
  return new RowmillError('SNAPSHOT_LOST', message, { retryable });
}

export function timedOut(awaited: string): DatabaseError {
  return new DatabaseError({
    reason: 'stalled',
    message: `the timeout ran out while waiting for ${awaited}.`,
  });
}

function messageFor({ reason, code, constraint, place, words, message }: Cause): string {
  const facts = [place, constraint && `constraint ${quoted(constraint)}`, code && `database code ${code}`];
  const about = [
    facts.filter(Boolean).join(', '),
    words && "--log-level debug shows the database's own words",
  ]
    .filter(Boolean)
    .join('; ');
  const sentence = message ?? SENTENCES[reason];
  return about ? sentence.replace(/[.]( |$)|$/, (end) => ` (${about})${end}`) : sentence;
}

/** Logs a failure's own words at debug level, without the passwords in the driver's settings or in any URL. */
export function logServerWords(logger: Logger | undefined, { words }: Cause, settings: unknown): void {
  if (!logger || !words) return;
  const { password, uri, connectionString } = (settings ?? {}) as Record<string, unknown>;
  const url = String(uri ?? connectionString);
  const inUrl = [/^[^/]*\/\/[^/:]*:([^/]*)@/.exec(url)?.[1], /[?&]password=([^&]*)/.exec(url)?.[1]];
  const decoded = inUrl.map(
    (each) => each && new URLSearchParams(`=${each.replaceAll('&', '%26').replaceAll('+', '%2B')}`).get(''),
  );
  let text = words.replace(/(:\/\/[^\s/:]*:)\S*@/g, '$1***@').replace(/(password\s*=\s*)[^\s&]+/gi, '$1***');
  for (const secret of [password, ...inUrl, ...decoded])
    if (typeof secret === 'string' && secret) text = text.replaceAll(secret, '***');
  logger.log('debug', `the database said: ${printable(text.slice(0, LONGEST_WORDS))}`);
}

function codeFor(reason: Reason, isReading: boolean): string {
  if (reason in CONNECTION) return 'CONNECTION_FAILED';
  if (reason === 'snapshotLost') return 'SNAPSHOT_LOST';
  if (reason === 'noTable') return 'TABLE_NOT_FOUND';
  if (reason === 'noColumn') return 'COLUMN_NOT_FOUND';
  return isReading ? 'QUERY_FAILED' : 'SINK_REJECTED';
}

/** Whether some row is to blame, so that the others may go in without it. */
export function isAboutARow(error: unknown): error is DatabaseError {
  return ((error as DatabaseError | undefined)?.reason ?? '') in ROW;
}

/** Makes a `catch` handler that ignores a failure with one of these reasons, and throws any other. */
export function despite(...reasons: Reason[]): (error: DatabaseError) => undefined {
  return (error) => {
    if (!reasons.includes(error.reason)) throw error;
    return undefined;
  };
}

export function causeOf(error: unknown, dialect: { explain(error: DriverError): Cause }): Cause {
  const given = error as DriverError;
  const reason = networkReason(given);
  const words = [given.sqlMessage ?? given.message, given.detail, given.hint].filter(Boolean).join(' ');
  return { words, ...(reason ? { reason, code: given.code } : dialect.explain(given)) };
}

/** Undefined unless it is a failure of the network or of TLS, which all drivers pass on as Node gave it. */
export function networkReason({ code = '', message = '' }: DriverError): Reason | undefined {
  if (code === 'HANDSHAKE_NO_SSL_SUPPORT' || message === 'The server does not support SSL connections')
    return 'noTls';
  if (['ECONNREFUSED', 'ETIMEDOUT', 'EHOSTUNREACH', 'ENETUNREACH', 'ENOENT', 'EAI_AGAIN'].includes(code))
    return 'unreachable';
  if (code === 'ENOTFOUND') return 'unknownHost';
  if (['ECONNRESET', 'EPIPE'].includes(code)) return 'lost';
  return /CERT|TLS|SSL|SIGNATURE|CRL/.test(code) || (!code && /\bSSL\b/.test(message)) ? 'tls' : undefined;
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
