import type { Capacity } from '../contract/catalog.js';
import { type Dialect, quoteTable } from '../dialect.js';
import { quote } from './quote.js';

const LONGEST_VARCHAR = 10_485_760;

/** ALTER COLUMN TYPE keeps a column's default, constraints and comment, but not its collation. */
const ABOUT = `
  select attname::text as name, typtype = 'd' as "isDomain",
    (select format('%I.%I', nspname, collname) from pg_collation join pg_namespace on pg_namespace.oid = collnamespace
      where pg_collation.oid = attcollation and attcollation <> typcollation) as "collation",
    case when attidentity = '' then pg_get_serial_sequence(attrelid::regclass::text, attname) end as sequence
  from pg_attribute join pg_type on pg_type.oid = atttypid where attrelid = to_regclass(?) and attnum > 0`;

export const widen: Required<Dialect>['widen'] = async (session, table, wanted, { run, refusal }) => {
  const target = quoteTable({ quote }, table);
  type About = { name: string; isDomain: boolean; collation: string | null; sequence: string | null };
  const all = await session.rows<About>(ABOUT, [target]);
  const types = wanted.map(({ to }) => typeOf(to));
  const [changes, sequences]: string[][] = [[], []];
  for (const [at, { column, to }] of wanted.entries()) {
    const { isDomain, collation, sequence } = all.find(({ name }) => name === column.name) as About;
    if (isDomain) throw refusal('its type is a domain, whose rules another type would not have');
    changes.push(
      `alter column ${quote(column.name)} type ${types[at]}${collation ? ` collate ${collation}` : ''}`,
    );
    // A serial column's sequence has a type of its own, and could not be advanced past the new values.
    if (sequence && to.kind === 'integer') sequences.push(`alter sequence ${sequence} as ${types[at]}`);
  }
  await run([`alter table ${target} ${changes.join(', ')}`, ...sequences].join('; '));
  return types;
};

function typeOf(to: Capacity): string {
  if (to.kind === 'integer') return to.least >= -(2n ** 31n) && to.most < 2n ** 31n ? 'integer' : 'bigint';
  if (to.kind === 'decimal') return `numeric(${to.precision},${to.scale})`;
  if (to.kind !== 'text') return to.kind;
  return to.characters && to.characters <= LONGEST_VARCHAR ? `character varying(${to.characters})` : 'text';
}
