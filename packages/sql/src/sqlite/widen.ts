// SQLite has no ALTER COLUMN. Its manual allows a table's stored CREATE statement to be edited where that leaves the
// stored values valid, and no widening here changes how SQLite stores a column's values. Rebuilding the table instead
// would set off the foreign keys that refer to it.
import type { Database } from 'better-sqlite3';
import type { Widening } from '../contract/catalog.js';
import type { TableName } from '../contract/queries.js';
import { type Dialect, type DialectSession, quoteTable } from '../dialect.js';
import { quote } from './quote.js';

const TOKEN =
  /'(?:[^']|'')*'|"(?:[^"]|"")*"|`(?:[^`]|``)*`|\[[^\]]*\]|--[^\n]*|\/\*.*?\*\/|[\w$\u0080-\uffff]+|\S/gs;

interface Stored {
  readonly type: string;
  readonly name: string;
  readonly sql: string;
}

export const widen: Required<Dialect<Database>>['widen'] = async (session, table, wanted, { refusal }) => {
  const { schema = 'main' } = table;
  const master = { schema, name: 'sqlite_master' };
  const stored = await session.rows<Stored>(
    `select type, name, sql from ${session.nameOf(master)} where tbl_name = ? collate nocase`,
    [table.name],
  );
  const own = stored.find(({ type }) => type === 'table');
  const [{ kind, strict }] = await session.rows<{ kind: string; strict: number }>(
    'select type as kind, strict from pragma_table_list(?) where schema = ? collate nocase',
    [table.name, schema],
  );
  if (!own || kind !== 'table' || strict > 0)
    throw refusal(`the table is ${strict > 0 ? 'STRICT' : 'not a plain one'}`);
  const key = (await session.dialect.describe(session, table))?.primaryKey ?? [];
  const types = wanted.map(typeOf);
  let { sql } = own;
  for (const [at, { column }] of wanted.entries()) {
    if (key.length === 1 && key[0] === column.name && /^integer$/i.test(column.type))
      throw refusal("it is the table's INTEGER PRIMARY KEY");
    const start = typeStart(sql, column.name);
    if (
      start === undefined ||
      sql.slice(start, start + column.type.length).toLowerCase() !== column.type.toLowerCase()
    )
      throw refusal("its definition can't be read");
    sql = sql.slice(0, start) + types[at] + sql.slice(start + column.type.length);
  }

  await session.guard(() => {
    const database = session.connection;
    const version = Number(database.pragma(`${quote(schema)}.schema_version`, { simple: true }));
    database.unsafeMode(true);
    try {
      database.pragma('writable_schema = on');
      database
        .prepare(`update ${quoteTable({ quote }, master)} set sql = ? where type = 'table' and name = ?`)
        .run(sql, own.name);
      database.pragma(`${quote(schema)}.schema_version = ${version + 1}`);
    } finally {
      database.pragma('writable_schema = reset');
      database.unsafeMode(false);
    }
  });
  await respell(
    session,
    table,
    wanted,
    stored.filter(({ type }) => type === 'trigger'),
  );
  return types;
};

function typeOf({ column, to }: Widening): string {
  if (to.kind !== 'decimal') return 'TIMESTAMP';
  return `${isDecimalText(column.type) ? 'DECIMAL_TEXT' : 'DECIMAL'}(${to.precision},${to.scale})`;
}

function isDecimalText(type: string): boolean {
  return /^decimal_text/i.test(type);
}

/** Finds where a column's type starts in a CREATE TABLE statement. */
function typeStart(sql: string, column: string): number | undefined {
  const tokens = [...sql.matchAll(TOKEN)].filter(([token]) => !/^(--|\/\*)/.test(token));
  let depth = 0;
  for (const [at, [token]] of tokens.entries()) {
    depth += Number(token === '(') - Number(token === ')');
    if (depth === 1 && (token === '(' || token === ',') && unquoted(tokens[at + 1][0]) === column)
      return tokens[at + 2].index;
  }
  return undefined;
}

function unquoted(name: string): string {
  const [mark] = name;
  if (mark === '[') return name.slice(1, -1);
  return '"\'`'.includes(mark) ? name.slice(1, -1).replaceAll(mark + mark, mark) : name;
}

/**
 * Dates and exact decimals are text, which is compared as text. The stored ones get the spelling of their new type, so
 * that a key still finds its row. No value changes, so the table's triggers are taken off meanwhile.
 */
async function respell(
  session: DialectSession,
  table: TableName,
  wanted: readonly Widening[],
  triggers: readonly Stored[],
) {
  const updates = wanted.flatMap(({ column: { name, type, capacity }, to }) => {
    const column = quote(name);
    const update = (added: string, where: string) =>
      `update or abort ${quoteTable({ quote }, table)} set ${column} = ${column} || ${added} where ${where}`;
    if (capacity.kind === 'date') return update("' 00:00:00'", `${column} = date(${column})`);
    if (!isDecimalText(type) || to.kind !== 'decimal' || capacity.kind !== 'decimal') return [];
    const [before, after] = [capacity.scale ?? 0, to.scale ?? 0];
    const added = `'${before === 0 ? '.' : ''}${'0'.repeat(after - before)}'`;
    const hasOldScale =
      before === 0 ? `${column} not glob '*[^0-9-]*'` : `${column} glob '*.${'[0-9]'.repeat(before)}'`;
    return after > before ? update(added, hasOldScale) : [];
  });
  if (updates.length === 0) return;
  const named = ({ name }: Stored) => quoteTable({ quote }, { schema: table.schema, name });
  const inSchema = ({ sql }: Stored) =>
    table.schema === undefined
      ? sql
      : sql.replace(/^CREATE TRIGGER /, (start) => `${start}${quote(table.schema as string)}.`);
  const statements = [
    ...triggers.map((each) => `drop trigger ${named(each)}`),
    ...updates,
    ...triggers.map(inSchema),
  ];
  for (const statement of statements) await session.execute(statement);
}
