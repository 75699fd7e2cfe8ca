import type { Connection } from 'mysql2';
import { quoted } from '@rowmill/core';
import type { DialectSession } from '../dialect.js';
import { called, groupsOf } from '../structure/clauses.js';
import type {
  Check,
  ColumnDefault,
  Index,
  Omission,
  QualifiedName,
  SourceColumn,
  TableStructure,
} from '../structure/contract.js';
import {
  NOT_PLAIN,
  OMITTED_PARTITIONS,
  omittedComments,
  omittedDefault,
  omittedExpression,
  omittedTrigger,
} from '../structure/omissions.js';
import { pin } from './driver.js';
import { isMariaDb } from './types.js';

type Session = DialectSession<Connection>;
type About = <Row>(what: string, rest?: string) => Promise<Row[]>;

interface ColumnRow {
  name: string;
  type: string;
  nullable: string;
  given: string | null;
  extra: string;
  collation: string | null;
  comment: string;
}

const STRING = String.raw`'(?:[^'\\]|\\.|'')*'`;
const ESCAPES: Record<string, string | undefined> = {
  n: '\n',
  r: '\r',
  t: '\t',
  b: '\b',
  Z: '\x1a',
  0: '\0',
};
const CLOCK =
  /^(current_timestamp|now|localtimestamp|curdate|curtime|utc_timestamp|utc_date|utc_time)(\(\d?\))?$/i;
const GARBLED = "the server's catalog may not show all its characters";
const prepared = new WeakSet<Session>();

export async function read(session: Session, table: QualifiedName): Promise<TableStructure> {
  // The catalog spells checks as the session's mode has it, and Oracle's MySQL caches the next id for a day.
  if (!prepared.has(session))
    await pin(session, {
      sql_mode: "''",
      ...(!isMariaDb(session) && { information_schema_stats_expiry: '0' }),
    });
  prepared.add(session);
  const about: About = async (what, rest = '') => {
    const sql = `select ${what} where table_schema = ? and table_name = ? ${rest}`;
    return (await session.rows<object>(sql, [table.schema, table.name])).map(withTexts) as never;
  };
  const [own] = await about<{ next: string | null; options: string | null; comment: string; type: string }>(
    'cast(auto_increment as char) as next, create_options as options, table_comment as comment, table_type as type from information_schema.tables',
  );
  const rows = await about<ColumnRow>(
    'column_name as name, column_type as type, is_nullable as nullable, column_default as given, extra as extra, collation_name as `collation`, column_comment as comment from information_schema.columns',
    'order by ordinal_position',
  );
  const omitted: Omission[] = [];
  const all = await checksOf(session, table, omitted);
  // MariaDB's JSON is a text with such a check.
  const isJson = (check: Check) =>
    /^json_valid\(`(?:[^`]|``)*`\)$/.test(check.sql) && check.name === check.columns[0];
  const json = all.filter(isJson).map(({ name }) => name);
  const columns: SourceColumn[] = [];
  for (const row of rows) {
    const typed = json.includes(row.name) ? { ...row, type: 'json', collation: null } : row;
    const identity = row.extra.includes('auto_increment') ? { next: BigInt(own.next ?? 1) } : undefined;
    // A view shows the defaults of the table beneath it.
    const given = own.type === 'VIEW' ? undefined : await defaultOf(session, table, row, omitted);
    columns.push({ ...columnOf(typed, omitted), identity, default: given });
  }
  const indexes = await indexesOf(about, omitted);

  const triggers = await session.rows<{ name: string }>(
    'select trigger_name as name from information_schema.triggers where event_object_schema = ? and event_object_table = ? order by 1',
    [table.schema, table.name],
  );
  omitted.push(...triggers.map(({ name }) => omittedTrigger(name)));
  if (own.options?.includes('partitioned')) omitted.push(OMITTED_PARTITIONS);
  if (own.type === 'SYSTEM VERSIONED')
    omitted.push({ what: "the table's system versioning", why: 'only its current rows are read' });
  const isUsers = ({ comment }: { comment: string }) => comment !== '' && !comment.startsWith('rowmill: ');
  omitted.push(
    ...omittedComments(
      own.type !== 'VIEW' && isUsers(own),
      rows.filter(isUsers).map(({ name }) => name),
    ),
  );
  return { columns, indexes, checks: all.filter((check) => !isJson(check)), omitted };
}

/** Oracle's MySQL gives some of its catalog's texts as bytes. */
function withTexts(row: object): object {
  const text = (value: unknown) => (value instanceof Uint8Array ? Buffer.from(value).toString() : value);
  return Object.fromEntries(Object.entries(row).map(([key, value]) => [key, text(value)]));
}

function columnOf(
  { name, type, nullable, extra, collation, comment }: ColumnRow,
  omitted: Omission[],
): SourceColumn {
  if (/(VIRTUAL|STORED) GENERATED/.test(extra)) omitted.push(omittedExpression(name));
  if (extra.includes('INVISIBLE'))
    omitted.push({
      what: `the option INVISIBLE of the column ${quoted(name)}`,
      why: 'a plain one is created',
      column: name,
    });
  const isEnum = /^(enum|set)\(/.test(type);
  const isGarbled = isEnum && type.includes('?');
  if (isGarbled) omitted.push({ what: `the enum of the column ${quoted(name)}`, why: GARBLED, column: name });
  return {
    name,
    isRequired: nullable === 'NO',
    // Rowmill's own columns get their comments with their types.
    type: comment.startsWith('rowmill: ') || isGarbled ? undefined : type.replace(/ \/\*.*\*\/$/, ''),
    enum: isEnum && !isGarbled ? { name: type, labels: [] } : undefined,
    collation:
      collation === null ? undefined : { name: collation, isExact: /_(nopad|0900)_bin$/.test(collation) },
    clause: /on update current_timestamp(\(\d?\))?/i.exec(extra)?.[0],
  };
}

/** MariaDB gives every default as SQL. Oracle's MySQL gives a literal bare, and an expression escaped once more. */
async function defaultOf(
  session: Session,
  table: QualifiedName,
  { name, type, given, extra, comment }: ColumnRow,
  omitted: Omission[],
): Promise<ColumnDefault | undefined> {
  const isSql = isMariaDb(session) || extra.includes('DEFAULT_GENERATED');
  if (given === null || (isSql && given === 'NULL')) return undefined;
  const sql = isMariaDb(session) || !isSql ? given : unescaped(given);
  const clock = isSql && CLOCK.exec(sql)?.[1].toLowerCase();
  if (clock) {
    const part = /date$/.test(clock) ? 'date' : /time$/.test(clock) ? 'time' : 'timestamp';
    return { kind: 'now', part, isUtc: clock.startsWith('utc'), sql };
  }
  const hex = /binary|blob/.test(type) ? /^(?:0x|x')([\da-f]*)'?$/i.exec(sql)?.[1] : undefined;
  if (hex !== undefined) return { kind: 'bytes', hex };
  const bits = type.startsWith('bit') ? /^b'([01]+)'$/.exec(sql)?.[1] : undefined;
  if (bits) return { kind: 'literal', text: String(BigInt(`0b${bits}`)) };

  const string = new RegExp(`^(?:_\\w+)?(${STRING})$`, 's').exec(sql)?.[1];
  let text: string | undefined = sql;
  if (isSql && string !== undefined) text = unescaped(string.slice(1, -1), true);
  else if (isSql && !/^-?\d+(\.\d+)?(e[+-]?\d+)?$/i.test(sql)) text = undefined;
  // Oracle's catalog garbles an expression that is not ASCII.
  if (isSql && !isMariaDb(session) && /[?\P{ASCII}]/u.test(sql)) text = undefined;
  // The catalog has `?` for a byte or a character that it can't hold. The server says what that is only beside a row.
  if (text?.includes('?')) {
    const ask = `select cast(default(${session.nameOf({ name })}) as char) as text from ${session.nameOf(table)} limit 1`;
    const rows = /binary|blob/.test(type) ? [] : await session.rows<{ text: string | null }>(ask);
    text = rows.at(0)?.text ?? undefined;
  }
  if (text === undefined) return void omitted.push(omittedDefault(name));
  const isInstant = type.startsWith('timestamp') || comment === 'rowmill: UTC';
  return { kind: 'literal', text: isInstant ? `${text}Z` : text };
}

function unescaped(text: string, isString = false): string {
  return text.replace(isString ? /\\(.)|''/gs : /\\(.)/gs, (_, letter?: string) =>
    letter === undefined ? "'" : (ESCAPES[letter] ?? letter),
  );
}

async function checksOf(session: Session, table: QualifiedName, omitted: Omission[]): Promise<Check[]> {
  const from = isMariaDb(session)
    ? "'YES' as enforced from information_schema.check_constraints where constraint_schema = ?"
    : `enforced as enforced from information_schema.check_constraints join information_schema.table_constraints
      using (constraint_schema, constraint_name) where constraint_type = 'CHECK' and table_schema = ?`;
  const rows = await session.rows<{ name: string; clause: string; enforced: string }>(
    `select constraint_name as name, check_clause as clause, ${from} and table_name = ? order by 1`,
    [table.schema, table.name],
  );
  return rows.flatMap(({ name, clause, enforced }) => {
    // Oracle's catalog gives each byte of a string as a character, but names as they are.
    const sql = isMariaDb(session)
      ? String(clause)
      : unescaped(String(clause)).replace(
          new RegExp(`(\`[^\`]*\`)|${STRING}`, 'gs'),
          (token, column?: string) => column ?? Buffer.from(token, 'latin1').toString(),
        );
    const tokens = sql.matchAll(new RegExp(`${STRING}|\`((?:[^\`]|\`\`)*)\``, 'gs'));
    const columns = Array.from(tokens, ([, column]) => column?.replaceAll('``', '`') ?? []).flat();
    const why =
      (enforced !== 'YES' && 'it is not enforced, so the rows may break it') ||
      (/\?{4}|\ufffd/.test(sql) && GARBLED);
    if (why) omitted.push({ what: called('check', name, []), why });
    return why ? [] : [{ name, sql, columns: [...new Set(columns)] }];
  });
}

async function indexesOf(about: About, omitted: Omission[]): Promise<Index[]> {
  type Row = {
    id: string;
    name: string | null;
    repeats: unknown;
    prefix: unknown;
    way: string;
    method: string;
  };
  const rows = await about<Row>(
    'index_name as id, column_name as name, non_unique as repeats, sub_part as prefix, `collation` as way, index_type as method from information_schema.statistics',
    'order by index_name, seq_in_index',
  );
  return groupsOf(rows, ({ id }) => id).flatMap((group) => {
    const [{ id, repeats, method }] = group;
    const isUnique = Number(repeats) === 0;
    const why =
      (group.some(({ name }) => name === null) && NOT_PLAIN) ||
      (!['BTREE', 'HASH'].includes(method) && `it is a ${method} index`);
    if (why) omitted.push({ what: called(isUnique ? 'unique index' : 'index', id, []), why });
    if (id === 'PRIMARY' && group.some(({ prefix }) => prefix !== null))
      omitted.push({
        what: 'the prefix length of the primary key',
        why: "the copy's key covers whole values",
      });
    const parts = group.map(({ name, prefix, way }) => ({
      column: name as string,
      prefix: Number(prefix) || undefined,
      isDescending: way === 'D',
    }));
    return why || id === 'PRIMARY' ? [] : [{ name: id, isUnique, isConstraint: isUnique, parts }];
  });
}
