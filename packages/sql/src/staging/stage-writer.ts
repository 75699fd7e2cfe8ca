import { randomInt } from 'node:crypto';
import { Field, Int64, makeData, Schema } from 'apache-arrow';
import { chunksOf, fieldsOf, tableOf } from '@rowmill/columns';
import type { Batch, Context, SinkWriter } from '@rowmill/core';
import type { Committable } from '@rowmill/core/advanced';
import type { TableColumn, TableInfo } from '../contract/catalog.js';
import type { Loader, LoadPlan } from '../contract/loading.js';
import type { TableName } from '../contract/queries.js';
import { type Dialect, quoteAll, quoteTable } from '../dialect.js';
import type { SinkSettings } from '../options.js';
import type { Session } from '../session.js';
import { BatchLoad } from '../sink/batch-load.js';
import { basicSettings } from '../sink/modes/settings.js';
import { keyFor } from '../sink/modes/stamps.js';
import type { RunTransaction } from '../sink/run-transaction.js';
import { changesFor, planLoad } from '../sink/shape-table.js';

/** The stage's own columns: which try at which split a row is from, and its number there. */
const [ATTEMPT, ROW] = ['rowmill_attempt', 'rowmill_row'];
const OWN_FIELDS = [ATTEMPT, ROW].map((name) => new Field(name, new Int64(), false));

export interface StagedSplit {
  readonly attempt: number;
  readonly rows: number;
}

/** Loads one split into a table that has the target's column types but none of its constraints. */
export class StageWriter implements SinkWriter {
  readonly #attempt = randomInt(2 ** 47);
  #given = 0;

  private constructor(
    private readonly transaction: RunTransaction,
    private readonly plan: LoadPlan,
    private readonly loader: Loader,
    private readonly settings: SinkSettings,
    private readonly context: Context,
  ) {}

  static async open(
    transaction: RunTransaction,
    { target, stage }: { target: TableName; stage: TableName },
    schema: Schema,
    given: SinkSettings,
    context: Context,
  ): Promise<StageWriter> {
    const { session } = transaction;
    const { dialect } = session;
    const existing = await dialect.describe(session, target);
    // The stage has no stamps, and a history's key is not its table's primary key.
    const isKeyed = ['sync', 'history'].includes(given.mode) && (existing !== undefined || given.createTable);
    const settings = { ...basicSettings(given), key: isKeyed ? keyFor(schema, given, existing) : given.key };
    const { kept, definitions, primaryKey } = changesFor(session, target, existing, schema, settings);
    const own = [
      `${ATTEMPT} bigint default 0`,
      `${ROW} bigint default 0`,
      `primary key (${ATTEMPT}, ${ROW})`,
    ];
    const copied =
      kept.length > 0
        ? { table: quoteTable(dialect, target), names: kept.map(({ name }) => dialect.quote(name)) }
        : undefined;
    const create = dialect.createStage as Required<Dialect>['createStage'];
    const info =
      (await dialect.describe(session, stage)) ??
      (await session.ensureTable(
        stage,
        create(quoteTable(dialect, stage), [...definitions, ...own], copied),
      ));

    // The target knows more of its own columns than their copies do.
    const columns = info.columns.map((column) => kept.find(({ name }) => name === column.name) ?? column);
    const plan = planLoad(
      stage,
      { ...info, columns, primaryKey, uniqueKeys: undefined } satisfies TableInfo,
      new Schema([...schema.fields, ...OWN_FIELDS]),
      settings,
    );
    const loader = await dialect.openLoader(session, { ...plan, key: undefined });
    return new StageWriter(transaction, plan, loader, settings, context);
  }

  async write(batch: Batch): Promise<void> {
    if (batch.numRows === 0) return;
    const chunks = chunksOf(batch.table).map(({ length, columns }) => {
      const attempts = new BigInt64Array(length).fill(BigInt(this.#attempt));
      const numbers = new BigInt64Array(length).map(() => BigInt(this.#given++));
      return {
        length,
        columns: [
          ...columns,
          ...[attempts, numbers].map((data) => makeData({ type: new Int64(), length, data })),
        ],
      };
    });
    const numbered = batch.withTable(tableOf(new Schema([...fieldsOf(batch.schema), ...OWN_FIELDS]), chunks));
    await this.transaction.begin();
    await new BatchLoad(
      numbered,
      this.plan,
      this.loader,
      this.transaction.session,
      this.settings,
      this.context,
    ).run();
  }

  async prepare(): Promise<Committable> {
    const rows = await countStaged(this.transaction.session, this.plan.table, this.#attempt);
    return JSON.stringify({ attempt: this.#attempt, rows } satisfies StagedSplit);
  }

  async commit(): Promise<void> {}

  async abort(): Promise<void> {}
}

export function countStaged(session: Session, stage: TableName, attempt: number): Promise<number> {
  return countIn(session, `${quoteTable(session.dialect, stage)} where ${ATTEMPT} = ${Number(attempt)}`);
}

export function countStagedKeys(
  session: Session,
  stage: TableName,
  attempt: number,
  key: readonly TableColumn[],
): Promise<number> {
  const { dialect } = session;
  const keys = `select distinct ${quoteAll(dialect, key)} from ${quoteTable(dialect, stage)}`;
  return countIn(session, `(${keys} where ${ATTEMPT} = ${Number(attempt)}) k`);
}

async function countIn(session: Session, rows: string): Promise<number> {
  const [{ found }] = await session.rows<{ found: unknown }>(
    `select count(*) as found from ${rows.replaceAll('?', '\\?')}`,
  );
  return Number(found);
}

/** The query for one attempt's rows, in their order. For an upsert, it has only the last of each key. */
export function stagedRows(
  dialect: Dialect,
  stage: TableName,
  attempt: number,
  { columns, key }: LoadPlan,
): string {
  const rows = `from ${quoteTable(dialect, stage)} where ${ATTEMPT} = ${Number(attempt)}`;
  const last = key ? ` and ${ROW} in (select max(${ROW}) ${rows} group by ${quoteAll(dialect, key)})` : '';
  return `select ${quoteAll(dialect, columns)} ${rows}${last} order by ${ROW}`;
}
