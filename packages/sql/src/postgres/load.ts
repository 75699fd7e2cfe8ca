import type { Client } from 'pg';
import { type Problem, quoted } from '@rowmill/core';
import type { TableColumn } from '../contract/catalog.js';
import type { Loader, LoadPlan, RowSet } from '../contract/loading.js';
import type { Parameter } from '../contract/queries.js';
import { type DialectSession, quoteAll, quoteTable } from '../dialect.js';
import { temporaryName } from '../sink/modes/temporary.js';
import { refusalOf } from '../sink/savepoint.js';
import { sequences, takesCopy } from './catalog.js';
import { copyInto } from './copy-rows.js';
import { deferring } from './deferring.js';
import { quote } from './quote.js';
import { rehearse } from './rehearsal.js';

const DIALECT = { quote };

export async function openLoader(session: DialectSession<Client>, plan: LoadPlan): Promise<Loader> {
  const { columns } = plan;
  const target = quoteTable(DIALECT, plan.table);
  const loadResult = (query: string) => change(session, insertion(target, columns, query));
  const findRefusals = (sets: readonly RowSet[]) =>
    rehearse(session, plan, sets, (rows) => [insertion(target, columns, rows)]);
  const settle = await settling(session, plan);
  if (await takesCopy(session, plan.table))
    return { load: (sets) => copyInto(session, target, columns, sets), loadResult, findRefusals, settle };

  // The stage ends with its transaction, since a pooler may give the next one another server connection.
  const stage = temporaryName();
  const definitions = columns.map(({ name, type }) => `${quote(name)} ${type}`).join(', ');
  const load = async (sets: readonly RowSet[]) => {
    await session.execute(`create temporary table if not exists ${stage} (${definitions}) on commit drop`);
    await copyInto(session, stage, columns, sets);
    const stored = await loadResult(`select ${quoteAll(DIALECT, columns)} from ${stage}`);
    await session.execute(`truncate ${stage}`);
    return stored;
  };
  return { load, loadResult, findRefusals, settle };
}

export function insertion(table: string, columns: readonly TableColumn[], query: string): string {
  return `insert into ${table} (${quoteAll(DIALECT, columns)}) overriding system value ${query}`;
}

export async function change(
  session: DialectSession<Client>,
  sql: string,
  values: readonly Parameter[] = [],
): Promise<number> {
  return (await session.guard(() => session.connection.query(sql, [...values]))).rowCount ?? 0;
}

/** Gives a loader's `settle`, which checks the deferred constraints and moves the sequences past the loaded ids. */
export async function settling(session: DialectSession<Client>, { table, columns }: LoadPlan) {
  const target = quoteTable(DIALECT, table);
  const counters = (await sequences(session, table)).filter(({ name }) =>
    columns.some((column) => column.name === name),
  );
  return async (): Promise<Problem[]> => {
    if (!deferring.has(session)) await session.execute('set constraints all immediate');
    const warnings: Problem[] = [];
    for (const counter of [...counters]) {
      if (await advance(session, counter.sequence, `select max(${quote(counter.name)}) from ${target}`))
        continue;
      counters.splice(counters.indexOf(counter), 1);
      const message = `this user may not move the sequence ${quoted(counter.sequence)} past the loaded ids, so a later insert may repeat one. Run setval on it as its owner, or grant SELECT and UPDATE on it.`;
      warnings.push({ code: 'SEQUENCE_NOT_ADVANCED', column: counter.name, message });
    }
    return warnings;
  };
}

/**
 * Loading ids doesn't move their sequence. It only ever goes forward, since others may have drawn from it.
 * Resolves to false if the role lacks a privilege for that.
 */
async function advance(session: DialectSession<Client>, sequence: string, highest: string): Promise<boolean> {
  const literal = session.connection.escapeLiteral(sequence);
  const sql = `select setval(${literal}, top) from (${highest}) loaded(top), ${sequence} where top > last_value or (top = last_value and not is_called)`;
  return !(await refusalOf(
    session,
    () => session.execute(sql),
    ({ reason }) => reason === 'permission',
  ));
}
