// A statement costs DuckDB more than a simple expression does for a whole batch, so expressions share one while none fails.
import type { Data, Schema, Table } from 'apache-arrow';
import { codeOf } from '@rowmill/core';
import { Evaluator } from './evaluator.js';
import type { Parameters } from './options.js';
import type { Session } from './session.js';
import type { Statement } from './sql/parse.js';

/** Gives what each evaluator's `evaluate` would, or undefined if each must compute its own. */
type Together = (table: Table) => Promise<Map<Evaluator, Data[]> | undefined>;

/**
 * Binds several expressions as the members of one struct. After the first batch in which one of them fails, it is no
 * longer tried.
 * @param members Expressions that read only the columns of `schema`, and have been bound to them.
 */
export async function evaluatingTogether(
  session: Session,
  members: ReadonlyMap<Evaluator, Statement>,
  parameters: Parameters,
  schema: Schema,
): Promise<Together> {
  const checked = [...members].map(([{ sql }, statement]) => ({ ...statement, sql }));
  let struct = members.size > 1 ? await openStruct(session, checked, parameters, schema) : undefined;
  return async (table) => {
    if (!struct || table.numRows === 0) return undefined;
    const chunks = await struct.attempt(table);
    if (!chunks) return (struct = undefined);
    return new Map(
      [...members.keys()].map((member, at) => [member, chunks.map(({ children }) => children[at])]),
    );
  };
}

async function openStruct(
  session: Session,
  statements: readonly Statement[],
  parameters: Parameters,
  schema: Schema,
): Promise<Evaluator | undefined> {
  const sql = `({${statements.map((each, at) => `'${at}': ${each.sql}`).join()}})`;
  const tree = { select_list: statements.map((each) => each.tree) };
  try {
    return await Evaluator.open(session, { sql, tree, title: 'the expressions' }, parameters, schema, 'all');
  } catch (error) {
    // What binds alone may not bind with the rest, as when two expressions read columns that differ only in case.
    if (codeOf(error) === 'SCHEMA_MISMATCH' || codeOf(error) === 'QUERY_FAILED') return undefined;
    throw error;
  }
}
