import type { Schema } from 'apache-arrow';
import { isBookkeeping, matchName } from '@rowmill/columns/internal';
import { quoted, RowmillError, type SinkContext } from '@rowmill/core';
import type { TableColumn } from '../../contract/catalog.js';
import type { LoadPlan } from '../../contract/loading.js';
import type { TableName } from '../../contract/queries.js';
import type { SinkSettings } from '../../options.js';
import type { Session } from '../../session.js';
import { FittedBatch } from '../fitted-batch.js';
import { keyPart } from '../new-columns.js';
import type { RunTransaction } from '../run-transaction.js';
import { shapeTable } from '../shape-table.js';
import { ByKey } from './by-key.js';
import { EditedTable } from './edited-table.js';
import type { Mode } from './mode.js';
import { PartitionReplace } from './partition-replace.js';
import { basicSettings, type WriterSettings } from './settings.js';
import { checkStamps, keyFor, withStamps } from './stamps.js';

/** Creates or widens the table if it must, and prepares the mode's work on it. */
export async function openMode(
  transaction: RunTransaction,
  table: TableName,
  schema: Schema,
  settings: WriterSettings,
  context: SinkContext,
): Promise<Mode> {
  const { session } = transaction;
  const { dialect } = session;
  const { mode } = settings;
  if (mode === 'replace_partitions') {
    const plan = await shapeTable(transaction, table, schema, basicSettings(settings), context);
    return replacingPartitions(await edited(session, plan), plan, settings);
  }
  if (mode === 'append' || mode === 'replace' || !dialect.openEditor) {
    const plan = await shapeTable(transaction, table, schema, settings, context);
    return { plan, loader: await dialect.openLoader(session, plan) };
  }

  const { plan, stamps } =
    mode === 'upsert'
      ? { plan: await shapeTable(transaction, table, schema, settings, context), stamps: [] }
      : await shapeWithStamps(transaction, table, schema, settings, context);
  const { columns, key = [] } = plan;
  const compared = columns.filter((_, at) => !isBookkeeping(schema.fields[at]));
  const tracked = named(settings.track, columns, 'track') ?? compared.filter((each) => !key.includes(each));
  const uncompared = tracked.find((column) => !compared.includes(column))?.name;
  if (uncompared !== undefined) {
    const message = `track names ${quoted(uncompared)}, which says where or when a row was read, and so is never compared. Leave it out.`;
    throw new RowmillError('CONFIG_INVALID', message, { column: uncompared });
  }
  const partitionBy = named(settings.partitionBy, columns, 'partition_by');
  return new ByKey(
    await edited(session, plan),
    { ...plan, key, compared, tracked, partitionBy, stamps },
    settings,
    mode !== 'upsert' && !settings.isReplay,
  );
}

async function shapeWithStamps(
  transaction: RunTransaction,
  table: TableName,
  schema: Schema,
  settings: SinkSettings,
  context: SinkContext,
): Promise<{ plan: LoadPlan; stamps: TableColumn[] }> {
  const { session } = transaction;
  const existing = await session.dialect.describe(session, table);
  const { length } = schema.fields;
  const stamped = withStamps(schema, settings, existing);
  // A missing table is reported as such, and not as one that has no key.
  const key = existing || settings.createTable ? keyFor(schema, settings, existing) : [];
  const primaryKey = settings.mode === 'history' ? [...key, stamped.fields[length].name] : key;
  const shaping = { ...basicSettings(settings), key: primaryKey };
  const plan = await shapeTable(transaction, table, stamped, shaping, context);
  const [columns, stamps] = [plan.columns.slice(0, length), plan.columns.slice(length)];
  checkStamps(stamps);
  return { plan: { ...plan, columns, key: key.map((name) => keyPart(name, columns)) }, stamps };
}

async function replacingPartitions(
  table: EditedTable,
  plan: LoadPlan,
  settings: SinkSettings,
): Promise<Mode> {
  const partitionBy = named(settings.partitionBy, plan.columns, 'partition_by') ?? [];
  const loader = await PartitionReplace.open(table, plan, partitionBy);
  return {
    plan,
    loader,
    clear(batch) {
      const columns = partitionBy.filter(({ name }) => matchName(name, batch.schema.fields));
      const fitted = FittedBatch.ofSome(batch, columns, [], table.session.dialect, settings);
      return loader.clear(fitted.rowSets(0, batch.numRows), columns);
    },
  };
}

async function edited(session: Session, plan: LoadPlan): Promise<EditedTable> {
  const editor = await session.dialect.openEditor?.(session, plan);
  return new EditedTable(session, plan.table, editor as NonNullable<typeof editor>);
}

function named(names: readonly string[] | undefined, columns: readonly TableColumn[], option: string) {
  return names?.map((column) => {
    const found = matchName(column, columns);
    if (found) return found;
    const message = `the rows have no column ${quoted(column)}, which ${option} names`;
    throw new RowmillError('COLUMN_NOT_FOUND', message, { column });
  });
}
