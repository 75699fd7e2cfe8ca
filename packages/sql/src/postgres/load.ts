import type { Client, QueryResult } from 'pg';
import { type Problem, quoted } from '@rowmill/core';
import {
  type DialectSession,
  type Loader,
  type LoadPlan,
  quoteAll,
  quoteTable,
  type RowSet,
} from '../dialect.js';
import { refusalOf } from '../sink/savepoint.js';
import { upsertParts } from '../sink/staged-upsert.js';
import { bulkLines } from '../sink/wire-text.js';
import { sequences, takesCopy } from './catalog.js';
import { copyIn } from './copy.js';
import { deferring } from './deferring.js';
import { quote } from './quote.js';

const STYLE = { hexPrefix: '\\x', isBare: false };
const DIALECT = { quote };

export async function openLoader(session: DialectSession<Client>, plan: LoadPlan): Promise<Loader> {
  const target = quoteTable(DIALECT, plan.table);
  const names = quoteAll(DIALECT, plan.columns);
  const copyInto = (table: string, sets: readonly RowSet[]) => {
    const sql = `copy ${table} (${names}) from stdin (encoding 'UTF8')`;
    return session.guard(() => copyIn(session.connection, sql, bulkLines(sets, STYLE)));
  };
  const insertInto = (table: string, query: string) =>
    rowsChanged(session, [`insert into ${table} (${names}) overriding system value ${query}`]);
  const counters = (await sequences(session, plan.table)).filter(({ name }) =>
    plan.columns.some((column) => column.name === name),
  );
  const viaStage = plan.key || !(await takesCopy(session, plan.table)) ? staging(session, plan) : undefined;

  return {
    load: (sets) => (viaStage ? viaStage((stage) => copyInto(stage, sets)) : copyInto(target, sets)),
    loadResult: (query) =>
      plan.key && viaStage ? viaStage((stage) => insertInto(stage, query)) : insertInto(target, query),
    async settle() {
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
    },
  };
}

/**
 * Gives a function that has a temporary table filled, moves its rows to the target, and counts them. That table
 * ends with its transaction, since a pooler may give the next one another server connection.
 */
function staging(session: DialectSession<Client>, plan: LoadPlan) {
  const { stage, target, names, matches, updated, sameColumns, newRows } = upsertParts(DIALECT, plan);
  const temporary = `create temporary table if not exists ${stage}`;
  const insert = `insert into ${target} (${names}) overriding system value`;
  const sets = updated.map((name) => `${name} = s.${name}`).join(', ');
  const [create, apply] = plan.key
    ? [
        // Keys that differ as text can still be equal to the server. They then fail here, and are loaded apart.
        `${temporary} on commit drop as ${sameColumns}; create unique index if not exists ${stage}_key on ${stage} (${quoteAll(DIALECT, plan.key)})`,
        [
          sets
            ? `update ${target} t set ${sets} from ${stage} s where ${matches}`
            : `select from ${stage} s where exists (select from ${target} t where ${matches})`,
          `${insert} ${newRows}`,
        ],
      ]
    : [
        `${temporary} (${plan.columns.map(({ name, type }) => `${quote(name)} ${type}`).join(', ')}) on commit drop`,
        [`${insert} select ${names} from ${stage}`],
      ];
  return async (fill: (stage: string) => Promise<unknown>) => {
    await session.execute(create);
    await fill(stage);
    return rowsChanged(session, [...apply, `truncate ${stage}`]);
  };
}

async function rowsChanged(session: DialectSession<Client>, statements: readonly string[]): Promise<number> {
  const results: QueryResult | QueryResult[] = await session.guard(() =>
    session.connection.query(statements.join('; ')),
  );
  return [results].flat().reduce((sum, { rowCount }) => sum + (rowCount ?? 0), 0);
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
