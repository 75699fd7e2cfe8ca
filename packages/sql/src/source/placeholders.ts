import { quoted, RowmillError } from '@rowmill/core';
import type { BoundQuery, Parameter } from '../contract/queries.js';
import type { Dialect } from '../dialect.js';

/** Replaces each `:name` outside strings, quoted names, comments and `::` casts, and drops a last semicolon. */
export function bindQuery(
  query: string,
  parameters: Readonly<Record<string, Parameter>>,
  dialect: Dialect,
): BoundQuery {
  const values: Parameter[] = [];
  // A colon straight after a name or a number is part of an array's slice.
  const tokens = new RegExp(`${dialect.opaque.source}|::|(?<![\\w\\]]):(?<name>[A-Za-z_]\\w*)|;`, 'gs');
  let end = query.length;
  let sql = '';
  let at = 0;
  for (const { 0: token, index, groups } of query.matchAll(tokens)) {
    if (token === ';') end = Math.min(end, index);
    const name = groups?.name;
    if (name === undefined || index > end) continue;
    if (!Object.hasOwn(parameters, name)) {
      throw new RowmillError(
        'CONFIG_INVALID',
        `the query has the placeholder ${quoted(`:${name}`)}. Give it a value under parameters.`,
      );
    }
    sql += query.slice(at, index) + dialect.placeholder(values.push(parameters[name]));
    at = index + token.length;
  }
  if (/[^\s;]/.test(query.slice(end).replace(/--[^\n]*|\/\*.*?\*\//gs, ''))) {
    throw new RowmillError('CONFIG_INVALID', 'the query must be one statement');
  }
  // The line break ends a last comment, so that the query can be wrapped.
  return { sql: `${sql}${query.slice(at, end)}\n`, values };
}

/** Describes an offset in a user's query. Binding changes the length of placeholders, so with any it gives only the line. */
export function placeIn({ sql, values }: BoundQuery, offset: number): string | undefined {
  if (offset < 0) return undefined;
  if (offset >= sql.trimEnd().length) return 'at the end of the query';
  const lines = sql.slice(0, offset).split('\n');
  const character = values.length === 0 ? `, character ${[...lines[lines.length - 1]].length + 1}` : '';
  return `at line ${lines.length}${character} of the query`;
}
