import { quoted } from '@rowmill/core';
import { type DialectSession, quoteTable } from '../dialect.js';
import { called } from '../structure/clauses.js';
import type {
  Check,
  ColumnDefault,
  Identity,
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
import { quote } from './quote.js';
import { CHECKS, type ColumnRow, COLUMNS, type IndexRow, INDEXES, OTHERS } from './structure-queries.js';
import { BUILT_IN } from './types.js';

const CAST = String.raw`(?:::[\w ."(),[\]]+)?`;
const TEXT = new RegExp(`^'((?:[^']|'')*)'${CAST}$`, 's');
const NUMBER = new RegExp(String.raw`^\(?(-?\d+(?:\.\d+)?|true|false)\)?${CAST}$`);
const NOW = String.raw`(?:(?:now|(?:transaction|statement|clock)_timestamp)\(\)|(?:current_|local)timestamp(?:\(\d\))?)`;
const CLOCKS: [RegExp, 'timestamp' | 'date' | 'time', boolean][] = [
  [new RegExp(`^${NOW}$`, 'i'), 'timestamp', false],
  [
    new RegExp(String.raw`^(timezone\('utc'::text, ${NOW}\)|\(${NOW} at time zone 'utc'::text\))$`, 'i'),
    'timestamp',
    true,
  ],
  [new RegExp(String.raw`^(current_date|\(('now'::text|${NOW})\)::date)$`, 'i'), 'date', false],
  [/^(current_|local)time(\(\d\))?$/i, 'time', false],
];

export async function read(session: DialectSession, table: QualifiedName): Promise<TableStructure> {
  const about = <Row>(sql: string) => session.rows<Row>(sql, [quoteTable({ quote }, table)]);
  await session.execute('set local standard_conforming_strings = on; set local jit = off');
  const omitted: Omission[] = [];
  const rows = await about<ColumnRow>(COLUMNS);
  const columns: SourceColumn[] = [];
  for (const row of rows) columns.push(await columnOf(session, row, omitted));

  const indexes = (await about<IndexRow>(INDEXES)).flatMap((row) => indexOf(row, omitted) ?? []);
  const checks: Check[] = [];
  for (const { problem, ...check } of await about<Check & { problem: string | null }>(CHECKS)) {
    if (problem) omitted.push({ what: called('check', check.name, []), why: problem });
    else checks.push(check);
  }
  const others = await about<{ kind: string; name: string }>(OTHERS);
  for (const { kind, name } of others) {
    if (kind === 'trigger') omitted.push(omittedTrigger(name));
    else if (kind === 'partitioning') omitted.push(OMITTED_PARTITIONS);
    else if (kind !== 'comment')
      omitted.push({ what: `the ${kind} ${quoted(name)}`, why: 'Rowmill creates none' });
  }
  const commented = rows.filter(({ hasComment }) => hasComment).map(({ name }) => name);
  omitted.push(
    ...omittedComments(
      others.some(({ kind }) => kind === 'comment'),
      commented,
    ),
  );
  return { columns, indexes, checks, omitted };
}

async function columnOf(session: DialectSession, row: ColumnRow, omitted: Omission[]): Promise<SourceColumn> {
  const { name, type, isRequired, expression, labels, collation } = row;
  if (row.isGenerated) omitted.push(omittedExpression(name));
  if (!row.isBuiltIn && !labels) {
    const why = 'only built-in types and enums are created. The column has the nearest plain type';
    omitted.push({
      what: `the type ${quoted(row.typeName)} of the column ${quoted(name)}`,
      why,
      column: name,
    });
  }
  const identity = await identityOf(session, row, omitted);
  const hasDefault = expression !== null && !identity && !row.isGenerated && !/^NULL::/.test(expression);
  const given = hasDefault ? defaultOf(expression) : undefined;
  if (hasDefault && !given) omitted.push(omittedDefault(name));
  return {
    ...{ name, isRequired, identity, default: given },
    type: row.isBuiltIn && BUILT_IN.test(type) ? type : undefined,
    enum: labels ? { name: row.typeName, labels, isArray: type.endsWith('[]') } : undefined,
    collation:
      collation === null ? undefined : { name: collation, isExact: /^(C|POSIX|ucs_basic)$/.test(collation) },
  };
}

async function identityOf(
  session: DialectSession,
  { name, sequence, step, mayRead, expression, isAlways }: ColumnRow,
  omitted: Omission[],
): Promise<Identity | undefined> {
  const isPlain = expression === null || /^nextval\('(?:[^']|'')*'::regclass\)$/.test(expression);
  if (sequence === null || !isPlain) return undefined;
  const identity = { step: BigInt(step), isAlways };
  if (!mayRead) {
    const why = 'this user may not read it. The column goes on after the highest value that is loaded';
    omitted.push({ what: `the next value of the sequence ${quoted(sequence)}`, why, column: name });
    return { ...identity, next: 1n };
  }
  const [{ last, isCalled }] = await session.rows<{ last: string; isCalled: boolean }>(
    `select last_value::text as last, is_called as "isCalled" from ${sequence.replaceAll('?', '\\?')}`,
  );
  return { ...identity, next: BigInt(last) + (isCalled ? identity.step : 0n) };
}

function defaultOf(sql: string): ColumnDefault | undefined {
  const hex = /^'\\x([\da-f]*)'::bytea$/.exec(sql)?.[1];
  if (hex !== undefined) return { kind: 'bytes', hex };
  const text = TEXT.exec(sql)?.[1].replaceAll("''", "'") ?? NUMBER.exec(sql)?.[1];
  if (text !== undefined) return { kind: 'literal', text };
  const clock = CLOCKS.find(([pattern]) => pattern.test(sql));
  return clock && { kind: 'now', part: clock[1], isUtc: clock[2], sql };
}

function indexOf(row: IndexRow, omitted: Omission[]): Index | undefined {
  const { name, isUnique, method } = row;
  const what = called(row.isPrimary ? 'primary key' : isUnique ? 'unique index' : 'index', name, []);
  const why =
    (row.isExclusion && 'it is an exclusion constraint') ||
    (!row.isValid && 'it was never finished') ||
    (!row.isPlain && NOT_PLAIN) ||
    (method !== 'btree' && `its method is ${quoted(method)}`) ||
    (row.hasOwnOrder && 'it has an operator class or a collation of its own');
  if (why) return void omitted.push({ what, why });
  const options = [
    row.hasIncludes && 'INCLUDE',
    row.hasNullsOrder && 'NULLS FIRST or LAST',
    row.hasEqualNulls && 'NULLS NOT DISTINCT',
    !row.isImmediate && 'DEFERRABLE',
  ];
  for (const option of options)
    if (option) omitted.push({ what: `the option ${option} of ${what}`, why: 'a plain one is created' });
  if (row.isPrimary) return undefined;
  return { name, isUnique, isConstraint: row.isConstraint, parts: row.parts };
}
