// MODIFY COLUMN forgets whatever it is not told again: NOT NULL, the default, the collation, the comment. So each column's
// definition is taken from SHOW CREATE TABLE, and only its type is changed.
import type { Widening } from '../contract/catalog.js';
import { type Dialect, quoteTable } from '../dialect.js';
import { integerCapacity } from '../sink/column-kinds.js';
import { quote } from './driver.js';

/** All of a row's VARCHARs share 65,535 bytes, at up to four for a character. */
const LONGEST_VARCHAR = 4096;
const INTEGERS = { smallint: 16, int: 32, bigint: 64 };
/** In this mode the server prints whole definitions, in the syntax in which it reads them. */
const SET_MODE = `set @rowmill_mode = @@session.sql_mode, @rowmill_quotes = @@session.sql_quote_show_create,
  @@session.sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO', @@session.sql_quote_show_create = 1`;
const RESET_MODE =
  'set @@session.sql_mode = @rowmill_mode, @@session.sql_quote_show_create = @rowmill_quotes';
const STRING_OR_CLOCK = /('(?:[^'\\]|\\.|'')*')|\bcurrent_timestamp\b(?:\(\d?\))?/gi;

export const widen: Required<Dialect>['widen'] = async (session, table, wanted, { run, refusal }) => {
  await session.execute(SET_MODE);
  try {
    const [shown] = await session.rows<Record<string, string | undefined>>(
      `show create table ${session.nameOf(table)}`,
    );
    const created = shown['Create Table'];
    if (created === undefined) throw refusal('the table is a view');
    const types = wanted.map(typeOf);
    const changes = wanted.map(({ column, to }, at) => {
      const start = `\n  ${quote(column.name)} ${column.type}`;
      if (!created.includes(start)) throw refusal("its definition can't be read");
      const rest = created
        .slice(created.indexOf(start) + start.length)
        .split('\n')[0]
        .replace(/,$/, '');
      // The server prints a default in a character set that has ? in place of an emoji and the like.
      if (/ DEFAULT '(?:[^'\\]|\\.|'')*\?/.test(rest)) throw refusal("its default can't be read exactly");
      // A default of the current time must have as many places as its column.
      const kept =
        'places' in to
          ? rest.replace(STRING_OR_CLOCK, (_, text?: string) => text ?? 'current_timestamp(6)')
          : rest;
      return `modify column ${quote(column.name)} ${types[at]}${kept}`;
    });
    await run(`alter table ${quoteTable({ quote }, table)} ${changes.join(', ')}`);
    return types;
  } finally {
    await session.execute(RESET_MODE);
  }
};

function typeOf({ column, to }: Widening): string {
  if (to.kind === 'decimal') return `decimal(${to.precision},${to.scale})`;
  if (to.kind === 'text')
    return to.characters && to.characters <= LONGEST_VARCHAR ? `varchar(${to.characters})` : 'longtext';
  if (to.kind !== 'integer')
    return `${to.kind === 'time' ? 'time' : column.type.startsWith('timestamp') ? 'timestamp' : 'datetime'}(6)`;
  const isSigned = to.least < 0n;
  const [name] = Object.entries(INTEGERS).find(([, bits]) => {
    const { least, most } = integerCapacity(bits, isSigned);
    return least <= to.least && most >= to.most;
  }) as [string, number];
  return isSigned ? name : `${name} unsigned`;
}
