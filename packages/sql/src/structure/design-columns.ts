import { type DataType, Field, Utf8 } from 'apache-arrow';
import { nameOfType, textColumnOf, textsOf, toText } from '@rowmill/columns';
import { convertColumn } from '@rowmill/columns/text';
import { quoted } from '@rowmill/core';
import { arrowTypeOf } from '../arrow-types.js';
import type { Capacity } from '../contract/catalog.js';
import { kindOf } from '../sink/column-kinds.js';
import { groupsOf } from './clauses.js';
import type { ColumnDefault, NewColumn, SourceColumn } from './contract.js';
import type { CopiedTable, Original } from './copied-table.js';
import { ownRange } from './key-types.js';
import { omittedCollation, omittedDefault, omittedIdentity } from './omissions.js';

const TEXT = new Field<DataType>('', new Utf8(), true);
const TEXT_KINDS = ['text', 'json', 'uuid'];

/**
 * Gives each field what its source's column and its rules say of it, and reports the rest.
 * @param dialect The name of the destination's dialect.
 */
export function designColumns(
  table: CopiedTable,
  fields: readonly Field<DataType>[],
  dialect: string,
): NewColumn[] {
  const { original, surveyed } = table;
  const place = table.placer(fields.map(({ name }) => name));
  const sources = new Map(original?.structure.columns.map((column) => [place(column.name), column]));
  const required = new Set(surveyed.rules?.constraints?.required.map(place));
  const ranges = new Map(Array.from(table.ranges, ([column, range]) => [place(column), range]));

  const columns = fields.map((field): NewColumn => {
    const { name } = field;
    const source = sources.get(name);
    const column = source && original && fromSource(table, original, source, field, dialect);
    const isInteger = kindOf(field).kind === 'integer' || column?.range !== undefined;
    const range = (isInteger ? ranges.get(name) : undefined) ?? column?.range;
    const isNarrowed = range?.least !== column?.range?.least || range?.most !== column?.range?.most;
    const own = column?.own && isNarrowed ? { ...column.own, type: undefined } : column?.own;
    return {
      ...column,
      name,
      field,
      range,
      own,
      isRequired: required.has(name) || source?.isRequired === true,
    };
  });

  const collated = columns.flatMap(({ name, own }) => {
    const collation = own ? undefined : sources.get(name)?.collation;
    return collation && !collation.isExact ? [{ name, collation: collation.name }] : [];
  });
  for (const group of groupsOf(collated, ({ collation }) => collation)) {
    const why = 'this database has none that is known to compare the same. The copy compares texts exactly';
    table.omit(
      omittedCollation(
        group[0].collation,
        group.map(({ name }) => name),
        why,
      ),
    );
  }
  return columns;
}

function fromSource(
  table: CopiedTable,
  { info, longest, dialect: sourceDialect }: Original,
  source: SourceColumn,
  field: Field<DataType>,
  dialect: string,
): Partial<NewColumn> {
  const { name } = field;
  const capacity = info.columns.find((column) => column.name === source.name)?.capacity ?? { kind: 'any' };
  const isAsRead = holdsAsRead(field, capacity);
  const own = isAsRead && sourceDialect === dialect ? source : undefined;
  const why = isAsRead ? 'the databases are of different kinds' : 'the column has another type now';
  const ofColumn = `of the column ${quoted(name)}`;
  if (source.enum && !own)
    table.omit({ what: `the enum ${quoted(source.enum.name)} ${ofColumn}`, why, column: name });
  if (source.clause && !own)
    table.omit({ what: `the clause ${source.clause.toUpperCase()} ${ofColumn}`, why, column: name });
  const counts = isAsRead || kindOf(field).kind === 'integer';
  if (source.identity && !counts) table.omit(omittedIdentity(name, why));

  const fitted = source.default && defaultFor(source.default, field, own !== undefined);
  if (source.default && !fitted) table.omit(omittedDefault(name));
  return {
    own,
    default: fitted,
    identity: counts ? source.identity : undefined,
    range: isAsRead ? ownRange(table, source.name) : undefined,
    characters: isAsRead && capacity.kind === 'text' ? (source.characters ?? capacity.characters) : undefined,
    longest: longest.get(source.name),
  };
}

/** Whether a field still has the type that a column of this capacity is read as. */
function holdsAsRead(field: Field<DataType>, capacity: Capacity): boolean {
  const name = nameOfType(field.type);
  if (capacity.kind === 'integer' && capacity.most >= 2n ** 63n) return name === 'decimal(20,0)';
  const type = arrowTypeOf(capacity);
  return type ? nameOfType(type) === name : TEXT_KINDS.includes(kindOf(field).kind);
}

/** A default as the field's type has it, or undefined if that can't hold it exactly. */
function defaultFor(given: ColumnDefault, field: Field<DataType>, isOwn: boolean): ColumnDefault | undefined {
  const { kind } = kindOf(field);
  if (given.kind === 'bytes') return kind === 'binary' ? given : undefined;
  if (given.kind === 'now') {
    if (isOwn) return given;
    if (kind === 'date' || kind === 'time')
      return given.part === 'timestamp' || given.part === kind ? { ...given, part: kind } : undefined;
    // Only SQLite's times, which are in UTC, are texts of a known form.
    if (kind === 'text') return given.isUtc ? given : undefined;
    if (kind === 'timestamptz') return given.part === 'timestamp' ? given : undefined;
    return kind === 'timestamp' && given.part !== 'time' ? given : undefined;
  }
  if (given.text.includes('\0')) return undefined;
  if (TEXT_KINDS.includes(kind)) return given;
  if (kind === 'binary')
    return /^[ -~]*$/.test(given.text)
      ? { kind: 'bytes', hex: Buffer.from(given.text).toString('hex') }
      : undefined;
  const { data } = convertColumn(TEXT, textColumnOf([given.text]), field.type, {
    nullValues: [],
    isPlain: true,
  });
  const [text] = textsOf(toText(field, data));
  return text === null || /inf|nan/i.test(text) ? undefined : { kind: 'literal', text };
}
