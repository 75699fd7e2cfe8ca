import type { Client } from 'pg';
import { quoted } from '@rowmill/core';
import { type DialectSession, quoteTable } from '../dialect.js';
import type { DatabaseError } from '../failures.js';
import { integerCapacity, kindOf } from '../sink/column-kinds.js';
import { refusalOf } from '../sink/savepoint.js';
import {
  called,
  calledIndex,
  checkClause,
  listOf,
  literalOf,
  narrowest,
  partsOf,
} from '../structure/clauses.js';
import type { NewColumn, NewTable, Omission, SourceColumn } from '../structure/contract.js';
import { omittedCollation, omittedIdentity, omittedLength } from '../structure/omissions.js';
import { quote } from './quote.js';
import { typeFor } from './types.js';

type Session = DialectSession<Client>;
type Omit = (omission: Omission) => void;

const DIALECT = { quote };
const INTEGERS = { smallint: integerCapacity(16), integer: integerCapacity(32), bigint: integerCapacity(64) };
const LONGEST_VARCHAR = 10_485_760;
const TEXT_FORMS = { timestamp: 'YYYY-MM-DD HH24:MI:SS', date: 'YYYY-MM-DD', time: 'HH24:MI:SS' };

/** Whether the server refused a statement for what it says, and not for the state that the server is in. */
export function isUnsuitable({ reason }: DatabaseError): boolean {
  return ['noFunction', 'noTable', 'noColumn', 'syntax', 'badValue', 'unknown'].includes(reason);
}

export async function create(session: Session, table: NewTable, omit: Omit): Promise<() => Promise<void>> {
  const target = quoteTable(DIALECT, table);
  const parts: string[] = [];
  for (const column of table.columns) parts.push(await define(session, table, column, omit));
  const key = table.primaryKey.length > 0 && `primary key ${listOf(DIALECT, table.primaryKey)}`;
  if (key && !table.mayDelayKey) parts.push(key);
  await session.execute(`create table ${target} (${parts.join(', ')})`);
  if (table.comment)
    await session.execute(`comment on table ${target} is ${session.connection.escapeLiteral(table.comment)}`);
  if (table.checks.length > 0) await addChecks(session, table, omit);

  return async () => {
    if (key && table.mayDelayKey) await session.execute(`alter table ${target} add ${key}`);
    for (const index of table.indexes) {
      const on = partsOf(DIALECT, index.parts);
      const sql =
        index.isConstraint && !index.parts.some(({ isDescending }) => isDescending)
          ? `alter table ${target} add constraint ${quote(index.name)} unique ${on}`
          : `create ${index.isUnique ? 'unique ' : ''}index ${quote(index.name)} on ${target} ${on}`;
      const isLeftOut = (error: DatabaseError) => error.reason === 'tooLong' || isUnsuitable(error);
      const refusal = await refusalOf(session, () => session.execute(sql), isLeftOut).catch(
        (error: DatabaseError) => {
          const message = `several rows of the table ${quoted(table.name)} have the same values for ${calledIndex(index)}.`;
          throw error.reason === 'unique' ? error.with(() => ({ message, constraint: undefined })) : error;
        },
      );
      const why =
        refusal?.reason === 'tooLong'
          ? 'a value is too long for an index'
          : "its columns' types can't have one";
      if (refusal) omit({ what: calledIndex(index), why });
    }
  };
}

/** A check names an enum as the source's search path does, and the copy of that enum is beside the table. */
async function addChecks(session: Session, table: NewTable, omit: Omit): Promise<void> {
  const setPath = (path: string) => session.rows("select set_config('search_path', ?, true)", [path]);
  const [{ path }] = await session.rows<{ path: string }>("select current_setting('search_path') as path");
  await setPath(quote(table.schema));
  await session.execute('set local standard_conforming_strings = on');
  for (const check of table.checks) {
    const sql = `alter table ${quoteTable(DIALECT, table)} add ${checkClause(DIALECT, check)}`;
    if (await refusalOf(session, () => session.execute(sql), isUnsuitable))
      omit({
        what: called('check', check.name, check.columns),
        why: 'it needs something that this database lacks',
      });
  }
  await setPath(path);
}

async function define(session: Session, table: NewTable, column: NewColumn, omit: Omit): Promise<string> {
  const { name, own } = column;
  const type =
    (own?.enum && (await enumFor(session, table.schema, own.enum, name, omit))) ?? plainType(column, omit);
  const parts = [quote(name), type];
  if (own?.collation) {
    const found = await session.rows(
      'select from pg_collation where collname = ? and pg_collation_is_visible(oid)',
      [own.collation.name],
    );
    if (found.length > 0) parts.push(`collate ${quote(own.collation.name)}`);
    else omit(omittedCollation(own.collation.name, [name], 'this database lacks it'));
  }
  if (column.isRequired) parts.push('not null');
  if (column.default) parts.push(`default ${defaultOf(session, column, column.default)}`);
  if (column.identity) parts.push(identityOf(table, column, type, omit));
  return parts.join(' ');
}

function plainType({ name, field, own, range, characters }: NewColumn, omit: Omit): string {
  if (own?.type) return own.type;
  if (characters !== undefined && characters > 0 && characters <= LONGEST_VARCHAR)
    return `varchar(${characters})`;
  if (characters !== undefined) omit(omittedLength(name, characters, 'PostgreSQL has no such varchar'));
  return (range && narrowest(INTEGERS, range)) ?? typeFor(field);
}

/** Creates an enum beside the table, or finds the same one there, and gives its name. */
async function enumFor(
  session: Session,
  schema: string,
  { name, labels, isArray }: NonNullable<SourceColumn['enum']>,
  column: string,
  omit: Omit,
): Promise<string | undefined> {
  const type = quoteTable(DIALECT, { schema, name });
  const [{ isThere, found }] = await session.rows<{ isThere: boolean; found: string[] | null }>(
    `select id is not null as "isThere", (select json_agg(enumlabel order by enumsortorder) from pg_enum where enumtypid = id) as found
    from to_regtype(?) id`,
    [type],
  );
  if (!isThere) {
    const values = labels.map((label) => session.connection.escapeLiteral(label));
    await session.execute(`create type ${type} as enum (${values.join(', ')})`);
  } else if (JSON.stringify(found) !== JSON.stringify(labels)) {
    const why = 'this database has another type of that name. The column is text';
    return void omit({ what: `the enum ${quoted(name)} of the column ${quoted(column)}`, why, column });
  }
  return isArray ? `${type}[]` : type;
}

function defaultOf(session: Session, column: NewColumn, given: NonNullable<NewColumn['default']>): string {
  if (given.kind === 'literal')
    return literalOf(column, given.text, (text) => session.connection.escapeLiteral(text));
  if (given.kind === 'bytes') return `${session.connection.escapeLiteral(`\\x${given.hex}`)}`;
  if (column.own) return given.sql;
  const { kind } = kindOf(column.field);
  if (kind === 'text') return `to_char(now() at time zone 'utc', '${TEXT_FORMS[given.part]}')`;
  if (given.isUtc && kind !== 'timestamptz') return `(now() at time zone 'utc')::${given.part}`;
  return { timestamp: 'current_timestamp', date: 'current_date', time: 'localtime' }[given.part];
}

/** The loader moves the sequence past the loaded ids. */
function identityOf({ primaryKey }: NewTable, column: NewColumn, type: string, omit: Omit): string {
  const { next = 1n, step = 1n, isAlways } = column.identity ?? {};
  const most = INTEGERS[type as keyof typeof INTEGERS]?.most as bigint | undefined;
  const why =
    (!column.isRequired && 'the column may be null') ||
    (most === undefined && 'its values are too large for a bigint') ||
    (next > (most as bigint) && 'it has used up its values');
  if (why) return (omit(omittedIdentity(column.name, why)), '');
  // An upsert updates every column but the key, which ALWAYS would refuse.
  const when = isAlways && primaryKey.includes(column.name) ? 'always' : 'by default';
  return `generated ${when} as identity (start with ${next} increment by ${step}${next < 1n ? ` minvalue ${next}` : ''})`;
}
