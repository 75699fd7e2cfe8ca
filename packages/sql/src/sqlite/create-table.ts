import { quoted } from '@rowmill/core';
import { type DialectSession, quoteTable } from '../dialect.js';
import { despite } from '../failures.js';
import { integerCapacity, kindOf } from '../sink/column-kinds.js';
import {
  called,
  calledKey,
  checkClause,
  keyClause,
  listOf,
  literalOf,
  narrowest,
  partsOf,
} from '../structure/clauses.js';
import type { Check, NewColumn, NewTable, Omission } from '../structure/contract.js';
import { omittedCollation, omittedIdentity } from '../structure/omissions.js';
import { quote } from './quote.js';
import { typeFor } from './types.js';

type Omit = (omission: Omission) => void;

const DIALECT = { quote };
/** None is INTEGER, which as a primary key would count up by itself. */
const INTEGERS = {
  TINYINT: integerCapacity(8),
  SMALLINT: integerCapacity(16),
  INT: integerCapacity(32),
  BIGINT: integerCapacity(64),
};

const escape = (text: string) => `'${text.replaceAll("'", "''")}'`;

export async function create(session: DialectSession, table: NewTable, omit: Omit): Promise<void> {
  const { schema, name, primaryKey } = table;
  const counter = table.columns.find(
    (column) =>
      column.identity && isInteger(column) && primaryKey.length === 1 && primaryKey[0] === column.name,
  );
  for (const column of table.columns) {
    if (column.identity && column !== counter)
      omit(omittedIdentity(column.name, 'SQLite counts up only in a primary key of one integer'));
    else if ((column.identity?.step ?? 1n) !== 1n)
      omit({
        what: `the step of the identity ${quoted(column.name)}`,
        why: 'SQLite counts in ones',
        column: column.name,
      });
  }
  for (const key of table.foreignKeys.filter(({ isMatchFull }) => isMatchFull))
    omit({ what: `the option MATCH FULL of ${calledKey(key)}`, why: 'SQLite ignores it' });

  const next = counter?.identity?.next;
  const parts = [
    ...table.columns.map((column) =>
      column === counter
        ? `${quote(column.name)} INTEGER not null primary key${next === undefined ? '' : ' autoincrement'}`
        : define(column, omit),
    ),
    ...(primaryKey.length > 0 && !counter ? [`primary key ${listOf(DIALECT, primaryKey)}`] : []),
    ...(await usableChecks(session, table, omit)).map((check) => checkClause(DIALECT, check)),
    ...table.foreignKeys.map((key) =>
      keyClause(DIALECT, { ...key, isMatchFull: false }, quote(key.parent.name)),
    ),
  ];
  await session.execute(`create table ${quoteTable(DIALECT, table)} (${parts.join(', ')})`);
  for (const index of table.indexes) {
    const own = quoteTable(DIALECT, { schema, name: index.name });
    await session.execute(
      `create ${index.isUnique ? 'unique ' : ''}index ${own} on ${quote(name)} ${partsOf(DIALECT, index.parts)}`,
    );
  }
  if (next !== undefined && next > 1n)
    await session.execute(
      `insert into ${quote(schema)}.sqlite_sequence values (${escape(name)}, ${next - 1n})`,
    );
}

function isInteger({ field, range }: NewColumn): boolean {
  return range ? narrowest(INTEGERS, range) !== undefined : kindOf(field).kind === 'integer';
}

function define(column: NewColumn, omit: Omit): string {
  const { name, field, own, range, characters } = column;
  const sized = characters === undefined ? range && narrowest(INTEGERS, range) : `VARCHAR(${characters})`;
  const parts = [quote(name), own?.type ?? sized ?? typeFor(field)];
  if (column.isRequired) parts.push('not null');
  if (column.default) parts.push(`default ${defaultOf(column, column.default)}`);
  const collation = own?.collation?.name;
  if (collation && /^(nocase|rtrim|binary)$/i.test(collation)) parts.push(`collate ${collation}`);
  else if (collation) omit(omittedCollation(collation, [name], "it is an application's own"));
  return parts.join(' ');
}

function defaultOf(column: NewColumn, given: NonNullable<NewColumn['default']>): string {
  const { kind } = kindOf(column.field);
  if (given.kind === 'bytes') return `x'${given.hex}'`;
  if (given.kind === 'now') {
    if (column.own) return `(${given.sql})`;
    // Without its `Z`, the time would be read as a local one.
    return kind === 'timestamptz' ? "(current_timestamp || 'Z')" : `current_${given.part}`;
  }
  if (kind === 'boolean') return given.text === 'true' ? '1' : '0';
  // As a number, a decimal would pass through a float.
  return kind === 'decimal' ? escape(given.text) : literalOf(column, given.text, escape);
}

/** A check may call a function of the source's application, so each is tried on a row of nulls first. */
async function usableChecks(session: DialectSession, table: NewTable, omit: Omit): Promise<Check[]> {
  const usable: Check[] = [];
  for (const check of table.checks) {
    const row = ['1', ...check.columns.map((name) => `null as ${quote(name)}`)];
    const isAccepted = await session
      .execute(`select 1 from (select ${row.join(', ')}) ${quote(table.name)} where (${check.sql}) limit 0`)
      .then(() => true, despite('unknown', 'syntax', 'noFunction', 'noColumn'));
    if (isAccepted) usable.push(check);
    else
      omit({
        what: called('check', check.name, check.columns),
        why: 'it needs something that this database lacks',
      });
  }
  return usable;
}
