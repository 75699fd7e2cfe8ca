import type { ReadContext } from '@rowmill/core';
import type { Database } from '../database.js';
import type { ReadTransaction } from '../contract/reading.js';
import { snapshotLost } from '../failures.js';
import { Session } from '../session.js';

const SAVEPOINT = 'savepoint rowmill_table';

/** How one table takes part in a snapshot. */
export interface Joining {
  /** Set if the table's splits will be read by other processes, which need the snapshot to be exported. */
  readonly exports?: boolean;
  /** The token of an exported snapshot, which is the only one that may be read. */
  readonly token?: string;
}

interface Open {
  readonly session: Session;
  readonly transaction: ReadTransaction;
  readonly startedAt: number;
  readonly close: () => Promise<void>;
}

/**
 * The one read transaction through which a run sees a database. It takes one connection, which the tables use in
 * turn, each from `Snapshot.join` to `leave`.
 */
export class Snapshot {
  #open?: Open;
  #token?: string;
  #isInUse = false;
  #isKept = false;
  #isOlder = false;
  #hasSavepoint = false;
  /** Whether the connection was given up to stop an earlier table's result. */
  #wasGivenUp = false;

  /** Gives a table its turn in the run's snapshot of the database. The first table takes the snapshot. */
  static async join(database: Database, context: ReadContext, joining: Joining = {}): Promise<Snapshot> {
    const shared = await context.share(database.knex, () => Promise.resolve(new Snapshot()));
    // A plugin's source may read two results at once, which one connection can't do.
    const snapshot = shared.#isInUse ? new Snapshot() : shared;
    // The caller's own transaction is the snapshot already, and a sink may need it between two tables.
    const isNeededLater = snapshot === shared && !context.isLastTable && !database.knex.isTransaction;
    snapshot.#isInUse = true;
    snapshot.#isKept = isNeededLater || joining.exports === true || snapshot.#token !== undefined;
    try {
      await snapshot.#enter(database, context, joining);
      return snapshot;
    } catch (error) {
      await snapshot.leave();
      throw error;
    }
  }

  get session(): Session {
    return (this.#open as Open).session;
  }

  /** What other processes import the snapshot by, once it has been exported. */
  get token(): string | undefined {
    return this.#token;
  }

  /** The seconds since the snapshot was taken. */
  get age(): number {
    return (performance.now() - (this.#open as Open).startedAt) / 1000;
  }

  /** Whether the snapshot was taken before the current table's turn. */
  get isOlder(): boolean {
    return this.#isOlder;
  }

  /** Whether the connection is needed after the current table, so that a result should be finished and not cut off. */
  get isKept(): boolean {
    return this.#isKept;
  }

  /** Says that the current table's last query has begun to give rows. SQLite can then let writers in again. */
  noteLastQuery(): void {
    if (!this.#isKept) this.session.dialect.suspendReading?.(this.session.connection);
  }

  /** Fails with `SNAPSHOT_LOST` if the rows that the current table has just read were not the snapshot's. */
  async verify(): Promise<void> {
    if (this.#isOlder) await this.#open?.transaction.verify?.();
  }

  /** Ends the current table's turn, and releases its locks. */
  async leave(): Promise<void> {
    const session = this.#open?.session;
    const hasSavepoint = this.#hasSavepoint;
    [this.#isInUse, this.#hasSavepoint] = [false, false];
    if (!session || !this.#isKept) return this.close();
    if (session.isAbandoned) {
      this.#wasGivenUp = true;
      return this.close();
    }
    if (!hasSavepoint) return;
    // If this fails, the next table finds the connection lost, and says so.
    await session
      .execute(`rollback to ${SAVEPOINT}`)
      .then(() => session.execute(`release ${SAVEPOINT}`))
      .catch(() => session.abandon());
  }

  async close(): Promise<void> {
    const open = this.#open;
    this.#open = undefined;
    await open?.close();
  }

  async #enter(database: Database, context: ReadContext, { exports, token }: Joining): Promise<void> {
    this.#isOlder = this.#open !== undefined || token !== undefined;
    if (this.#open) {
      if (token !== undefined && token !== this.#token) throw snapshotLost('this process has another one.');
      this.session.replaceTimeout(database.timeout);
      await this.#open.transaction.resume?.();
    } else {
      if (this.#wasGivenUp) {
        const message =
          'an earlier table was left in the middle of its rows, which ended its snapshot. This table is read from a new one.';
        context.report({ severity: 'info', code: 'NEW_SNAPSHOT', message });
      }
      this.#wasGivenUp = false;
      this.#open = await begin(database, context, this.#isKept, token ?? this.#token);
    }
    if (exports) this.#token ??= await this.#open.transaction.export?.();
    // On a server, rolling back to a savepoint releases a table's locks and keeps the snapshot.
    if (this.#isKept && database.dialect.ddl) {
      await this.session.execute(SAVEPOINT);
      this.#hasSavepoint = true;
    }
  }
}

async function begin(
  database: Database,
  context: ReadContext,
  isKept: boolean,
  token?: string,
): Promise<Open> {
  const { dialect } = database;
  const apart = isKept ? await dialect.connectApart?.(database, context) : undefined;
  let session: Session | undefined;
  const close = async () => {
    await session?.close();
    await apart?.destroy();
  };
  try {
    session = await Session.open({ ...database, knex: apart ?? database.knex }, 'reading', context);
    const startedAt = performance.now();
    return { session, startedAt, close, transaction: await dialect.beginReading(session, token) };
  } catch (error) {
    await close();
    throw error;
  }
}
