import { DataType } from 'apache-arrow';
import { quoted, type ReadContext, RowmillError } from '@rowmill/core';
import { secondsIn } from '@rowmill/core/advanced';
import type { Parameter } from '../contract/queries.js';
import type { IsAhead, KeyColumn, Lookback } from '../contract/reading.js';
import { Selection } from './selection.js';
import type { SourceQueries } from './source-queries.js';

const DAY_SECONDS = 86_400;

/** Makes a `SqlSource` read only the rows that have changed since the last run. */
export interface Incremental {
  /** A column that grows whenever a row changes. */
  readonly cursor: string;
  /** How far behind the saved cursor to start: a number, or a time such as `90s`, `5m`, `2h` or `1d`. */
  readonly lookback?: string | number;
  /** Into an append: the columns that identify a row. By default, the table's primary key. */
  readonly key?: readonly string[];
}

/** Where the window stood when the lookback was raised. */
export type Floor = readonly [cursor: string, lookback: number];
type Bind = (value: Parameter) => string;

/** The cursor column of an incremental source. */
export class Cursor {
  readonly #sorted: KeyColumn;
  readonly #isAhead?: IsAhead;

  private constructor(
    private readonly queries: SourceQueries,
    readonly name: string,
    column: KeyColumn,
    readonly lookback?: Lookback,
  ) {
    const { keys } = queries.dialect;
    this.#sorted = keys.cursor?.(column, lookback) ?? column;
    this.#isAhead = keys.clock(column, lookback);
  }

  static async open(queries: SourceQueries, options: Incremental): Promise<Cursor> {
    const column = queries.selection().column(await queries.keyField(options.cursor));
    return new Cursor(queries, options.cursor, column, lookbackOf(options, column));
  }

  /** What the rows are sorted by, as SQL. */
  get sql(): string {
    return this.#sorted.sql;
  }

  /** Narrows a selection to the rows whose cursor is null, or at least `since` less the lookback. */
  narrow(selection: Selection, since: string | null, floors: readonly Floor[] = []): Selection {
    if (since === null) return selection;
    for (const [cursor, amount] of floors) selection.where((bind) => this.window(cursor, bind, amount));
    return selection.where((bind) => this.window(since, bind));
  }

  /** The condition for the rows that a run reads when the saved cursor is `since`. */
  window(since: string, bind: Bind, amount?: number): string {
    const { sql } = this.#sorted;
    return `${sql} is null or ${sql} >= ${this.#least(since, bind, amount)}`;
  }

  /** Whether a run that starts from the cursor `now` reads none of the values up to an earlier cursor. */
  async hasPassed(earlier: string | null, now: string | null): Promise<boolean> {
    if (earlier === now || now === null) return false;
    const [cursor, { lookback }, { keys }] = [this.#sorted, this, this.queries.dialect];
    if (earlier === null || !lookback) return true;
    if (DataType.isInt(cursor.type) && [earlier, now].every(isInteger))
      return BigInt(earlier) < BigInt(now) - BigInt(Math.floor(lookback.amount));
    const still = { ...lookback, amount: 0 };
    const less = (text: string, by: Lookback, bind: Bind) =>
      keys.less(keys.value(text, cursor, bind), by, cursor);
    return this.#holds((bind) => `${less(earlier, still, bind)} < ${less(now, lookback, bind)}`);
  }

  #least(since: string, bind: Bind, amount = this.lookback?.amount ?? 0): string {
    const [cursor, { lookback }, { keys }] = [this.#sorted, this, this.queries.dialect];
    // An integer's bound is worked out here, so that the server can still use an index.
    if (DataType.isInt(cursor.type) && isInteger(since))
      return keys.value(String(BigInt(since) - BigInt(Math.floor(amount))), cursor, bind);
    const value = keys.value(since, cursor, bind);
    return lookback ? keys.less(value, { ...lookback, amount }, cursor) : value;
  }

  /** The greatest value that was not in the future when the snapshot was taken. It warns of one that is far ahead. */
  async newest(context: ReadContext, above: string | null = null): Promise<string | undefined> {
    const [cursor, { queries }] = [this.#sorted, this];
    const greatest = (condition: string, more = '') =>
      queries.firstRow(
        queries
          .selection()
          .where((bind) =>
            above === null
              ? condition
              : `${condition} and ${cursor.sql} > ${queries.dialect.keys.value(above, cursor, bind)}`,
          )
          .select(
            `${queries.dialect.keys.text(cursor)} as newest${more}`,
            `order by ${cursor.sql} desc limit 1`,
          ),
      ) as Promise<(string | undefined)[]>;
    const hasValue = `${cursor.sql} is not null`;
    const isAhead = this.#isAhead;
    if (!isAhead) return (await greatest(hasValue))[0];

    const aheadBy = (seconds: number) => isAhead(() => cursor.sql, seconds - queries.snapshotAge);
    const [value, distance] = await greatest(
      hasValue,
      `, case when ${aheadBy(DAY_SECONDS)} then 'far' when ${aheadBy(0)} then 'near' end as distance`,
    );
    if (!distance) return value;
    if (distance === 'far') {
      const message = `${quoted(this.name)} has a value more than a day ahead of the database's clock. The cursor stays behind such rows, so each run reads them again. Correct their dates.`;
      context.report({ severity: 'warning', code: 'FUTURE_CURSOR', column: this.name, message });
    }
    return (await greatest(`${hasValue} and not (${aheadBy(0)})`))[0];
  }

  /** Whether a saved value is ahead of the database's clock. */
  async isInFuture(text: string): Promise<boolean> {
    const [isAhead, { dialect }] = [this.#isAhead, this.queries];
    if (!isAhead) return false;
    return this.#holds((bind) => isAhead(() => dialect.keys.value(text, this.#sorted, bind), 0));
  }

  async #holds(condition: (bind: Bind) => string): Promise<boolean> {
    const question = new Selection(this.queries.dialect, { sql: '(select 1 as one)', values: [] })
      .where(condition)
      .select('1 as found');
    return (await this.queries.firstRow(question)).length > 0;
  }
}

function isInteger(text: string): boolean {
  return /^-?\d+$/.test(text);
}

function lookbackOf({ cursor, lookback }: Incremental, { type }: KeyColumn): Lookback | undefined {
  if (!lookback) return undefined;
  const isTime = typeof lookback === 'string';
  const holdsTimes = DataType.isTimestamp(type) || DataType.isDate(type);
  if (isTime !== holdsTimes && !DataType.isUtf8(type)) {
    const message = `lookback must be ${holdsTimes ? 'a time, such as 5m' : 'a number'}, to suit the cursor`;
    throw new RowmillError('DTYPE_MISMATCH', message, { column: cursor });
  }
  return { isTime, amount: secondsIn(lookback) };
}
