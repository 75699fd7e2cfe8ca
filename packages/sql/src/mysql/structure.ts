import type { Connection } from 'mysql2';
import { quoted } from '@rowmill/core';
import { type DialectSession, quoteTable } from '../dialect.js';
import { type DatabaseError, despite } from '../failures.js';
import { calledKey, groupsOf, keyClause } from '../structure/clauses.js';
import type { ForeignKey, KeyAction, Location, Omission, StructureDialect } from '../structure/contract.js';
import { create } from './create-table.js';
import { pin, quote } from './driver.js';
import { read } from './read-structure.js';

type Session = DialectSession<Connection>;

const DIALECT = { quote };
const pinned = new WeakSet<Session>();

export const structure: StructureDialect<Session> = {
  name: 'mysql',
  namespaces: { index: ['table'], unique: ['table'], foreignKey: ['schema'], check: ['schema'] },
  hasStrictKeys: true,
  shareLock: 'lock in share mode',

  async locate(session, tables) {
    const [{ current, folds }] = await session.rows<{ current: string | null; folds: unknown }>(
      'select database() as `current`, @@lower_case_table_names as folds',
    );
    const fold = (name: string) => (Number(folds) === 0 ? name : name.toLowerCase());
    const found = new Map<string, Location>();
    for (const schema of new Set(tables.map((table) => table.schema ?? current))) {
      const rows = await session.rows<Omit<Location, 'exists'>>(
        'select table_schema as `schema`, table_name as name, table_comment as comment from information_schema.tables where table_schema = ?',
        [schema],
      );
      for (const row of rows) found.set(fold(`${row.schema}\0${row.name}`), { ...row, exists: true });
    }
    return tables.map(({ schema = current ?? '', name }) => {
      const stored = (given: string) => (Number(folds) === 1 ? given.toLowerCase() : given);
      return (
        found.get(fold(`${schema}\0${name}`)) ?? { schema: stored(schema), name: stored(name), exists: false }
      );
    });
  },

  foreignKeys,
  read,

  async namesIn(session, schema) {
    const sql = `select constraint_name as name from information_schema.table_constraints
      where table_schema = ? and constraint_type in ('FOREIGN KEY', 'CHECK')`;
    return (await session.rows<{ name: string }>(sql, [schema])).map(({ name }) => name);
  },

  async ensureSchema(session, schema) {
    const found = await session.rows('select 1 from information_schema.schemata where schema_name = ?', [
      schema,
    ]);
    if (found.length > 0) return false;
    await session.execute(`create database if not exists ${quote(schema)}`).catch((error: DatabaseError) => {
      if (!['permission', 'noDatabase'].includes(error.reason)) throw error;
      const message = `the database ${quoted(schema)} is missing, and this user may not create it.`;
      throw error.with(() => ({ reason: 'permission', message }));
    });
    return true;
  },

  async dropSchemaIfEmpty(session, schema) {
    const tables = await session.rows('select 1 from information_schema.tables where table_schema = ?', [
      schema,
    ]);
    if (tables.length === 0)
      await session
        .execute(`drop database if exists ${quote(schema)}`)
        .catch(despite('permission', 'noDatabase'));
  },

  create,

  alter: {
    async addForeignKey(session, key, omit) {
      // With the checks on, the server would copy the whole table.
      await suspendChecks(session, true);
      const sql = `alter table ${quoteTable(DIALECT, key.table)} add ${keyClause(DIALECT, supported(key, omit))}`;
      const isAdded = await session.execute(sql).then(
        () => true,
        (error: DatabaseError) => {
          const message = `this user may not add ${calledKey(key)}. Grant ALTER and REFERENCES, or set constraints: false.`;
          if (error.reason === 'permission') throw error.with(() => ({ message }));
          return despite('unknown', 'tooWide', 'foreignKey')(error) ?? false;
        },
      );
      await suspendChecks(session, false);
      return isAdded;
    },
    clearComment: (session, table) =>
      session.execute(`alter table ${quoteTable(DIALECT, table)} comment = ''`),
  },

  suspendChecks,
};

async function suspendChecks(session: Session, isSuspended: boolean): Promise<void> {
  const value = isSuspended ? '0' : '1';
  if (pinned.has(session)) return session.execute(`set @@session.foreign_key_checks = ${value}`);
  pinned.add(session);
  await pin(session, { foreign_key_checks: value });
}

/** A key without the options that InnoDB refuses or ignores. */
function supported(key: ForeignKey, omit: (omission: Omission) => void): ForeignKey {
  const options = [
    key.onDelete === 'set default' && 'ON DELETE SET DEFAULT',
    key.onUpdate === 'set default' && 'ON UPDATE SET DEFAULT',
    key.isMatchFull && 'MATCH FULL',
    key.timing && 'DEFERRABLE',
  ];
  for (const option of options)
    if (option) omit({ what: `the option ${option} of ${calledKey(key)}`, why: 'MySQL lacks it' });
  const action = (given: KeyAction) => (given === 'set default' ? 'no action' : given);
  return {
    ...key,
    onDelete: action(key.onDelete),
    onUpdate: action(key.onUpdate),
    isMatchFull: false,
    timing: undefined,
  };
}

/** The two views are joined here, since MariaDB would open every table of the server for each row. */
async function foreignKeys(session: Session, schema: string): Promise<ForeignKey[]> {
  type Part = Record<'owner' | 'child' | 'id' | 'part' | 'parentOwner' | 'parent' | 'target', string>;
  const parts = await session.rows<Part>(
    `select table_schema as owner, table_name as child, constraint_name as id, column_name as part,
      referenced_table_schema as parentOwner, referenced_table_name as parent, referenced_column_name as target
    from information_schema.key_column_usage where table_schema = ? and referenced_table_name is not null
    order by table_name, constraint_name, ordinal_position`,
    [schema],
  );
  const rules = await session.rows<Record<'child' | 'id' | 'onDelete' | 'onUpdate', string>>(
    `select table_name as child, constraint_name as id, delete_rule as onDelete, update_rule as onUpdate
    from information_schema.referential_constraints where constraint_schema = ?`,
    [schema],
  );
  const byKey = new Map(rules.map((rule) => [`${rule.child}\0${rule.id}`, rule]));
  const keys: ForeignKey[] = [];
  for (const group of groupsOf(parts, ({ child, id }) => [child, id])) {
    const [{ owner, child, id, parentOwner, parent }] = group;
    const table = { schema: owner, name: child };
    const rule = byKey.get(`${child}\0${id}`) ?? (await rulesShown(session, table, id));
    keys.push({
      ...{ name: id, table, parent: { schema: parentOwner, name: parent } },
      columns: group.map(({ part }) => part),
      references: group.map(({ target }) => target),
      onDelete: rule.onDelete.toLowerCase() as KeyAction,
      onUpdate: rule.onUpdate.toLowerCase() as KeyAction,
    });
  }
  return keys;
}

/** MariaDB's catalog hides a key's actions from an account that may only read, but the table's definition has them. */
async function rulesShown(session: Session, table: ForeignKey['table'], name: string) {
  const rows = await session
    .rows<Record<string, string>>(`show create table ${session.nameOf(table)}`)
    .catch(despite('permission'));
  const lines = rows?.[0]['Create Table'].split('\n') ?? [];
  const line = lines.find((each) => each.startsWith(`  CONSTRAINT ${quote(name)} FOREIGN KEY`)) ?? '';
  const actionOn = (event: string) =>
    new RegExp(` ON ${event} (CASCADE|SET NULL|NO ACTION|SET DEFAULT)[^)]*$`).exec(line)?.[1] ?? 'RESTRICT';
  return { onDelete: actionOn('DELETE'), onUpdate: actionOn('UPDATE') };
}
