// What becomes of a value in a type that Rowmill has no conversion for. An array, a range or a row is taken apart into
// scalars. Each scalar then either passes a rule of its type's, or is compared with what the server makes of it.

import type { Capacity, Change } from '../contract/catalog.js';
import type { Queries } from '../contract/queries.js';
import {
  canonicalNumber,
  hasEachKeyOnce,
  hasPlacesUpTo,
  hasSameTokens,
  readAlike,
} from '../sink/same-value.js';
import { CODE_LIKE } from '../sink/fit-column.js';
import { arrayElements, bracketedFields, multirangeElements } from './literals.js';
import { capacityOf } from './types.js';

interface TypeId {
  /** As `format_type` spells it. */
  readonly type: string;
  readonly id: string;
  readonly modifier: number;
}

interface Shape {
  readonly type: string;
  /** PostgreSQL's own letter for the kind of type, or `a` for an array. */
  readonly kind: string;
  readonly parts: readonly Shape[];
}

/** These store exactly what they are given, or refuse it. */
const STRICT =
  /^(text|uuid|json|jsonpath|xml|inet|macaddr8?|bit( varying)?|(.*\.)?(citext|geometry|geography))(\(.*\))?$/;
const TIME_WITH_OFFSET = /^\d\d?:[0-5]\d(:[0-5]\d(\.\d+)?)? ?(Z|[+-]\d\d?(:?\d\d){0,2})$/i;
/** A bare number has no unit, and part of a month has no set length. */
const GUESSED_INTERVAL =
  /^[\s@+-]*[\d.]*[1-9][\d.]*\s*$|\.0*[1-9]\d*\s*(y|mon|dec|c|millen)|^P[^T]*\.0*[1-9]\d*M/i;
/** Whatever the session's settings, the server's answers are spelled as Rowmill's rules read them. */
const SPELLING = `set local time zone 'UTC'; set local datestyle = 'ISO'; set local extra_float_digits = 3; set local bytea_output = 'hex'`;
const MOST_CHARACTERS_AT_ONCE = 2 ** 22;

/** The types that one is made of: a domain's base, an array's element, a range's subtype or a row's fields. */
const PARTS = `
  with given as (
    select *, ?::int as modifier, typlen = -1 and typelem <> 0 and typoutput = 'array_out'::regproc and typdelim = ',' as is_array
    from pg_type where oid = ?::oid)
  select case when is_array then 'a' else typtype::text end as kind, id::text, part.modifier, format_type(id, part.modifier) as type
  from given left join lateral (
    select typbasetype, typtypmod, 0 where typtype = 'd'
    union all select typelem, modifier, 0 where is_array
    union all select rngsubtype, -1, 0 from pg_range where rngtypid = given.oid
    union all select rngtypid, -1, 0 from pg_range where to_jsonb(pg_range) ->> 'rngmultitypid' = given.oid::text
    union all select atttypid, atttypmod, attnum from pg_attribute where attrelid = typrelid and attnum > 0 and not attisdropped
  ) part(id, modifier, position) on true order by position`;

/** What each column holds, with the checks for those whose type only the server can read. */
export async function capacitiesOf(session: Queries, columns: readonly TypeId[]): Promise<Capacity[]> {
  const known = new Map<string, Capacity>();
  for (const column of columns) {
    if (known.has(column.type)) continue;
    const capacity = capacityOf(column.type);
    known.set(
      column.type,
      capacity.kind === 'other' ? otherCapacity(await shapeOf(session, column)) : capacity,
    );
  }
  return columns.map(({ type }) => known.get(type) as Capacity);
}

async function shapeOf(session: Queries, { type, id, modifier }: TypeId): Promise<Shape> {
  const isScalar =
    !type.endsWith('[]') && (STRICT.test(type) || ruleFor(type) || capacityOf(type).kind !== 'other');
  if (isScalar) return { type, kind: 'b', parts: [] };
  const rows = await session.rows<TypeId & { kind: string }>(PARTS, [String(modifier), id]);
  const parts: Shape[] = [];
  for (const row of rows) if (row.id !== null) parts.push(await shapeOf(session, row));
  return rows[0].kind === 'd' ? parts[0] : { type, kind: rows[0].kind, parts };
}

function otherCapacity(shape: Shape): Capacity {
  const { type, kind, parts } = shape;
  const isArray = type.endsWith('[]');
  const keeps = parts.length === 0 ? ruleFor(type) : undefined;
  if (keeps) return { kind: 'other', keeps, takesNested: type === 'jsonb' };
  if (isStrict(shape)) return { kind: 'other', isArray };
  return {
    kind: 'other',
    isArray: isArray || kind === 'a',
    verify: (session, texts) => verify(session, shape, texts),
  };
}

function isStrict({ type, kind, parts }: Shape): boolean {
  return parts.length > 0
    ? parts.every(isStrict)
    : kind === 'e' || (STRICT.test(type) && !type.endsWith('[]'));
}

/** For the types whose faults can be seen in the text itself. */
function ruleFor(type: string): ((text: string) => boolean) | undefined {
  if (type === 'jsonb') return hasEachKeyOnce;
  if (type === 'name') return (text) => Buffer.byteLength(text) <= 63;
  if (type === '"char"') return (text) => Buffer.byteLength(text) <= 1 || /^\\[0-3][0-7]{2}$/.test(text);
  // Without a mask, the server would work one out from the address's class.
  if (type === 'cidr') return (text) => /[/:]|^\d+(\.\d+){3}$/.test(text);
  const [isTime, places = 6] = /^time(?:\((\d)\))? with time zone$/.exec(type) ?? [];
  const fits = hasPlacesUpTo(Number(places));
  return isTime ? (text) => TIME_WITH_OFFSET.test(text) && fits(text) : undefined;
}

/** Calls `found` with each scalar in a value that needs a check. */
function eachScalar(shape: Shape, text: string, found: (type: string, scalar: string) => void): void {
  const { type, kind, parts } = shape;
  if (isStrict(shape)) return;
  if (parts.length === 0) return found(type, text);
  const split = kind === 'a' ? arrayElements : kind === 'm' ? multirangeElements : bracketedFields;
  for (const [at, element] of split(text).entries()) {
    const part = parts.at(kind === 'c' ? at : 0);
    if (part && element !== null) eachScalar(part, element, found);
  }
}

async function verify(session: Queries, shape: Shape, texts: readonly string[]): Promise<Change[]> {
  const byType = new Map<string, Set<string>>();
  for (const text of texts)
    eachScalar(shape, text, (type, scalar) => byType.set(type, (byType.get(type) ?? new Set()).add(scalar)));

  const changed = new Map<string, Map<string, string>>();
  await session.execute(`savepoint rowmill_spelling; ${SPELLING}`);
  for (const [type, scalars] of byType) changed.set(type, await changedScalars(session, type, [...scalars]));
  await session.execute('rollback to savepoint rowmill_spelling; release savepoint rowmill_spelling');

  const changes: Change[] = [];
  if ([...changed.values()].every(({ size }) => size === 0)) return changes;
  for (const text of texts) {
    eachScalar(shape, text, (type, part) => {
      const made = changed.get(type)?.get(part);
      if (made !== undefined) changes.push({ text, part, made });
    });
  }
  return changes;
}

/** The scalars that the server would change, each with what it would store. */
async function changedScalars(
  session: Queries,
  type: string,
  scalars: readonly string[],
): Promise<Map<string, string>> {
  const keeps = ruleFor(type);
  const sent = keeps ? scalars.filter((text) => !keeps(text)) : scalars;
  const made = await madeOf(session, type, sent);
  const isSame = keeps ? [] : await compare(session, type, sent, made);
  return new Map(sent.flatMap((text, at) => (isSame[at] || text === made[at] ? [] : [[text, made[at]]])));
}

async function compare(
  session: Queries,
  type: string,
  sent: readonly string[],
  made: string[],
): Promise<boolean[]> {
  const each = (isSame: (text: string, at: number) => boolean) => sent.map(isSame);
  if (/^interval[^[]*$/.test(type)) {
    // A type such as `interval day` drops what a plain interval keeps.
    const whole = type === 'interval' ? made : await madeOf(session, 'interval', sent);
    const fits = hasPlacesUpTo(6);
    return each((text, at) => made[at] === whole[at] && fits(text) && !GUESSED_INTERVAL.test(text));
  }
  if (type === 'money')
    return each(
      (text, at) =>
        !CODE_LIKE.test(text.replace(/^[^\d+.,]+/, '')) &&
        amountOf(text) !== undefined &&
        amountOf(text) === amountOf(made[at]),
    );
  const capacity = capacityOf(type);
  if (capacity.kind === 'other') return each((text, at) => hasSameTokens(text, made[at]));
  if (capacity.kind === 'binary') return each((text, at) => text.toLowerCase() === made[at]);
  if (capacity.kind === 'text')
    return each((text, at) => /^character\(/.test(type) && made[at].trimEnd() === text.trimEnd());
  return readAlike(
    capacity,
    sent.map((text) => text.trim()),
    made,
  );
}

/** An amount of money without its currency. Of `.` and `,`, one that comes last before one or two digits is the decimal mark. */
function amountOf(text: string): string | undefined {
  const [, whole, fraction = ''] =
    /^\D*?(\d{1,3}(?:[,.\s]\d{3})+|\d+)(?:[.,](\d{1,2}0*))?\D*$/.exec(text) ?? [];
  return whole && canonicalNumber(`${/[-(]/.test(text) ? '-' : ''}${whole.replace(/\D/g, '')}.${fraction}`);
}

/** Each text as the server spells it once it has read it as this type. */
async function madeOf(session: Queries, type: string, texts: readonly string[]): Promise<string[]> {
  const sql = `
    select json_agg(format('%s', value::${type.replaceAll('?', '\\?')}) order by n)::text as made
    from json_array_elements_text(?::json) with ordinality given(value, n)`;
  const made: string[][] = [];
  for (let start = 0, end = 0; start < texts.length; start = end) {
    for (let size = 0; end < texts.length && size < MOST_CHARACTERS_AT_ONCE; end++)
      size += texts[end].length + 3;
    const [row] = await session.rows<{ made: string }>(sql, [JSON.stringify(texts.slice(start, end))]);
    made.push(JSON.parse(row.made) as string[]);
  }
  return made.flat();
}
