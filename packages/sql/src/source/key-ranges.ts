import { DataType, Int64 } from 'apache-arrow';
import { chunksOf, textsOf } from '@rowmill/columns';
import { type Batch, codeOf, type ReadContext, RowmillError } from '@rowmill/core';
import type { Listing, Splitter } from '@rowmill/core/advanced';
import type { Database } from '../database.js';
import type { BoundQuery, TableName } from '../contract/queries.js';
import type { KeyColumn } from '../contract/reading.js';
import { continueFromState, type Hashes, hashesOf, isAnother } from './continuation.js';
import { Cursor, type Incremental } from './cursor.js';
import type { Increment } from './increments.js';
import { readBatches } from './read-batches.js';
import type { Selection } from './selection.js';
import { SourceQueries } from './source-queries.js';

const ROWS_BY_DEFAULT = 500_000;

/** The rows whose key is above one value and up to another, in the server's own text. The last range has the nulls too. */
interface KeyRange {
  /** The key's column. Without one, the range is the whole source. */
  readonly column?: string;
  readonly above?: string;
  readonly upTo?: string;
  /** How many rows come before the range. */
  readonly before: number;
}

/** What every split of a source needs. */
interface Shared {
  /** The token of the starting process's snapshot. An `unchanging` source has none. */
  readonly snapshot?: string;
  /** Identifies the starting process's database, which a worker's own URL may not lead to. */
  readonly hashes: Hashes;
  /** The bounds of an incremental run, since a split has no state. */
  readonly increment?: Increment;
}

/** The options of a source that decide which rows it reads, and how it is split. */
export interface ReadSettings {
  readonly orderBy?: readonly string[];
  readonly splitRows?: number;
  readonly incremental?: Incremental;
  readonly unchanging?: boolean;
  readonly zeroDatesAsNull?: boolean;
}

/** Splits by the first column of a key, at values that the server finds in one pass over it. */
export class KeyRanges implements Splitter<KeyRange, never, KeyRange, Shared> {
  constructor(
    private readonly database: Database,
    private readonly source: BoundQuery | TableName,
    private readonly settings: ReadSettings,
  ) {}

  async list(context: ReadContext): Promise<Listing<KeyRange, Shared> | undefined> {
    const { database, settings } = this;
    const exports = !settings.unchanging;
    // Other processes can't see into the caller's own transaction.
    if (exports && (!database.dialect.exportsSnapshots || database.knex.isTransaction)) {
      const message =
        "this database's snapshot can't be shared with workers, so this process reads the source. If nothing writes to it during the run, set unchanging: true.";
      context.logger.log('warning', message);
      return undefined;
    }
    const queries = await SourceQueries.open(database, this.source, context, { exports });
    try {
      const { increment, selection, remember } = await continueFromState(
        queries,
        settings.incremental,
        context,
      );
      const pieces = await this.#ranges(queries, selection());
      remember();
      const snapshot = exports ? queries.snapshotToken : undefined;
      return {
        pieces,
        shared: { snapshot, increment, hashes: await hashesOf(queries) },
        isSnapshot: exports,
      };
    } finally {
      await queries.close();
    }
  }

  async *read(
    range: KeyRange,
    { snapshot, increment, hashes }: Shared,
    context: ReadContext,
  ): AsyncGenerator<Batch> {
    const { incremental, zeroDatesAsNull } = this.settings;
    const queries = await SourceQueries.open(this.database, this.source, context, { token: snapshot });
    try {
      if (isAnother(await hashesOf(queries, hashes), hashes)) {
        const message =
          "a worker's source is another database than that of the process that started the run. Give both the same URL.";
        throw new RowmillError('PIPELINE_MISMATCH', message);
      }
      const selection = queries.selection();
      if (incremental && increment)
        (await Cursor.open(queries, incremental)).narrow(selection, increment.since);
      const query =
        range.column === undefined
          ? queries.everything(selection)
          : within(range, selection, selection.column(await queries.keyField(range.column)));
      yield* readBatches(queries, query, context, { rowsBefore: range.before, zeroDatesAsNull });
    } finally {
      await queries.close();
    }
  }

  async #ranges(queries: SourceQueries, selection: Selection): Promise<KeyRange[]> {
    const { dialect } = queries;
    const key = await this.#keyOf(queries);
    if (!key) return [{ before: 0 }];

    const { sql, type } = key.column;
    const numbered = selection
      .where(() => `${sql} is not null`)
      .select(`${sql} as k, row_number() over (order by ${sql}) as i, count(*) over (order by ${sql}) as n`);
    const [value, count] = [
      dialect.keys.text({ sql: 'r.k', type }),
      dialect.keys.text({ sql: 'r.n', type: new Int64() }),
    ];
    const every = this.settings.splitRows ?? ROWS_BY_DEFAULT;
    const bounds = {
      ...numbered,
      sql: `select ${value} as k, ${count} as n from (${numbered.sql}) r where mod(r.i, ${every}) = 0 order by r.i`,
    };

    const ranges: KeyRange[] = [];
    let next: KeyRange = { column: key.name, before: 0 };
    for (const { table } of await queries.ask(bounds)) {
      for (const [values, counts] of chunksOf(table).map(({ columns }) =>
        columns.map((data) => textsOf(data) as string[]),
      )) {
        for (const [row, upTo] of values.entries()) {
          // Rows with one value stay together.
          if (Number(counts[row]) === next.before) continue;
          ranges.push({ ...next, upTo });
          next = { column: key.name, above: upTo, before: Number(counts[row]) };
        }
      }
    }
    return [...ranges, next];
  }

  /** The column to split by. There is none if it may not compare as it sorts, or if types would depend on the range, as in SQLite. */
  async #keyOf(queries: SourceQueries): Promise<{ name: string; column: KeyColumn } | undefined> {
    const name = (this.settings.orderBy ?? queries.primaryKey).at(0);
    if (name === undefined || !queries.dialect.createStage) return undefined;
    try {
      const column = queries.selection().column(await queries.keyField(name));
      // A query's text may be an enum, which only a table's catalog would show.
      return DataType.isUtf8(column.type) && 'sql' in this.source ? undefined : { name, column };
    } catch (error) {
      if (codeOf(error) === 'DTYPE_MISMATCH') return undefined;
      throw error;
    }
  }
}

function within({ above, upTo }: KeyRange, selection: Selection, column: KeyColumn): BoundQuery {
  const { keys } = selection.dialect;
  const orNull = upTo === undefined ? ` or ${column.sql} is null` : '';
  if (above !== undefined)
    selection.where((bind) => `${column.sql} > ${keys.value(above, column, bind)}${orNull}`);
  if (upTo !== undefined) selection.where((bind) => `${column.sql} <= ${keys.value(upTo, column, bind)}`);
  return selection.select(selection.everything, `order by ${column.sql}`);
}
