// MySQL's catalog shows an account only the tables that it has a privilege on, but a delete cascades into any table.

import type { Connection } from 'mysql2';
import { quoted, RowmillError } from '@rowmill/core';
import type { TableName } from '../contract/queries.js';
import { type DialectSession, quoteAll, quoteTable } from '../dialect.js';
import { DatabaseError, despite, isAboutARow } from '../failures.js';
import { type BaseTable, baseTables } from './base-tables.js';
import { describe } from './catalog.js';
import { quote } from './driver.js';

const DIALECT = { quote };
const CHANGES_ROWS = /\b(delete|update|replace|call)\b/i;

interface Reference extends TableName {
  readonly constraint: string;
  /** Each of the child's columns, with the parent's column that it refers to. */
  readonly columns: [string, string][];
  readonly isOwn: boolean;
  /** Deleting a parent deletes or changes its children, rather than fail. */
  readonly cascades: boolean;
}

/** The foreign keys that refer to a table, as far as this account can see. */
async function referencesTo(session: DialectSession, { schema, name }: TableName): Promise<Reference[]> {
  const sql = `
    select k.table_schema as owner, k.table_name as child, k.constraint_name as id, k.column_name as part, r.delete_rule as rule,
      k.referenced_column_name as target,
      k.table_schema = k.referenced_table_schema and k.table_name = k.referenced_table_name as own
    from information_schema.key_column_usage k left join information_schema.referential_constraints r
      on r.constraint_schema = k.constraint_schema and r.constraint_name = k.constraint_name and r.table_name = k.table_name
    where k.referenced_table_schema = coalesce(?, database()) and k.referenced_table_name = ?`;
  type Row = {
    owner: string;
    child: string;
    id: string;
    part: string;
    target: string;
    rule: string | null;
    own: unknown;
  };
  const references = new Map<string, Reference>();
  for (const { owner, child, id, part, target, rule, own } of await session.rows<Row>(sql, [
    schema ?? null,
    name,
  ])) {
    const key = JSON.stringify([owner, child, id]);
    const columns: Reference['columns'] = [...(references.get(key)?.columns ?? []), [part, target]];
    const cascades = rule !== null && !['RESTRICT', 'NO ACTION'].includes(rule);
    references.set(key, {
      schema: owner,
      name: child,
      constraint: id,
      columns,
      isOwn: Number(own) === 1,
      cascades,
    });
  }
  return [...references.values()];
}

/** The tables that a delete from this table or view takes rows from. It fails if this account can't see them. */
async function emptiedBy(session: DialectSession, table: TableName): Promise<BaseTable[]> {
  const tables = await baseTables(session, table);
  if (tables) return tables;
  const message = `this user can't see which tables are beneath the view ${quoted(table.name)}, so replacing its rows could change another table, or fail to roll back. Use mode upsert, or grant SHOW VIEW on the view and SELECT on its tables.`;
  throw new RowmillError('SINK_REJECTED', message);
}

export async function cascades(
  session: DialectSession,
  table: TableName,
  replaced: readonly TableName[],
): Promise<string[]> {
  const children: Reference[] = [];
  for (const base of await emptiedBy(session, table))
    children.push(...(await referencesTo(session, base)).filter((each) => each.cascades && !each.isOwn));
  return (await outside(session, children, replaced)).map(({ name }) => name);
}

/** The references from tables other than the replaced ones. */
async function outside(
  session: DialectSession,
  children: readonly Reference[],
  replaced: readonly TableName[],
): Promise<Reference[]> {
  if (children.length === 0) return [];
  const [{ current }] = await session.rows<{ current: string | null }>('select database() as `current`');
  const isReplaced = (child: TableName) =>
    replaced.some(({ schema = current, name }) => schema === child.schema && name === child.name);
  return children.filter((child) => !isReplaced(child));
}

/**
 * Deletes with the foreign keys off, so that nothing can cascade into a hidden table, and then checks the keys that can
 * be seen. That also lets a table that refers to itself be emptied, which InnoDB would refuse row by row. The keys stay
 * on for a trigger that changes other rows, since its statements rely on them.
 * @param condition Which rows to delete, where the table is `t`. By default, all.
 */
export async function deleteRows(
  session: DialectSession<Connection>,
  table: TableName,
  later: readonly TableName[],
  condition?: string,
): Promise<void> {
  // The server refuses to delete from a view of several tables.
  const [base] = await emptiedBy(session, table);
  const target = quoteTable(DIALECT, table);
  const statement = condition ? `delete t from ${target} t where ${condition}` : `delete from ${target}`;
  const triggers = await session.rows<{ event: string; body: string | null }>(
    `select event_manipulation as event, action_statement as body from information_schema.triggers
    where event_object_schema = coalesce(?, database()) and event_object_table = ?`,
    [base.schema ?? null, base.name],
  );
  const needsKeys = triggers.some(({ event, body }) => event === 'DELETE' && CHANGES_ROWS.test(body ?? ''));
  if (needsKeys && (await seesWholeDatabase(session, base)))
    return deleteWithKeysOn(session, table, statement);

  const references = await referencesTo(session, base);
  const canProbe = references.length === 0 && triggers.length === 0 && base.isPlain;
  const hasHidden = canProbe ? await hasHiddenDependents(session, base) : undefined;
  if (hasHidden) {
    const message = `a foreign key or a trigger that this user can't see depends on the table ${quoted(base.name)}, so replacing its rows could change another table. Use mode upsert, or an account that can see it.`;
    throw new RowmillError('SINK_REJECTED', message);
  }
  const before = hasHidden === undefined ? await deleteStatements(session) : undefined;
  await session.execute(
    'set @rowmill_checks = @@session.foreign_key_checks, @@session.foreign_key_checks = 0',
  );
  await session
    .execute(statement)
    .finally(() => session.execute('set @@session.foreign_key_checks = @rowmill_checks'));
  if (before !== undefined && (await deleteStatements(session)) > before + 1) {
    const message = `a trigger on the table ${quoted(base.name)} deletes other rows, and this user can't see all that depends on them. Use mode upsert, or an account with TRIGGER on the table and SELECT on its whole database.`;
    throw new RowmillError('SINK_REJECTED', message);
  }
  // The other tables whose keys cascade are replaced in this run too, or it would not have come this far.
  const binding = references.filter((each) => !each.cascades || each.isOwn);
  for (const reference of await outside(session, binding, later))
    await refuseOrphans(session, base, reference, base.isBeneathView || condition !== undefined);
}

async function deleteWithKeysOn(session: DialectSession, table: TableName, statement: string): Promise<void> {
  await session.execute(statement).catch((error: DatabaseError) => {
    const message = `a foreign key refers to the rows of the table ${quoted(table.name)} that are being replaced, or to rows that its trigger changes. Use mode upsert, or delete the rows that refer to them first.`;
    throw error.reason === 'foreignKey' ? error.with(() => ({ message })) : error;
  });
}

async function refuseOrphans(
  session: DialectSession,
  parent: BaseTable,
  { constraint, columns, ...child }: Reference,
  mayKeepRows: boolean,
): Promise<void> {
  const conditions = columns.map(([name]) => `c.${quote(name)} is not null`);
  if (mayKeepRows) {
    const matches = columns.map(([name, target]) => `p.${quote(target)} = c.${quote(name)}`).join(' and ');
    conditions.push(
      `not exists (select 1 from ${quoteTable(DIALECT, parent)} p where ${matches} lock in share mode)`,
    );
  }
  const sql = `select 1 from ${quoteTable(DIALECT, child)} c where ${conditions.join(' and ')} limit 1 lock in share mode`;
  if ((await session.rows(sql.replaceAll('?', '\\?'))).length === 0) return;
  const message = `rows of the table ${quoted(child.name)} refer to the rows being replaced, by a foreign key. Use mode upsert, or replace that table in the same run.`;
  throw new DatabaseError({ reason: 'foreignKey', constraint, message });
}

/** The server says that a table is missing only to an account that could read any table of that database. */
async function seesWholeDatabase(session: DialectSession, { schema }: TableName): Promise<boolean> {
  const missing = quoteTable(DIALECT, { schema, name: 'rowmill_no_such_table' });
  const failure = await session.execute(`select 1 from ${missing}`).catch((error: DatabaseError) => {
    despite('noTable', 'permission')(error);
    return error;
  });
  return failure?.reason === 'noTable';
}

/** The number of statements that delete rows which this session has run, with those of its triggers. */
async function deleteStatements(session: DialectSession): Promise<number> {
  const counts = await session.rows<{ Value: string }>(
    "show session status where variable_name in ('Com_delete', 'Com_delete_multi', 'Com_replace', 'Com_replace_select')",
  );
  return counts.reduce((sum, { Value }) => sum + Number(Value), 0);
}

/**
 * Replaces one row with itself, and takes that back. In a table with one unique key, the server makes an update of
 * that, unless a foreign key or a delete trigger depends on the table. Where the test proves nothing, it gives undefined.
 */
async function hasHiddenDependents(
  session: DialectSession<Connection>,
  table: TableName,
): Promise<boolean | undefined> {
  const info = await describe(session, table);
  if (info?.uniqueKeys?.size !== 1) return undefined;

  const deletes = async () =>
    (await session.rows<{ Value: string }>("show session status like 'Handler_delete'"))[0].Value;
  const target = quoteTable(DIALECT, table);
  const names = quoteAll(
    DIALECT,
    info.columns.filter(({ isGenerated }) => !isGenerated),
  );
  await session.execute('savepoint rowmill_probe');
  const before = await deletes();
  const hasRun = await session
    .execute(`replace into ${target} (${names}) select ${names} from ${target} limit 1`)
    .then(
      () => true,
      (error: DatabaseError) => (isAboutARow(error) ? undefined : despite('permission')(error)),
    );
  const hasDeleted = (await deletes()) !== before;
  await session.execute('rollback to savepoint rowmill_probe');
  if (hasDeleted) return true;
  // A row with a null in its unique key replaces nothing.
  return hasRun && info.primaryKey.length > 0 ? false : undefined;
}
