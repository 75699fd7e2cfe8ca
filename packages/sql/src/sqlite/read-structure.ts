import { matchName } from '@rowmill/columns/internal';
import { quoted } from '@rowmill/core';
import type { DialectSession } from '../dialect.js';
import { integerCapacity } from '../sink/column-kinds.js';
import { called, groupsOf } from '../structure/clauses.js';
import type {
  ColumnDefault,
  Index,
  Omission,
  QualifiedName,
  SourceColumn,
  TableStructure,
} from '../structure/contract.js';
import {
  NOT_PLAIN,
  omittedDefault,
  omittedExpression,
  omittedLength,
  omittedTrigger,
} from '../structure/omissions.js';
import { parseDefinition, type TableDefinition } from './table-definition.js';
import { capacityOf } from './types.js';

const INTEGER_BITS = new Map(
  Object.entries({ TINYINT: 8, SMALLINT: 16, INT2: 16, MEDIUMINT: 24, INT: 32, INT4: 32 }),
);
/** A declared type may be any text at all, and only one of the usual form goes into a statement. */
const USUAL_TYPE =
  /^(unsigned |varying |native )?\w+( (precision|big int|character|unsigned))?( ?\(\d+(, ?\d+)?\))?$/i;

type ColumnRow = {
  name: string;
  type: string;
  required: number;
  given: string | null;
  pk: number;
  hidden: number;
};
type IndexRow = Record<'id' | 'origin' | 'coll', string> &
  Record<'isUnique' | 'partial' | 'isDescending', number> & { name: string | null };

export async function read(session: DialectSession, table: QualifiedName): Promise<TableStructure> {
  const { schema, name } = table;
  const objects = await session.rows<{ type: string; name: string; sql: string | null }>(
    `select type, name, sql from ${session.nameOf({ schema, name: 'sqlite_master' })} where tbl_name = ? collate nocase`,
    [name],
  );
  const definition = parseDefinition(objects.find(({ type }) => type === 'table')?.sql ?? '');
  const rows = await session.rows<ColumnRow>(
    'select name, type, "notnull" as required, dflt_value as given, pk, hidden from pragma_table_xinfo(?, ?) where hidden <> 1',
    [name, schema],
  );
  const parts = await session.rows<IndexRow>(
    `select i.name as id, origin, "unique" as "isUnique", partial, x.name, "desc" as "isDescending", coll
    from pragma_index_list(?, ?) i, pragma_index_xinfo(i.name, ?) x where x.key order by i.name, seqno`,
    [name, schema, schema],
  );
  const omitted = objects.filter(({ type }) => type === 'trigger').map((each) => omittedTrigger(each.name));
  if (definition.hasConflictClause)
    omitted.push({ what: 'the clause ON CONFLICT', why: 'a conflict in the copy is always an error' });

  // A primary key that has no index is the rowid, which counts up by itself.
  const rowid = parts.some(({ origin }) => origin === 'pk') ? undefined : rows.find(({ pk }) => pk > 0);
  const next = definition.hasAutoincrement ? await nextId(session, table) : undefined;
  const declared = rows.map((row) => ({
    ...columnOf(row, definition, omitted),
    ...(row === rowid && { identity: { next }, isRequired: true }),
  }));
  const checks = definition.checks.map(({ name: own, sql, words }) => ({
    ...{ name: own, sql },
    columns: [...new Set(words.flatMap((word) => matchName(word, rows)?.name ?? []))],
  }));
  const columns = await withLimitsThatHold(session, table, declared, omitted);
  return {
    columns,
    indexes: indexesOf(parts, definition, omitted),
    checks,
    omitted,
    options: definition.options,
  };
}

async function nextId(session: DialectSession, { schema, name }: QualifiedName): Promise<bigint> {
  const sql = `select cast(seq as text) as last from ${session.nameOf({ schema, name: 'sqlite_sequence' })} where name = ?`;
  return BigInt((await session.rows<{ last: string }>(sql, [name])).at(0)?.last ?? 0) + 1n;
}

function columnOf(row: ColumnRow, { collations }: TableDefinition, omitted: Omission[]): SourceColumn {
  const { name, type, given } = row;
  if (row.hidden > 1) omitted.push(omittedExpression(name));
  const capacity = capacityOf(type);
  const hasDefault = given !== null && !/^null$/i.test(given);
  const parsed = hasDefault ? defaultOf(given, capacity.kind === 'text') : undefined;
  if (hasDefault && !parsed) omitted.push(omittedDefault(name));
  const bits = INTEGER_BITS.get(type.toUpperCase().replace(/\s*\(.*/s, ''));
  const characters = capacity.kind === 'text' ? /\(\s*(\d+)\s*\)/.exec(type)?.[1] : undefined;
  const collation = collations.get(name);
  return {
    ...{ name, isRequired: row.required > 0, default: parsed },
    // A column that is typed by its values may be read as text, which the declared type would turn into numbers again.
    type:
      USUAL_TYPE.test(type) && !['other', 'any'].includes(capacity.kind) && !/^(decimal|numeric)$/i.test(type)
        ? type
        : undefined,
    range: bits ? integerCapacity(bits) : undefined,
    characters: characters ? Number(characters) : undefined,
    collation: collation ? { name: collation, isExact: /^binary$/i.test(collation) } : undefined,
  };
}

function defaultOf(sql: string, isText: boolean): ColumnDefault | undefined {
  const [, single, double] = /^(?:'((?:[^']|'')*)'|"((?:[^"]|"")*)")$/s.exec(sql) ?? [];
  const text = single?.replaceAll("''", "'") ?? double?.replaceAll('""', '"');
  if (text !== undefined) return { kind: 'literal', text };
  if (/^(true|false)$/i.test(sql)) return { kind: 'literal', text: /^t/i.test(sql) ? '1' : '0' };
  // A text column would store another spelling of any other number.
  if ((isText ? /^(0|-?[1-9]\d{0,17})$/ : /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i).test(sql))
    return { kind: 'literal', text: sql };
  const hex = /^x'([\da-f]*)'$/i.exec(sql)?.[1];
  if (hex !== undefined) return { kind: 'bytes', hex };
  const [, keyword, call, local] =
    /^(?:current_(timestamp|date|time)|(datetime|date|time)\('now'(,'localtime')?\))$/.exec(
      sql.toLowerCase().replace(/\s/g, ''),
    ) ?? [];
  const part = (keyword ?? call)?.replace('datetime', 'timestamp') as
    'timestamp' | 'date' | 'time' | undefined;
  return part && { kind: 'now', part, isUtc: !local, sql };
}

/** SQLite enforces no declared length or width, so a limit that some value exceeds is left out. */
async function withLimitsThatHold(
  session: DialectSession,
  table: QualifiedName,
  columns: readonly SourceColumn[],
  omitted: Omission[],
): Promise<SourceColumn[]> {
  const limited = columns.filter(({ range, characters }) => range ?? characters !== undefined);
  if (limited.length === 0) return [...columns];
  const excesses = limited.map(({ name, range, characters }) => {
    const column = session.nameOf({ name });
    return range
      ? `${column} not between ${range.least} and ${range.most}`
      : `length(${column}) > ${characters}`;
  });
  const [found] = await session.rows<Record<string, number | null>>(
    `select ${excesses.map((excess, at) => `max(${excess}) as c${at}`).join(', ')}
    from ${session.nameOf(table)} where true in (${excesses.join(', ')})`,
  );
  return columns.map((column) => {
    const { name, range, characters = Infinity, default: given } = column;
    const text = given?.kind === 'literal' ? given.text : '';
    const isDefaultOver = range
      ? Number(text) > range.most || Number(text) < range.least
      : [...text].length > characters;
    if (!found[`c${limited.indexOf(column)}`] && !isDefaultOver) return column;
    const why = 'some of its values exceed it, which SQLite allows';
    omitted.push(
      range
        ? { what: `the narrow type of the column ${quoted(name)}`, why, column: name }
        : omittedLength(name, characters, why),
    );
    return { ...column, type: undefined, range: undefined, characters: undefined };
  });
}

function indexesOf(rows: readonly IndexRow[], { collations }: TableDefinition, omitted: Omission[]): Index[] {
  return groupsOf(rows, ({ id }) => id).flatMap((group) => {
    const [{ id, origin, isUnique, partial }] = group;
    const name = origin === 'c' ? id : undefined;
    const parts = group.map((part) => ({ column: part.name ?? '', isDescending: part.isDescending > 0 }));
    const kind = origin === 'pk' ? 'primary key' : isUnique ? 'unique index' : 'index';
    const what = called(
      kind,
      name,
      parts.map(({ column }) => column),
    );
    if (partial > 0 || group.some((part) => part.name === null))
      return (omitted.push({ what, why: NOT_PLAIN }), []);
    const collated = group.find(
      (part) => part.coll.toLowerCase() !== (collations.get(part.name ?? '') ?? 'binary').toLowerCase(),
    );
    if (collated)
      omitted.push({
        what: `the collation ${quoted(collated.coll)} of ${what}`,
        why: "the copy uses its columns' own",
      });
    return origin === 'pk' ? [] : [{ name, parts, isUnique: isUnique > 0, isConstraint: origin === 'u' }];
  });
}
