import type { Connection } from 'mysql2';
import { quoted } from '@rowmill/core';
import { type DialectSession, quoteTable } from '../dialect.js';
import { despite } from '../failures.js';
import { integerCapacity, kindOf } from '../sink/column-kinds.js';
import { called, checkClause, listOf, literalOf, narrowest, partsOf } from '../structure/clauses.js';
import type { Check, NewColumn, NewTable, Omission } from '../structure/contract.js';
import { omittedCollation, omittedIdentity } from '../structure/omissions.js';
import { fitSizes, type SizedColumn } from './column-sizes.js';
import { pin, quote } from './driver.js';
import { isMariaDb, typeFor } from './types.js';

type Session = DialectSession<Connection>;
type Omit = (omission: Omission) => void;

const DIALECT = { quote };
const INTEGERS = Object.fromEntries(
  Object.entries({ tinyint: 8, smallint: 16, mediumint: 24, int: 32, bigint: 64 }).flatMap(([name, bits]) => [
    [name, integerCapacity(bits)],
    [`${name} unsigned`, integerCapacity(bits, false)],
  ]),
);
const ONLY_MARIADB = /^(uuid|inet[46])$/;
const LOCAL_CLOCKS = { timestamp: 'current_timestamp(6)', date: '(curdate())', time: '(curtime(6))' };

export async function create(session: Session, table: NewTable, omit: Omit): Promise<void> {
  // Literals are escaped with backslashes, and those of a TIMESTAMP are in UTC. The loader sets both again.
  await pin(session, { time_zone: "'+00:00'", sql_mode: "'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION'" });
  const lacking = await collationsLacking(session, table, omit);
  const keyParts = new Set([table.primaryKey, ...table.laterKeys].flat());
  const columns = table.columns.map((column) => sized(session, column, keyParts.has(column.name), lacking));
  const indexes = fitSizes(table, columns, isMariaDb(session), omit);
  const leading = [table.primaryKey[0], ...indexes.map(({ parts }) => parts[0].column)];
  const counter = columns.find(
    ({ column, type = '' }) =>
      column.identity && column.isRequired && /int\b/.test(type) && leading.includes(column.name),
  )?.column;
  for (const { name, identity } of table.columns) {
    if (identity && name !== counter?.name)
      omit(
        omittedIdentity(
          name,
          'MySQL counts up in one column only, which must be NOT NULL and start an index',
        ),
      );
    else if (identity && (identity.step ?? 1n) !== 1n)
      omit({ what: `the step of the identity ${quoted(name)}`, why: 'MySQL counts in ones', column: name });
  }

  const parts = [
    ...columns.map((each) => define(session, each) + (each.column === counter ? ' auto_increment' : '')),
    ...(table.primaryKey.length > 0 ? [`primary key ${listOf(DIALECT, table.primaryKey)}`] : []),
    ...indexes.map(
      ({ name, isUnique, parts }) =>
        `${isUnique ? 'unique ' : ''}key ${quote(name)} ${partsOf(DIALECT, parts)}`,
    ),
    ...(await usableChecks(session, table, omit)).map((check) => checkClause(DIALECT, check)),
  ];
  const next = counter?.identity?.next ?? 0n;
  const options = [
    // The default collations take `a`, `A` and `a ` for one value, which no other database does.
    `engine = InnoDB character set utf8mb4 collate ${isMariaDb(session) ? 'utf8mb4_nopad_bin' : 'utf8mb4_0900_bin'}`,
    next > 1n ? `auto_increment = ${next}` : '',
    table.comment ? `comment = ${session.connection.escape(table.comment)}` : '',
  ];
  await session.execute(
    `create table ${quoteTable(DIALECT, table)} (${parts.join(', ')}) ${options.join(' ')}`,
  );
}

async function collationsLacking(session: Session, table: NewTable, omit: Omit): Promise<Set<string>> {
  const lacking = new Set<string>();
  for (const name of new Set(table.columns.flatMap(({ own }) => own?.collation?.name ?? []))) {
    const sql = `do convert('' using ${quote(name.split('_')[0])}) collate ${quote(name)}`;
    if (await isAccepted(session, sql)) continue;
    lacking.add(name);
    const columns = table.columns.filter(({ own }) => own?.collation?.name === name).map((each) => each.name);
    omit(omittedCollation(name, columns, 'this server lacks it. The copy compares texts exactly'));
  }
  return lacking;
}

function sized(
  session: Session,
  column: NewColumn,
  isKeyPart: boolean,
  lacking: ReadonlySet<string>,
): SizedColumn {
  const { field, own, range, characters = Infinity } = column;
  const collation = own?.collation?.name;
  const isCollated = collation === undefined || !lacking.has(collation);
  const isKnown = isMariaDb(session) || !ONLY_MARIADB.test(own?.type ?? '');
  const isLarge = /^\w*(text|blob)\b/.test(own?.type ?? '');
  if (own?.type && isKnown && (isCollated || own.enum) && !(isLarge && isKeyPart)) {
    const type = collation && isCollated ? `${own.type} collate ${quote(collation)}` : own.type;
    if (isLarge) return { column, type, size: Infinity };
    return characters < Infinity
      ? { column, type, unit: collation?.startsWith('utf8') ? 4 : 1, size: characters }
      : { column, type, size: 8 };
  }
  const type = (range && narrowest(INTEGERS, range)) ?? typeFor(field, 0, session);
  if (type === 'longtext')
    return { column, unit: 4, size: characters, collation: isCollated ? collation : undefined };
  if (type === 'longblob') return { column, unit: 1, size: Infinity };
  return { column, type, size: type === 'char(36)' ? 144 : type.startsWith('decimal') ? 30 : 8 };
}

function define(session: Session, { column, type: fixed, unit, size, collation }: SizedColumn): string {
  const [long, short] = unit === 1 ? ['longblob', 'varbinary'] : ['longtext', 'varchar'];
  const type = fixed ?? (size < Infinity ? `${short}(${size})` : long);
  const given = column.default && defaultOf(session, column, column.default);
  // Oracle's MySQL takes the default of a long value only as an expression.
  const isLarge = /^(\w*(text|blob)|json)\b/.test(type);
  return [
    quote(column.name),
    type,
    collation && `collate ${quote(collation)}`,
    column.isRequired ? 'not null' : 'null',
    given && `default ${isLarge ? `(${given})` : given}`,
    column.own?.clause,
  ]
    .filter(Boolean)
    .join(' ');
}

function defaultOf(session: Session, column: NewColumn, given: NonNullable<NewColumn['default']>): string {
  const { kind } = kindOf(column.field);
  if (given.kind === 'bytes') return `x'${given.hex}'`;
  if (given.kind === 'literal') {
    const text = kind === 'timestamptz' ? given.text.replace(/Z$/, '') : given.text;
    return literalOf(column, text, (value) => session.connection.escape(value));
  }
  if (column.own?.type) return /^current_timestamp/i.test(given.sql) ? given.sql : `(${given.sql})`;
  if (!given.isUtc && kind !== 'timestamptz') return LOCAL_CLOCKS[given.part];
  return `(utc_${given.part}(${given.part === 'date' || kind === 'text' ? '' : 6}))`;
}

/** MariaDB and Oracle's MySQL each have functions that the other lacks, so a check is tried on a row of nulls first. */
async function usableChecks(session: Session, table: NewTable, omit: Omit): Promise<Check[]> {
  const usable: Check[] = [];
  for (const check of table.checks) {
    const row = ['1 as rowmill_one', ...check.columns.map((name) => `null as ${quote(name)}`)];
    if (await isAccepted(session, `select 1 from (select ${row.join(', ')}) t where (${check.sql}) limit 0`))
      usable.push(check);
    else
      omit({
        what: called('check', check.name, check.columns),
        why: 'it needs something that this server lacks',
      });
  }
  return usable;
}

function isAccepted(session: Session, sql: string): Promise<boolean | undefined> {
  return session
    .execute(sql)
    .then(() => true, despite('unknown', 'syntax', 'noFunction', 'noColumn', 'permission'));
}
