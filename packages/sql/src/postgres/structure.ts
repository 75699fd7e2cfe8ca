import type { Client } from 'pg';
import { type DialectSession, quoteTable } from '../dialect.js';
import { type DatabaseError, despite } from '../failures.js';
import { refusalOf } from '../sink/savepoint.js';
import { keyClause } from '../structure/clauses.js';
import type { ForeignKey, Location, StructureDialect } from '../structure/contract.js';
import { create, isUnsuitable } from './create-table.js';
import { deferring } from './deferring.js';
import { quote } from './quote.js';
import { read } from './read-structure.js';
import { FOREIGN_KEYS } from './structure-queries.js';

type Session = DialectSession<Client>;

const DIALECT = { quote };

export const structure: StructureDialect<Session> = {
  name: 'postgres',
  namespaces: { index: ['schema'], unique: ['schema', 'table'], foreignKey: ['table'], check: ['table'] },

  locate(session, tables) {
    const given = tables.map((table) => ({ ...table, quoted: quoteTable(DIALECT, table) }));
    return session.rows<Location>(
      `select coalesce(nspname, given ->> 'schema', current_schema(), '')::text as schema, given ->> 'name' as name,
        pg_class.oid is not null as exists, obj_description(pg_class.oid, 'pg_class') as comment
      from json_array_elements(?::json) with ordinality list(given, at)
      left join pg_class on pg_class.oid = to_regclass(given ->> 'quoted')
      left join pg_namespace on pg_namespace.oid = relnamespace order by at`,
      [JSON.stringify(given)],
    );
  },

  foreignKeys: async (session, schema) =>
    (await session.rows<{ key: ForeignKey }>(FOREIGN_KEYS, [schema])).map(({ key }) => key),

  read,

  async namesIn(session, schema) {
    const sql = 'select relname::text as name from pg_class where relnamespace = to_regnamespace(?)';
    return (await session.rows<{ name: string }>(sql, [quote(schema)])).map(({ name }) => name);
  },

  async ensureSchema(session, schema) {
    const isThere = async () =>
      (await session.rows('select from pg_namespace where nspname = ?', [schema])).length > 0;
    if (await isThere()) return false;
    const failure = await session
      .execute(`create schema ${quote(schema)}`)
      .catch((error: DatabaseError) => error);
    // Another run may have created it meanwhile.
    if (failure && (await isThere())) return false;
    if (failure?.reason === 'permission')
      throw failure.with(() => ({ message: 'the schema is missing, and this user may not create it.' }));
    if (failure) throw failure;
    return true;
  },

  /** Without CASCADE, the server refuses to drop a schema that is not empty. */
  async dropSchemaIfEmpty(session, schema) {
    await session.dialect.ddl
      ?.impatiently(session, `drop schema if exists ${quote(schema)}`)
      .catch(despite('unknown', 'locked'));
  },

  create,

  alter: {
    async addForeignKey(session, key) {
      const sql = `alter table ${quoteTable(DIALECT, key.table)} add ${keyClause(DIALECT, key)}`;
      return !(await refusalOf(session, () => session.execute(sql), isUnsuitable));
    },
    clearComment: (session, table) =>
      session.execute(`comment on table ${quoteTable(DIALECT, table)} is null`),
  },

  async deferKeys(session, keys, mayDrop) {
    const dropped = new Map<ForeignKey, string>();
    for (const key of new Set(keys)) {
      const name = quote(key.name ?? '');
      // Even a deferrable key doesn't wait with RESTRICT, and is checked one row at a time.
      const canWait = key.timing && key.onDelete !== 'restrict' && !key.isSlowToCheck;
      const restore = !canWait && mayDrop(key) && (await dropForNow(session, key));
      if (restore) dropped.set(key, restore);
      else if (key.timing) {
        await session.execute(`set constraints ${quote(key.table.schema)}.${name} deferred`);
        deferring.add(session);
      }
    }
    return async (key) => {
      // A table can't be altered while any of its checks is pending.
      await session.execute(['set constraints all immediate', dropped.get(key) ?? ''].join('; '));
      dropped.delete(key);
      deferring.delete(session);
    };
  },
};

/** Drops a key if this role could add it again, and gives the statements that do. */
async function dropForNow(session: Session, key: ForeignKey): Promise<string | undefined> {
  const [table, name] = [quoteTable(DIALECT, key.table), quote(key.name ?? '')];
  const [found] = await session.rows<{ definition: string; comment: string | null }>(
    `select pg_get_constraintdef(k.oid) as definition, obj_description(k.oid, 'pg_constraint') as comment
    from pg_constraint k join pg_class on pg_class.oid = conrelid
    where conrelid = to_regclass(?) and conname = ? and convalidated
      and pg_has_role(relowner, 'usage') and has_table_privilege(confrelid, 'references')`,
    [table, key.name ?? ''],
  );
  if (!found) return undefined;
  await session.execute(`alter table ${table} drop constraint ${name}`);
  const comment = found.comment === null ? 'null' : session.connection.escapeLiteral(found.comment);
  return `alter table ${table} add constraint ${name} ${found.definition}; comment on constraint ${name} on ${table} is ${comment}`;
}
