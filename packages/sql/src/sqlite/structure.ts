import type { Database } from 'better-sqlite3';
import type { DialectSession } from '../dialect.js';
import { groupsOf } from '../structure/clauses.js';
import type { ForeignKey, KeyAction, Location, StructureDialect } from '../structure/contract.js';
import { create } from './create-table.js';
import { read } from './read-structure.js';
import { parseDefinition } from './table-definition.js';

type Session = DialectSession<Database>;

export const structure: StructureDialect<Session> = {
  name: 'sqlite',
  namespaces: { index: ['schema'], unique: ['schema'], foreignKey: ['table'], check: ['table'] },

  async locate(session, tables) {
    const locations: Location[] = [];
    for (const { schema = 'main', name } of tables) {
      const sql = 'select schema, name from pragma_table_list(?) where schema = ? collate nocase';
      const found = (await session.rows<Location>(sql, [name, schema])).at(0);
      locations.push({ schema, name, ...found, exists: found !== undefined });
    }
    return locations;
  },

  foreignKeys,
  read,

  async namesIn(session, schema) {
    const sql = `select name from ${session.nameOf({ schema, name: 'sqlite_master' })}`;
    return (await session.rows<{ name: string }>(sql)).map(({ name }) => name);
  },

  create,

  /** The checks stay deferred until the commit, since resuming them would forget the orphans so far. */
  async suspendChecks(session, isSuspended) {
    if (isSuspended) await session.execute('pragma defer_foreign_keys = on');
  },

  async disableKeys(session) {
    const wereOn = await session.guard(() => session.connection.pragma('foreign_keys', { simple: true }));
    await session.execute('pragma foreign_keys = off');
    session.atClose(`pragma foreign_keys = ${Number(wereOn)}`);
  },
};

/** A key may spell its parent and its columns in any case, or name no columns and mean the primary key. */
async function foreignKeys(session: Session, schema: string): Promise<ForeignKey[]> {
  type Row = Record<'child' | 'sql' | 'parent' | 'part' | 'target' | 'onDelete' | 'onUpdate', string> & {
    id: number;
  };
  const rows = await session.rows<Row>(
    `select t.name as child, t.sql, f.id, f."from" as part, f.on_delete as "onDelete", f.on_update as "onUpdate",
      coalesce((select name from pragma_table_list(f."table") where schema = ? collate nocase), f."table") as parent,
      coalesce((select name from pragma_table_xinfo(f."table", ?)
        where iif(f."to" is null, pk = f.seq + 1, name = f."to" collate nocase)), f."to", '') as target
    from ${session.nameOf({ schema, name: 'sqlite_master' })} t, pragma_foreign_key_list(t.name, ?) f
    where t.type = 'table' order by t.name, f.id desc, f.seq`,
    [schema, schema, schema],
  );
  return groupsOf(rows, ({ child, id }) => [child, id]).map((group) => {
    const [{ child, sql, id, parent, onDelete, onUpdate }] = group;
    // The catalog numbers the keys from the last.
    const declared = parseDefinition(sql).foreignKeys.at(-1 - Number(id));
    return {
      ...{ name: declared?.name, table: { schema, name: child }, parent: { schema, name: parent } },
      columns: group.map(({ part }) => part),
      references: group.map(({ target }) => target),
      onDelete: onDelete.toLowerCase() as KeyAction,
      onUpdate: onUpdate.toLowerCase() as KeyAction,
      timing: declared?.isDeferred ? 'deferred' : undefined,
    };
  });
}
